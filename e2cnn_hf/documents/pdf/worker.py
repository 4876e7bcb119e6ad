"""The process in which PDFium runs: a pickled job on standard input, and each page's sheets on standard output.

A refusal is sent as a ValueError. Over its ration of memory or time, the process just ends.
"""

import os
import pickle
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing

import psutil
import pypdfium2

from .geometry import Sheet
from .isolation import OVER_RATION, Job, Ration
from .sheets import sheets_of

_SECONDS_BETWEEN_CHECKS = 0.02
_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)


class _Watchdog(threading.Thread):
    """PDFium unpacks and parses a whole page in one call, so only another thread can stop it."""

    def __init__(self, ration: Ration) -> None:
        super().__init__(daemon=True)
        self.ration = ration
        self.pages_read = 0

    def run(self) -> None:
        process, ration = psutil.Process(), self.ration
        deadline, pages_counted = time.process_time() + ration.seconds, 0
        while process.memory_info().rss <= ration.memory and time.process_time() <= deadline:
            time.sleep(_SECONDS_BETWEEN_CHECKS)
            earned, pages_counted = (self.pages_read - pages_counted) * ration.seconds_per_page, self.pages_read
            deadline = min(deadline + earned, time.process_time() + ration.seconds)
        os._exit(OVER_RATION)


def _pages(job: Job) -> Iterator[list[Sheet]]:
    try:
        document = pypdfium2.PdfDocument(job.content)
        if len(document) > job.ration.pages:
            raise ValueError(f"it has {len(document):,} pages, and the limit is {job.ration.pages:,}. Split it.")
        for index in range(job.first, len(document), job.step):
            with closing(document[index]) as page:
                yield list(sheets_of(page, index + 1))
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise ValueError("it is encrypted. Save a copy without the password.") from None
        raise ValueError("it is broken, or not a PDF. Download it again.") from None


def _send(message: list[Sheet] | ValueError) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main() -> None:
    job: Job = pickle.load(sys.stdin.buffer)
    watchdog = _Watchdog(job.ration)
    watchdog.start()
    try:
        for sheets in _pages(job):
            _send(sheets)
            watchdog.pages_read += 1
        _send([])
    except ValueError as refusal:
        _send(refusal)
    except MemoryError:
        os._exit(OVER_RATION)


if __name__ == "__main__":
    main()
