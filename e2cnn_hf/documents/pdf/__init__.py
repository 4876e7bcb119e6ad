"""Reads a PDF by the positions, sizes and angles of what is printed on its pages.

A process of its own (`isolation`, `worker`) asks PDFium for each page's `drawing` and `glyphs`, and sends back sheets.
Here they lose their `ruled` tables and their `margins`, the rest is put in `reading_order` and searched for `unruled`
tables, and `flow` and `continuation` join it all across columns and pages.
"""

from .layout import read_pdf

__all__ = ["read_pdf"]
