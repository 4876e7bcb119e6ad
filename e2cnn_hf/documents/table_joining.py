"""Joins the parts into which a converter cut a table at each page's end, where only their cells can tell."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .document import Heading, Paragraph, Table
from .figures import is_figure

# A converter may put a stray label between two parts.
_LONGEST_STRAY = 12
_EMPTY = ("", "-", "--", "—", "–", "/", "不适用")


def with_tables_joined(blocks: Iterable[Heading | Paragraph | Table]) -> Iterator[Heading | Paragraph | Table]:
    joined: _Joined | None = None
    for block in blocks:
        if joined and joined.takes(block):
            continue
        if joined:
            yield from joined.blocks()
        joined = _Joined(block) if isinstance(block, Table) else None
        if not joined:
            yield block
    if joined:
        yield from joined.blocks()


class _Joined:
    """A table that may go on."""

    def __init__(self, table: Table) -> None:
        self._table, self._cells, self._rows = table, list(table.cells), table.rows
        self._strays: list[Paragraph] = []
        self._is_interrupted = False

    def takes(self, block: Heading | Paragraph | Table) -> bool:
        if isinstance(block, Table):
            return self._takes_table(block)
        if isinstance(block, Heading) or self._is_interrupted or len(block.text) > _LONGEST_STRAY:
            return False
        self._strays.append(block)
        self._is_interrupted = True
        return True

    def blocks(self) -> list[Table | Paragraph]:
        return [replace(self._table, cells=tuple(self._cells)), *self._strays]

    def _takes_table(self, table: Table) -> bool:
        rows = table.rows
        if len(rows[0]) != len(self._rows[0]):
            return False
        repeated = self._repeated_header(rows)
        if self._is_interrupted:  # Then a repeated header may as well begin the same table for another year.
            goes_on = not repeated and any(map(is_figure, rows[0][1:])) and self._is_body(rows[0])
        else:
            goes_on = bool(repeated) or self._is_body(rows[0])
        if not goes_on:
            return False
        shift = len(self._rows) - repeated
        for cell in table.cells:
            if (end := cell.row + cell.row_span) > repeated:
                start = max(cell.row, repeated)
                self._cells.append(replace(cell, row=start + shift, row_span=end - start))
        self._rows += rows[repeated:]
        self._is_interrupted = False
        return True

    def _repeated_header(self, rows: list[list[str]]) -> int:
        """How many rows it has."""
        pairs = enumerate(zip(rows, self._rows, strict=False))
        differing = (index for index, (row, first) in pairs if row != first or any(map(is_figure, row)))
        return next(differing, min(len(rows), len(self._rows)))

    def _is_body(self, row: list[str]) -> bool:
        """Not the header of another table, which has words over the columns that so far held figures."""
        has_words = any(
            is_figure(above) and cell not in _EMPTY for above, cell in zip(self._rows[-1], row, strict=True)
        )
        return any(map(is_figure, row)) or not has_words
