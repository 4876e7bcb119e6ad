"""A document as its reader sees it: headings, paragraphs and tables, in reading order."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# A `row` is a line of a table that was flattened into text, whose cells cannot be told for certain.
Role = Literal["prose", "row", "caption", "footnote"]


class Break(NamedTuple):
    """Where a paragraph goes on in another line or page of its file."""

    offset: int
    page: int | None
    line: int | None


@dataclass(frozen=True, kw_only=True)
class Block:
    """`page` and `line` are where it begins, if its file has such. `headings` are those above it, outermost first."""

    page: int | None = None
    line: int | None = None
    headings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Heading(Block):
    text: str
    level: int


@dataclass(frozen=True)
class Paragraph(Block):
    text: str
    role: Role = "prose"
    breaks: tuple[Break, ...] = ()


@dataclass(frozen=True)
class Cell:
    """A merged cell is stored once, at its first row and column. A line break in `text` ends a paragraph or item."""

    text: str
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    page: int | None = None


@dataclass(frozen=True)
class Table(Block):
    """Joined across pages, with its empty cells."""

    cells: tuple[Cell, ...]

    @property
    def rows(self) -> list[list[str]]:
        """The text at each position. A merged cell's stands at all that it covers."""
        width = max(cell.column + cell.column_span for cell in self.cells)
        grid = [[""] * width for _ in range(max(cell.row + cell.row_span for cell in self.cells))]
        for cell in self.cells:
            for row in grid[cell.row : cell.row + cell.row_span]:
                row[cell.column : cell.column + cell.column_span] = [cell.text] * cell.column_span
        return grid


@dataclass
class Document:
    """`furniture` is what the printer put on the pages: each distinct running header and footer."""

    blocks: list[Heading | Paragraph | Table]
    furniture: list[str] = field(default_factory=list)
