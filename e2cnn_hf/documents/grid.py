"""Lays the rows that markup gives out as a table, or gives their content back if they only arrange a page."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .document import Cell, Table
from .limits import MAX_CELLS, MAX_COLUMNS, MAX_NESTED_TABLES, Allowance, Budget
from .pieces import Content, Piece

# A cell of several paragraphs holds the page's text if it is longer than this, and has this share of the table's.
_LONGEST_CELL = 300
_PAGE_SHARE = 0.8


@dataclass
class MarkedCell:
    """A cell as markup gives it. Word marks a merged cell in each later row, as one that `continues` the one above."""

    content: Content = field(default_factory=list)
    column_span: int = 1
    row_span: int = 1
    continues: bool = False

    @property
    def pieces(self) -> list[Piece]:
        return [item for item in self.content if isinstance(item, Piece)]


Rows = list[list[MarkedCell]]


class NestedContent:
    """Collects a document's content while its tables open and close around it."""

    def __init__(self, budget: Budget) -> None:
        self.content: Content = []
        self._budget = budget
        self._tables: list[Rows] = []
        self._cells: list[MarkedCell | None] = []  # the open cell of each open table

    @property
    def cell(self) -> MarkedCell | None:
        return self._cells[-1] if self._cells else None

    def add(self, content: Content) -> None:
        """What stands in a table but in no cell, as its caption does, comes before it."""
        cell = next(filter(None, reversed(self._cells)), None)
        (cell.content if cell else self.content).extend(content)

    def open_table(self) -> None:
        if len(self._tables) >= MAX_NESTED_TABLES:
            raise ValueError(f"its tables are nested over {MAX_NESTED_TABLES} deep. Save it as text.")
        self._tables.append([])
        self._cells.append(None)

    def open_row(self) -> None:
        if self._tables:
            self._budget.lines.spend()
            self._tables[-1].append([])

    def open_cell(self, cell: MarkedCell) -> None:
        if self._tables:
            self._budget.cells.spend()
            if not self._tables[-1]:
                self.open_row()
            self._tables[-1][-1].append(cell)
            self._cells[-1] = cell

    def close_cell(self) -> None:
        if self._cells:
            self._cells[-1] = None

    def close_table(self) -> None:
        self._cells.pop()
        rows = [row for row in self._tables.pop() if row]
        if _is_layout(rows):
            self.add([item for row in rows for cell in row for item in cell.content])
        else:
            self.add([table_of(rows, self._budget)])


def table_of(rows: Rows, budget: Budget, line: int | None = None) -> Table:
    """Short rows are filled with empty cells, and a column in which no cell begins is none."""
    cells = _placed(rows)
    columns = sorted({cell.column for cell in cells})
    budget.cells.spend(max(len(rows) * len(columns) - len(cells), 0))
    cells = [_among(columns, cell) for cell in cells]
    # In `Table.rows`, a merged cell's text stands at each position that it covers.
    budget.characters.spend(sum(len(cell.text) * (cell.row_span * cell.column_span - 1) for cell in cells))
    cells += _gaps(cells, len(rows), len(columns))
    return Table(tuple(sorted(cells, key=lambda cell: (cell.row, cell.column))), line=line)


def _placed(rows: Rows) -> list[Cell]:
    cells: list[Cell] = []
    latest: dict[int, int] = {}  # by column, the index of the last cell that began there
    for number, row in enumerate(rows):
        column = 0
        for marked in row:
            while (above := _cell_at(cells, latest, column)) and above.row + above.row_span > number:
                column += above.column_span
            span = marked.column_span
            if column + span > MAX_COLUMNS:
                raise ValueError(f"one of its tables has over {MAX_COLUMNS:,} columns. Save it as text.")
            text = "\n".join(piece.text for piece in marked.pieces)
            if marked.continues and above and (above.row + above.row_span, above.column_span) == (number, span):
                # Word shows only the text of the first.
                cells[latest[column]] = replace(above, text=above.text or text, row_span=above.row_span + 1)
            else:
                latest[column] = len(cells)
                cells.append(Cell(text, number, column, min(marked.row_span, len(rows) - number), span))
            column += span
        Allowance(MAX_CELLS, "table cells").spend(len(rows) * len(latest))
    return cells


def _cell_at(cells: Sequence[Cell], latest: dict[int, int], column: int) -> Cell | None:
    return cells[latest[column]] if column in latest else None


def _among(columns: Sequence[int], cell: Cell) -> Cell:
    """With its column counted among those in which a cell begins."""
    start, end = bisect_left(columns, cell.column), bisect_left(columns, cell.column + cell.column_span)
    is_unchanged = (start, end - start) == (cell.column, cell.column_span)
    return cell if is_unchanged else replace(cell, column=start, column_span=end - start)


def _gaps(cells: Sequence[Cell], height: int, width: int) -> list[Cell]:
    covered = [bytearray(width) for _ in range(height)]
    for cell in cells:
        for row in covered[cell.row : cell.row + cell.row_span]:
            row[cell.column : cell.column + cell.column_span] = b"\1" * cell.column_span
    return [Cell("", row, column) for row in range(height) for column in range(width) if not covered[row][column]]


def _is_layout(rows: Rows) -> bool:
    cells = [cell for row in rows for cell in row if cell.content]
    if not cells or all(len(row) == 1 for row in rows):
        return True
    if any(isinstance(item, Table) for cell in cells for item in cell.content):
        return True
    lengths = [sum(len(piece.text) for piece in cell.pieces) for cell in cells]
    longest = cells[lengths.index(max(lengths))].pieces
    if not any(piece.text.endswith("。") for piece in longest):
        return False
    if all(sum(bool(cell.content) for cell in row) <= 1 for row in rows):  # The other cells are margins.
        return True
    is_page = max(lengths) > _LONGEST_CELL or any(piece.kind == "heading" for piece in longest)
    return is_page and len(longest) > 1 and max(lengths) >= _PAGE_SHARE * sum(lengths)
