"""A document as its reader sees it: headings, paragraphs and tables, in reading order."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from .figures import is_figure

if TYPE_CHECKING:
    import pandas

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

    def to_dataframe(self, header_rows: int | None = None) -> "pandas.DataFrame":
        """The cells' text, under column names that join the stacked headers, as in "持股比例 直接".

        Args:
            header_rows: How many rows the header has. By default its merged cells tell. 0 suits a form.
        """
        import pandas

        rows = self.rows
        height = self._header_height(rows) if header_rows is None else header_rows
        return pandas.DataFrame(rows[height:], columns=_column_names(rows[:height], len(rows[0])))

    def _header_height(self, rows: list[list[str]]) -> int:
        """A header goes on while one of its cells reaches down, or spans columns that the next row names."""
        merged = [cell for cell in self.cells if cell.row_span > 1 or cell.column_span > 1]
        reaching_down = {row for cell in merged for row in range(cell.row + 1, cell.row + cell.row_span)}
        spanning = {cell.row for cell in merged if cell.column_span > 1}
        for height, row in enumerate(rows):
            above = rows[height - 1]
            # Markdown has no merged cells, and leaves empty what they would cover.
            fills_gaps = not row[0] and not all(above[1:])
            divides_spans = height - 1 in spanning and len(set(row)) > len(set(above))
            goes_on = height == 0 or height in reaching_down or divides_spans or fills_gaps
            if not goes_on or any(map(is_figure, row)):
                return height
        return 1


def _column_names(header: list[list[str]], width: int) -> list[str]:
    """Each is unique. A column without a header is called by its number."""
    names, seen = [], Counter[str]()
    for column in range(width):
        parts = dict.fromkeys(row[column].replace("\n", "") for row in header if row[column])
        name = " ".join(parts) or str(column)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


@dataclass
class Document:
    """`furniture` is what the printer put on the pages: each distinct running header and footer."""

    blocks: list[Heading | Paragraph | Table]
    furniture: list[str] = field(default_factory=list)
