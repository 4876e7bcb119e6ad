"""The lines of an HTML page."""

import re
from html.parser import HTMLParser

from ..files import numbered_lines
from .lines import Kind, Line, table_row

_BLOCKS = {"p", "div", "li", "dd", "dt", "section", "article", "blockquote", "caption", "table", "hr", "body", "pre"}
_HEADINGS = {"title", "h1", "h2", "h3", "h4", "h5", "h6"}
_NOT_TEXT = {"script", "style", "template", "noscript", "svg", "nav", "select"}
# A line break in the source is a space between Latin words, and nothing beside a Chinese character.
_SOURCE_BREAK = re.compile(r"(?<=[^\x00-\x7f])\n|\n(?=[^\x00-\x7f])")


def read_html(html: str) -> list[Line]:
    reader = _Reader()
    try:
        reader.feed(html)
        reader.close()
    except AssertionError:  # how the standard parser refuses a malformed declaration
        raise ValueError("its HTML is broken. Save the page again.") from None
    while reader.rows:
        reader.handle_endtag("table")
    reader.end_line("paragraph")
    return reader.lines


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.rows: list[list[list[Line]]] = []  # the cells of the open row of each open table
        self._pieces: list[str] = []
        self._hidden_by: str | None = None
        self._in_pre = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _NOT_TEXT:
            self._hidden_by = self._hidden_by or tag
        elif tag == "br":
            self.end_line("line")
        elif tag in _BLOCKS | _HEADINGS | {"tr", "td", "th"}:
            self.end_line("paragraph")
            self._in_pre |= tag == "pre"
            if tag == "table":
                self.rows.append([])
            elif tag == "tr" and self.rows:
                self._end_row()
                self.rows.append([])
            elif tag in ("td", "th") and self.rows:
                self.rows[-1].append([])

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = None
        elif tag in _BLOCKS | _HEADINGS:
            self.end_line("heading" if tag in _HEADINGS else "paragraph")
            self._in_pre &= tag != "pre"
            if tag == "table" and self.rows:
                self._end_row()

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self._pieces.append(data)

    def end_line(self, kind: Kind) -> None:
        lines = [" ".join(line.split()) for _, line in numbered_lines("".join(self._pieces))]
        self._pieces.clear()
        if self._in_pre:
            self._destination().extend(map(Line, lines))
        elif lines:
            self._destination().append(Line(_SOURCE_BREAK.sub("", "\n".join(lines)).replace("\n", " "), kind))

    def _end_row(self) -> None:
        lines = table_row(self.rows.pop())
        self._destination().extend(lines)

    def _destination(self) -> list[Line]:
        return self.rows[-1][-1] if self.rows and self.rows[-1] else self.lines
