"""The lines of a Word document."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn

from .lines import Kind, Line, table_row

MAX_UNPACKED_BYTES = 512 * 2**20
# Word wraps an encrypted .docx in its older container.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
# What zipfile, lxml and python-docx raise for the ways in which a file can be damaged.
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, SyntaxError, OpcError, KeyError, AttributeError, TypeError)
_BREAKS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n"}


def read_docx(path: Path) -> list[Line]:
    with path.open("rb") as file:
        if file.read(len(_OLD_CONTAINER)) == _OLD_CONTAINER:
            raise ValueError("it is encrypted, or an old .doc. Save it as .docx, without a password.")
        try:
            if sum(entry.file_size for entry in ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError(f"it unpacks to over {MAX_UNPACKED_BYTES // 2**20} MB. Split it.")
            document = docx.Document(file)
            styles = {style.style_id: (style.name or "").lower() for style in document.styles}
            headings = {key for key, name in styles.items() if name.startswith(("heading", "title", "toc"))}
            return list(_blocks(document.element.body, headings))
        except _DAMAGE:
            raise ValueError("it is broken, or not a Word document. Save it again as .docx.") from None


def _blocks(parent: Any, headings: set[str]) -> Iterator[Line]:
    # Through the XML, since python-docx's own text leaves out tracked insertions and content controls.
    for element in parent:
        if element.tag == qn("w:p"):
            pieces = element.xpath(".//w:r[not(ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom)]/*")
            lines = "".join(p.text or "" if p.tag == qn("w:t") else _BREAKS.get(p.tag, "") for p in pieces).split("\n")
            kind: Kind = "heading" if element.style in headings else "paragraph" if len(lines) == 1 else "line"
            yield from (Line(line, kind) for line in lines)
        elif element.tag == qn("w:tr"):
            yield from table_row([list(_blocks(cell, headings)) for cell in element])
        else:
            yield from _blocks(element, headings)
