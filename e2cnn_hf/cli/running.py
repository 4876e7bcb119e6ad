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


def run_command(program: str, command: Callable[[], None], verbose: bool = False) -> int:
    """The exit status of `command`. With E2CNN_HF_DEBUG set, its errors keep their tracebacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows has the local code page, and JSON is UTF-8.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    _show_own_messages_only(verbose)
    from huggingface_hub.utils import httpx

    from ..processes import leave_process_group

    try:
        command()
        sys.stdout.flush()
        leave_process_group()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        print(f"{program}: interrupted", file=sys.stderr)
        return 130
    except (OSError, ValueError, ModuleNotFoundError, httpx.HTTPError) as error:
        if os.environ.get("E2CNN_HF_DEBUG"):
            raise
        print(f"{program}: error: {one_line(error)}", file=sys.stderr)
        return 1
    return 0


def one_line(error: Exception) -> str:
    from huggingface_hub import constants
    from huggingface_hub.utils import httpx

    if isinstance(error, httpx.TransportError):
        return f"Could not reach {constants.ENDPOINT} ({error}). To use a mirror, set HF_ENDPOINT."
    response = getattr(error, "response", None)
    if response is not None and response.status_code in (401, 403) and response.request.method != "GET":
        return (
            f"{constants.ENDPOINT} refused the request ({response.status_code}). Check the owner's name, and run "
            "`hf auth login` with a token that may write there."
        )
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return " ".join(str(error).split())


def _show_own_messages_only(verbose: bool) -> None:
    import datasets
    import huggingface_hub
    import transformers

    for library in (transformers, datasets):
        library.utils.logging.set_verbosity_error()
        library.utils.logging.disable_progress_bar()
    huggingface_hub.logging.set_verbosity_error()
    if sys.stderr.isatty():
        huggingface_hub.utils.enable_progress_bars()  # A model from the Hub can take minutes.
    logger = logging.getLogger("e2cnn_hf")
    logger.handlers = [logging.StreamHandler()]
    is_first_process = os.environ.get("RANK", "0") == "0"  # Under a launcher, the others would only repeat it.
    logger.setLevel((logging.DEBUG if verbose else logging.INFO) if is_first_process else logging.ERROR)
