"""Runs PDFium in a process of its own.

Nothing in a PDF tells what its pages will unpack to, and PDFium ends the process in which it runs out of memory. It is
not safe from several threads either. Apart, it can do no harm, and it reads on while the last page is being laid out.
"""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from subprocess import PIPE, Popen
from tempfile import TemporaryFile
from typing import NamedTuple

from .geometry import Sheet

MAX_PAGES = 3000
# Beyond the file's own size. An annual report takes a fifth of this.
MAX_MEMORY_BYTES = 600 * 2**20
# Of CPU time, so that a busy machine refuses nothing: for any one page, and for each page in the long run.
MAX_SECONDS = 8.0
MAX_SECONDS_PER_PAGE = 0.15
OVER_RATION = 3
_PYTHON_ERROR = 1
# Two keep this process busy with the layout. A small file is read before the second has started.
_MOST_WORKERS = 2
SMALL_FILE_BYTES = 400_000


class Ration(NamedTuple):
    pages: int
    memory: int
    seconds: float
    seconds_per_page: float


class Job(NamedTuple):
    """A worker reads one page in every `step`, from the index `first`."""

    content: bytes
    first: int
    step: int
    ration: Ration


@contextmanager
def isolated_sheets(content: bytes) -> Iterator[Iterator[Sheet]]:
    """The sheets raise a ValueError with the cause and the way out, if the file is refused."""
    count = min(_MOST_WORKERS, os.cpu_count() or 1) if len(content) > SMALL_FILE_BYTES else 1
    with ExitStack() as stack:
        yield _sheets([_Worker(stack) for _ in range(count)], content)


def _sheets(workers: list["_Worker"], content: bytes) -> Iterator[Sheet]:
    ration = Ration(MAX_PAGES, MAX_MEMORY_BYTES + 2 * len(content), MAX_SECONDS, MAX_SECONDS_PER_PAGE)
    for first, worker in enumerate(workers):
        worker.start(Job(content, first, len(workers), ration))
    for page, worker in enumerate(cycle(workers), 1):
        if not (sheets := worker.sheets_of(page)):
            return
        yield from sheets


class _Worker:
    """It imports what this process would, and nothing from the current folder. It ends when the stack is closed."""

    def __init__(self, stack: ExitStack) -> None:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        self._errors = stack.enter_context(TemporaryFile())  # noqa: SIM115
        self._process = stack.enter_context(
            Popen(command, stdin=PIPE, stdout=PIPE, stderr=self._errors, env=environment)
        )
        stack.callback(self._process.kill)

    def start(self, job: Job) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError), self._process.stdin as pipe:
            pickle.dump(job, pipe)

    def sheets_of(self, page: int) -> list[Sheet]:
        """Of its next page. There are none after the last."""
        assert self._process.stdout
        try:
            message: list[Sheet] | ValueError = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            self._process.stdout.close()
            raise ValueError(self._cause_of_death(page)) from None
        if isinstance(message, ValueError):
            raise message
        return message

    def _cause_of_death(self, page: int) -> str:
        if self._process.wait() != _PYTHON_ERROR:
            return f"page {page} takes too much memory or time to read. Save a copy without that page."
        self._errors.seek(0)
        error = self._errors.read().decode(errors="replace").strip().rpartition("\n")[-1]
        return f"the PDF reader failed at page {page} ({error}). Print it to a new PDF."
