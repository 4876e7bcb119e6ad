"""Runs PDFium in a process of its own.

Nothing in a PDF tells what its pages will unpack to, and PDFium ends the process in which it runs out of memory. It is
not safe from several threads either. Apart, it can do no harm, and it reads on while the last page is being laid out.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from tempfile import TemporaryFile
from typing import NamedTuple

from .geometry import Sheet

MAX_PAGES = 3000
# Beyond the file's own size. An annual report takes a fifth of this.
MAX_MEMORY_BYTES = 600 * 2**20
# Of CPU time, so that a busy machine refuses nothing: for any one page, and for each page in the long run.
MAX_SECONDS = 8.0
MAX_SECONDS_PER_PAGE = 0.25
OVER_ALLOWANCE = 3
_PYTHON_ERROR = 1


class Allowance(NamedTuple):
    pages: int
    memory: int
    seconds: float
    seconds_per_page: float


def isolated_sheets(content: bytes) -> Iterator[Sheet]:
    """Raises a ValueError with the cause and the way out, if the file is refused."""
    allowance = Allowance(MAX_PAGES, MAX_MEMORY_BYTES + 2 * len(content), MAX_SECONDS, MAX_SECONDS_PER_PAGE)
    page = 0
    with TemporaryFile() as errors, _worker(errors.fileno()) as worker:
        assert worker.stdin
        assert worker.stdout
        try:
            with suppress(BrokenPipeError), worker.stdin:
                pickle.dump((allowance, content), worker.stdin)
            with suppress(EOFError, pickle.UnpicklingError):
                while isinstance(message := pickle.load(worker.stdout), Sheet):
                    page = message.page
                    yield message
                raise message
            status = worker.wait()
        finally:
            worker.kill()
        if status == _PYTHON_ERROR:
            errors.seek(0)
            cause = errors.read().decode(errors="replace").strip().rpartition("\n")[-1]
            raise ValueError(f"the PDF reader failed at page {page + 1} ({cause}). Print it to a new PDF.")
    if status:
        raise ValueError(f"page {page + 1} takes too much memory or time to read. Save a copy without that page.")


def _worker(errors: int) -> subprocess.Popen[bytes]:
    """It imports what this process would, and nothing from the current folder."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, env=environment)
