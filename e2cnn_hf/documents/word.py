"""Reads a Word document."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO
from zipfile import ZipFile

from .archives import damage_reported
from .assembly import document_of
from .document import Document
from .grid import MarkedCell, NestedContent
from .limits import Budget
from .page_numbers import is_page_number
from .pieces import Content, lines_of, pieces_of
from .word_package import Listener, Package, attribute, number_in
from .word_styles import Style, Styles

# Word wraps an encrypted .docx in its older container.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PASSED_OVER = {
    *("del", "moveFrom", "pPrChange", "rPrChange", "tcPrChange", "trPrChange"),  # as it was before a tracked change
    "Fallback",  # a text box again, for older programs
    "rt",  # pronunciation
    "tabs",  # the places of tab stops
}
_READ = {
    *("p", "pStyle", "outlineLvl", "r", "vanish", "t", "sym", *_CHARACTERS),
    *("tbl", "tr", "tc", "gridBefore", "gridSpan", "vMerge"),
}
_SYMBOL = re.compile("[0-9A-Fa-f]{4}")


def read_word(content: bytes) -> Document:
    if content.startswith(_OLD_CONTAINER):
        raise ValueError("it is encrypted, or an old .doc. Save it as .docx, without a password.")
    budget, styles = Budget(), Styles()

    def content_of(part: str) -> Content:
        package.read(part, reader := _Reader(styles, budget))
        return reader.nested.content

    broken = "it is broken, or not a Word document. Save it again as .docx."
    with damage_reported(broken), ZipFile(BytesIO(content)) as archive:
        package = Package(archive, budget)
        package.read(package.styles, styles)
        body = content_of(package.main)
        margins = [line for part in package.margins for line in lines_of(content_of(part))]
    document = document_of(body)
    return Document(document.blocks, [line for line in margins if not is_page_number(line)] + document.furniture)


@dataclass
class _Paragraph:
    style: Style = field(default_factory=Style)
    texts: list[str] = field(default_factory=list)
    is_run_hidden: bool = False


class _Reader(Listener):
    """A text box's paragraphs stand inside the one that anchors it, and come out before it."""

    def __init__(self, styles: Styles, budget: Budget) -> None:
        self.nested = NestedContent(budget)
        self._styles, self._budget = styles, budget
        self._paragraphs = [_Paragraph()]
        self._passed_over = 0  # how deep in such an element
        self._in_text = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        paragraph = self._paragraphs[-1]
        if self._passed_over or tag in _PASSED_OVER:
            self._passed_over += 1
        elif tag not in _READ:  # Most of the XML is formatting.
            return
        elif tag == "t":
            self._in_text = True
        elif tag == "r":
            paragraph.is_run_hidden = False
        elif tag == "vanish":
            paragraph.is_run_hidden = attribute(attributes) not in ("0", "false", "off")
        elif tag == "p":
            self._paragraphs.append(_Paragraph())
        elif tag == "pStyle":
            paragraph.style.based_on = attribute(attributes)
        elif tag == "outlineLvl":
            paragraph.style.outline = number_in(attributes)
        elif tag in _CHARACTERS:
            self._write(_CHARACTERS[tag])
        elif tag == "sym" and _SYMBOL.fullmatch(code := attribute(attributes, "char")):
            self._write(chr(int(code, 16)))
        else:
            self._start_in_table(tag, attributes)

    def _start_in_table(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "tbl":
            self.nested.open_table()
        elif tag == "tr":
            self.nested.open_row()
        elif tag == "tc":
            self.nested.open_cell(MarkedCell())
        elif tag == "gridBefore" and (skipped := number_in(attributes)):
            self.nested.open_cell(MarkedCell(column_span=skipped))
            self.nested.close_cell()
        elif tag == "gridSpan" and (cell := self.nested.cell):
            cell.column_span = number_in(attributes) or 1
        elif tag == "vMerge" and (cell := self.nested.cell):
            cell.continues = attribute(attributes) != "restart"

    def end(self, tag: str) -> None:
        if self._passed_over:
            self._passed_over -= 1
        elif tag == "t":
            self._in_text = False
        elif tag == "p":
            paragraph = self._paragraphs.pop()
            kind, rank = self._styles.kind_and_rank(paragraph.style)
            self.nested.add(list(pieces_of("".join(paragraph.texts), kind, self._budget, rank=rank)))
        elif tag == "tc":
            self.nested.close_cell()
        elif tag == "tbl":
            self.nested.close_table()

    def data(self, text: str) -> None:
        if self._in_text:
            self._write(text)

    def _write(self, text: str) -> None:
        if not (paragraph := self._paragraphs[-1]).is_run_hidden:
            self._budget.elements.spend()
            paragraph.texts.append(text)
