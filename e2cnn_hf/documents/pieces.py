"""What a reader finds in a file without positions, before its lines are joined into paragraphs."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from .cleaning import plain_line
from .document import Role, Table
from .limits import Budget

# A `line` may be hard-wrapped. A `paragraph` seldom is. The others stand alone.
Kind = Literal["line", "paragraph", "heading"] | Role


class Piece(NamedTuple):
    """`number` is its line in the file, and `rank` a heading's level in the markup, if it has one."""

    text: str
    kind: Kind = "line"
    page: int | None = None
    number: int | None = None
    rank: int | None = None


Content = list[Piece | Table]


def pieces_of(
    text: str, kind: Kind, budget: Budget, *, first_line: int | None = None, rank: int | None = None
) -> Iterator[Piece]:
    """One for each line that is not blank. Those of a paragraph with line breaks are of the kind `line`."""
    budget.characters.spend(len(text))
    budget.lines.spend(text.count("\n") + 1)
    lines = [(index, plain) for index, line in enumerate(text.split("\n")) if (plain := plain_line(line))]
    if kind == "paragraph" and len(lines) > 1:
        kind = "line"
    for index, line in lines:
        yield Piece(line, kind, number=first_line and first_line + index, rank=rank)


def lines_of(content: Content) -> Iterator[str]:
    """Its text, with a tab between the cells of a row."""
    for item in content:
        yield from [item.text] if isinstance(item, Piece) else ("\t".join(filter(None, row)) for row in item.rows)
