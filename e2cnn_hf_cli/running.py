"""How every command ends: a mistake is one line on standard error and a non-zero exit."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Callable
from typing import NoReturn


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see --help)\n")


def run_command(program: str, command: Callable[[], None]) -> int:
    """The exit status of `command`. With E2CNN_HF_DEBUG set, its errors keep their tracebacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows has the local code page, and JSON is UTF-8.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    _show_own_messages_only()
    from e2cnn_hf.pretrained.bundle import EncoderUnavailableError

    try:
        command()
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        print(f"{program}: interrupted", file=sys.stderr)
        return 130
    except (OSError, ValueError, EncoderUnavailableError) as error:
        if os.environ.get("E2CNN_HF_DEBUG"):
            raise
        print(f"{program}: error: {_one_line(error)}", file=sys.stderr)
        return 1
    return 0


def _one_line(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return " ".join(str(error).split())


def _show_own_messages_only() -> None:
    import datasets
    import huggingface_hub
    import transformers

    for library in (transformers, datasets):
        library.utils.logging.set_verbosity_error()
        library.utils.logging.disable_progress_bar()
    huggingface_hub.logging.set_verbosity_error()
    logging.getLogger("bs4").setLevel(logging.ERROR)
    if sys.stderr.isatty():
        huggingface_hub.utils.enable_progress_bars()  # The first run downloads an encoder.
    logger = logging.getLogger("e2cnn_hf")
    logger.handlers = [logging.StreamHandler()]
    logger.setLevel(logging.INFO)
