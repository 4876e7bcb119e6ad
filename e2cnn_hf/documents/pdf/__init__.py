"""Reads a PDF by the positions, sizes and angles of what is printed on its pages.

A process of its own (`isolation`, `worker`) asks PDFium for each page's `drawing` and `glyphs`, and sends back sheets.
Here they lose their `ruled` tables and their `margins`, the rest is put in `reading_order` and searched for `unruled`
tables, and `flow` and `continuation` join it all across columns and pages.
"""

from ..document import Document
from .isolation import isolated_sheets


def read_pdf(content: bytes, name: str) -> Document:
    """Raises a ValueError with the cause and the way out. `name` is only for warnings."""
    with isolated_sheets(content) as sheets:
        # Only now, while the workers start. They import this package too, and need no layout.
        from .layout import document_of_sheets

        return document_of_sheets(sheets, name)
