"""The lines of an HTML page."""

import re

from lxml import etree

from ..files import numbered_lines
from .lines import Kind, Line, table_row

MAX_NESTED_TABLES = 50
_BLOCKS = {"p", "div", "li", "dd", "dt", "section", "article", "blockquote", "caption", "table", "hr", "body", "pre"}
_HEADINGS = {"title", "h1", "h2", "h3", "h4", "h5", "h6"}
_NOT_TEXT = {"script", "style", "template", "noscript", "svg", "nav", "select"}
# A line break in the source is a space between Latin words, and nothing beside a Chinese character.
_SOURCE_BREAK = re.compile(r"(?<=[^\x00-\x7f])\n|\n(?=[^\x00-\x7f])")


def read_html(html: str) -> list[Line]:
    if not html.strip():
        return []
    parser = etree.HTMLParser(target=_Reader(), huge_tree=True)
    parser.feed(html)
    return parser.close()


class _Reader:
    """Receives the parser's events, in which every element that starts also ends."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.rows: list[list[list[Line]]] = []  # the cells of the open row of each open table
        self._pieces: list[str] = []
        self._hidden_depth = 0
        self._in_pre = False

    def start(self, tag: str, attributes: object) -> None:
        self._hidden_depth += tag in _NOT_TEXT
        if tag == "br":
            self.end_line("line")
        elif tag in _BLOCKS | _HEADINGS | {"td", "th"}:
            self.end_line("paragraph")
            self._in_pre |= tag == "pre"
            if tag in ("td", "th") and self.rows:
                self.rows[-1].append([])
        elif tag == "tr":
            self.end_line("paragraph")
            self.rows.append([])
            if len(self.rows) > MAX_NESTED_TABLES:
                raise ValueError(f"its tables are nested over {MAX_NESTED_TABLES} deep. Save it as text.")

    def end(self, tag: str) -> None:
        self._hidden_depth -= tag in _NOT_TEXT
        if tag in _BLOCKS | _HEADINGS | {"td", "th", "tr"}:
            self.end_line("heading" if tag in _HEADINGS else "paragraph")
            self._in_pre &= tag != "pre"
            if tag == "tr":
                lines = table_row(self.rows.pop())
                self._destination().extend(lines)

    def data(self, text: str) -> None:
        if not self._hidden_depth:
            self._pieces.append(text)

    def close(self) -> list[Line]:
        self.end_line("paragraph")
        return self.lines

    def end_line(self, kind: Kind) -> None:
        lines = [" ".join(line.split()) for _, line in numbered_lines("".join(self._pieces))]
        self._pieces.clear()
        if self._in_pre:
            self._destination().extend(map(Line, lines))
        elif lines:
            self._destination().append(Line(_SOURCE_BREAK.sub("", "\n".join(lines)).replace("\n", " "), kind))

    def _destination(self) -> list[Line]:
        return self.rows[-1][-1] if self.rows and self.rows[-1] else self.lines
