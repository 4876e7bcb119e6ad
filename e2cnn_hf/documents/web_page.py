"""Reads HTML."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from lxml import etree

from .assembly import document_of
from .document import Document
from .grid import MarkedCell, NestedContent
from .limits import MAX_CELLS, MEGABYTE, Budget, check_depth
from .pieces import Content, Kind, pieces_of

_RANKS = {f"h{rank}": rank for rank in range(1, 7)}
_KINDS: dict[str, Kind] = {
    **dict.fromkeys([*_RANKS, "h", "title"], "heading"),
    "caption": "caption",
    "figcaption": "caption",
    "pre": "line",
}
_BLOCKS = {
    *_KINDS,
    *("address", "article", "aside", "blockquote", "body", "center", "dd", "div", "dt", "figure", "footer"),
    *("header", "hr", "li", "main", "ol", "p", "section", "table", "td", "th", "tr", "ul"),
}
_NOT_TEXT = {"button", "nav", "noscript", "rt", "script", "select", "style", "svg", "template", "textarea"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# A line break in the source is a space between Latin words, and nothing beside a Chinese character.
_SOURCE_BREAK = re.compile(r"(?<=[^\x00-\x7f])\n|\n(?=[^\x00-\x7f])")
_NOTE_MARK = re.compile(r"[注註]?[(（\[]?[注註]?\d{0,2}[)）\]]?|\*{1,3}")
_BASE_OF_A_POWER = re.compile(r"(?:[a-z]|(?<![\d,.])10)$")


def read_web_page(html: str) -> Document:
    return document_of(content_of_html(html, Budget()))


def content_of_html(html: str, budget: Budget) -> Content:
    if not html.strip():
        return []
    reader = _Reader(budget)
    parser = etree.HTMLParser(target=reader, huge_tree=True)
    for start in range(0, len(html), MEGABYTE):
        parser.feed(html[start : start + MEGABYTE])
    parser.close()
    return reader.nested.content


@dataclass(frozen=True)
class _Setting:
    """What the elements around a text make of it."""

    kind: Kind = "paragraph"
    rank: int | None = None
    is_hidden: bool = False
    is_raised: bool = False


class _Reader:
    """Receives the parser's events, in which every element that starts also ends."""

    def __init__(self, budget: Budget) -> None:
        self.nested = NestedContent(budget)
        self._budget = budget
        self._settings = [_Setting()]
        self._texts: list[str] = []  # of the open line
        self._lines: list[str] = []  # of the open block

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._budget.elements.spend()
        check_depth(len(self._settings))
        setting = self._settings[-1]
        if setting.is_hidden or _is_hidden(tag, attributes):
            setting = _Setting(is_hidden=True)
        elif tag == "br":
            self._end_line()
        elif tag == "sup":
            setting = replace(setting, is_raised=True)
        elif tag in _BLOCKS:
            self._end_block()
            self._open(tag, attributes)
            if tag in _KINDS or tag in ("td", "th"):
                setting = _Setting(_KINDS.get(tag, "paragraph"), _RANKS.get(tag))
        self._settings.append(setting)

    def end(self, tag: str) -> None:
        if tag in _BLOCKS and not self._settings[-1].is_hidden:
            self._end_block()
            if tag in ("td", "th"):
                self.nested.close_cell()
            elif tag == "table":
                self.nested.close_table()
        self._settings.pop()

    def data(self, text: str) -> None:
        self._budget.elements.spend()
        setting = self._settings[-1]
        if not setting.is_hidden and not (setting.is_raised and self._is_note_mark(text)):
            self._texts.append(text)

    def close(self) -> None:
        self._end_block()

    def _is_note_mark(self, raised: str) -> bool:
        """It would become part of the name or the figure before it."""
        return bool(_NOTE_MARK.fullmatch(raised.strip())) and not _BASE_OF_A_POWER.search(
            "".join(self._texts[-1:])[-4:]
        )

    def _open(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "table":
            self.nested.open_table()
        elif tag == "tr":
            self.nested.open_row()
        elif tag in ("td", "th"):
            columns, rows = _span(attributes.get("colspan")), _span(attributes.get("rowspan"))
            # A row span of 0 reaches to the table's end.
            self.nested.open_cell(MarkedCell(column_span=columns or 1, row_span=rows or MAX_CELLS))
        elif attributes.get("type") == "paragraph" and (title := attributes.get("title")):
            # Announcements that were converted from PDF keep each section's heading only here.
            self.nested.add(list(pieces_of(title, "heading", self._budget)))

    def _end_line(self) -> None:
        text = "".join(self._texts)
        self._texts.clear()
        self._budget.lines.spend(text.count("\n") // 2)
        if self._settings[-1].kind != "line":
            lines = filter(None, (line.strip() for line in text.split("\n")))
            text = _SOURCE_BREAK.sub("", "\n".join(lines)).replace("\n", " ").replace("\t", " ")
        if text:
            self._lines.append(text)

    def _end_block(self) -> None:
        if self._texts:
            self._end_line()
        if self._lines:
            setting = self._settings[-1]
            self.nested.add(list(pieces_of("\n".join(self._lines), setting.kind, self._budget, rank=setting.rank)))
            self._lines.clear()


def _is_hidden(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag in _NOT_TEXT:
        return True
    # A script shows a body that begins hidden.
    is_styled = bool(attributes) and tag not in ("html", "body")
    return is_styled and ("hidden" in attributes or bool(_HIDING_STYLE.search(attributes.get("style", ""))))


def _span(value: str | None) -> int:
    digits = re.match(r"\s*(\d{1,9})", value or "")
    return int(digits[1]) if digits else 1
