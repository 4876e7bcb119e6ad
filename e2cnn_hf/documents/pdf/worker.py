"""The process in which PDFium runs: a PDF on standard input, and its pickled sheets on standard output.

A refusal is sent as a ValueError. Over its allowance of memory or time, the process just ends.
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
from .isolation import OVER_ALLOWANCE, Allowance
from .sheets import sheets_of

_SECONDS_BETWEEN_CHECKS = 0.02
_LOCKED = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)


class _Watchdog(threading.Thread):
    """PDFium unpacks and parses a whole page in one call, so only another thread can stop it."""

    def __init__(self, allowance: Allowance) -> None:
        super().__init__(daemon=True)
        self.allowance = allowance
        self.pages_read = 0

    def run(self) -> None:
        process, allowance = psutil.Process(), self.allowance
        deadline, pages_counted = time.process_time() + allowance.seconds, 0
        while process.memory_info().rss <= allowance.memory and time.process_time() <= deadline:
            time.sleep(_SECONDS_BETWEEN_CHECKS)
            earned, pages_counted = (self.pages_read - pages_counted) * allowance.seconds_per_page, self.pages_read
            deadline = min(deadline + earned, time.process_time() + allowance.seconds)
        os._exit(OVER_ALLOWANCE)


def _sheets(content: bytes, max_pages: int) -> Iterator[Sheet]:
    try:
        document = pypdfium2.PdfDocument(content)
        if len(document) > max_pages:
            raise ValueError(f"it has {len(document):,} pages, and the limit is {max_pages:,}. Split it.")
        for index in range(len(document)):
            with closing(document[index]) as page:
                yield from sheets_of(page, index + 1)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise ValueError("it is encrypted. Save a copy without the password.") from None
        raise ValueError("it is broken, or not a PDF. Download it again.") from None


def _send(message: Sheet | ValueError) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main() -> None:
    allowance, content = pickle.load(sys.stdin.buffer)
    watchdog = _Watchdog(allowance)
    watchdog.start()
    try:
        for sheet in _sheets(content, allowance.pages):
            _send(sheet)
            watchdog.pages_read = sheet.page
    except ValueError as refusal:
        _send(refusal)
    except MemoryError:
        os._exit(OVER_ALLOWANCE)
    os._exit(0)  # Freeing what PDFium holds would only keep the reader waiting.


if __name__ == "__main__":
    main()
