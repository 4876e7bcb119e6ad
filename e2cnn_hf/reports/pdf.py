"""The lines of a PDF."""

import logging
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2

from ..files import numbered_lines
from .lines import Line

logger = logging.getLogger(__name__)

MAX_PAGES = 3000
# Fewer characters than this on a page with an image are a stamp or a page number, laid over a scan.
_SCAN_CHARACTERS = 50
_SCANNED_SHARE = 0.8
_COVER_PAGES = 2


def read_pdf(path: Path) -> Iterator[Line]:
    try:
        with closing(pypdfium2.PdfDocument(path)) as document:
            if len(document) > MAX_PAGES:
                raise ValueError(f"it has {len(document):,} pages, and the limit is {MAX_PAGES:,}. Split it.")
            scanned = 0
            for index in range(len(document)):
                with closing(document[index]) as page, closing(page.get_textpage()) as content:
                    text = content.get_text_range()
                    scanned += len(text.strip()) < _SCAN_CHARACTERS and _has_image(page)
                yield from (Line(line, page=index + 1) for _, line in numbered_lines(text))
            if scanned > _SCANNED_SHARE * len(document):
                raise ValueError("its pages are scanned images, with no text to read. Run OCR on it first.")
            if scanned > _COVER_PAGES:
                logger.warning(
                    "%s: %d of its %d pages are scanned images, which are not read.", path, scanned, len(document)
                )
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise ValueError("it is encrypted. Save a copy without the password.") from None
        raise ValueError("it is broken, or not a PDF. Download it again.") from None


def _has_image(page: pypdfium2.PdfPage) -> bool:
    return any(True for _ in page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
