"""A line of a document, as each reader gives it."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

# A `line` may be hard-wrapped. A `paragraph` seldom is. A `heading` and a table's `row` stand alone.
Kind = Literal["line", "paragraph", "heading", "row"]

HAN = re.compile("[㐀-鿿]")
# None is text, and XML cannot hold them.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
# A longer cell holds a page's text, in a table that only lays it out.
_LONGEST_CELL = 300


class Line(NamedTuple):
    text: str
    kind: Kind = "line"
    page: int | None = None
    number: int | None = None

    @property
    def width(self) -> int:
        """In half-width characters."""
        return 2 * len(self.text) - len(self.text.encode("ascii", "ignore"))


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text).strip()


def without_blanks(lines: Iterable[Line]) -> Iterator[Line]:
    return (line._replace(text=text) for line in lines if (text := visible(line.text)))


def table_row(cells: list[list[Line]]) -> list[Line]:
    """One line with a tab between the cells, or their own lines if the table is only for layout."""
    texts = [text for cell in cells if (text := "".join(line.text.strip() for line in cell))]
    if len(texts) == 1 or any(len(text) > _LONGEST_CELL for text in texts):
        return [line for cell in cells for line in cell]
    return [Line("\t".join(texts), "row")]
