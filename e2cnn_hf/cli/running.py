"""How every command ends: a mistake is one line on standard error and a non-zero exit."""

import argparse
import io
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import Any, NoReturn

from wrapt import register_post_import_hook


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see --help)\n")


def run_command(program: str, command: Callable[[], None], verbose: bool = False) -> int:
    """The exit status of `command`. With E2CNN_HF_DEBUG set, its errors keep their tracebacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows has the local code page, and JSON is UTF-8.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    _show_own_messages_only(verbose)
    try:
        with _interruptions_noticed():
            command()
            sys.stdout.flush()
            if processes := sys.modules.get("e2cnn_hf.processes"):
                processes.leave_process_group()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        print(f"{program}: interrupted", file=sys.stderr)
        return 130
    except Exception as error:
        is_a_mistake = isinstance(error, OSError | ValueError | ModuleNotFoundError) or _is_from_the_hub(
            error, "HTTPError"
        )
        if os.environ.get("E2CNN_HF_DEBUG") or not is_a_mistake:
            raise
        print(f"{program}: error: {one_line(error)}", file=sys.stderr)
        return 1
    return 0


@contextmanager
def _interruptions_noticed() -> Iterator[None]:
    """A library that is interrupted while it is imported may raise any other error in place of Ctrl-C's."""
    interruptions = []

    def interrupt(number: int, _: object) -> None:
        interruptions.append(number)
        raise KeyboardInterrupt

    is_ours = current_thread() is main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if is_ours:
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except Exception as error:
        if interruptions:
            raise KeyboardInterrupt from error
        raise
    finally:
        if is_ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def _is_from_the_hub(error: Exception, kind: str) -> bool:
    """Without importing the Hub's client, which a command that raised such an error already has."""
    if "huggingface_hub" not in sys.modules:
        return False
    from huggingface_hub.utils import httpx

    return isinstance(error, getattr(httpx, kind))


def one_line(error: Exception) -> str:
    constants: Any = sys.modules.get("huggingface_hub.constants")
    if _is_from_the_hub(error, "TransportError"):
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


def _quieten(library: Any) -> None:
    library.utils.logging.set_verbosity_error()
    library.utils.logging.disable_progress_bar()
    _quieten_the_hub(sys.modules["huggingface_hub"])  # transformers has also hidden its bars


def _quieten_the_hub(hub: Any) -> None:
    hub.logging.set_verbosity_error()
    if sys.stderr.isatty():
        hub.utils.enable_progress_bars()  # A model from the Hub can take minutes.


def _show_own_messages_only(verbose: bool) -> None:
    # As each is imported, since a command that needs none of them should not wait for them.
    for name, quieten in (("transformers", _quieten), ("datasets", _quieten), ("huggingface_hub", _quieten_the_hub)):
        register_post_import_hook(quieten, name)
    logger = logging.getLogger("e2cnn_hf")
    logger.handlers = [logging.StreamHandler()]
    is_first_process = os.environ.get("RANK", "0") == "0"  # Under a launcher, the others would only repeat it.
    logger.setLevel((logging.DEBUG if verbose else logging.INFO) if is_first_process else logging.ERROR)
