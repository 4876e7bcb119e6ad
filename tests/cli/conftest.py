import io
import sys

import pytest

from e2cnn_hf_cli.main import main


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command, and returns its exit status, standard output and standard error."""

    def run(*arguments, stdin=b"", terminal=False):
        capsys.readouterr()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stopped:
            status = stopped.code
        return status, *capsys.readouterr()

    return run
