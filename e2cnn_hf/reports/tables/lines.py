"""A document as one run of lines: its headings, its paragraphs and its tables' rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ...documents.document import Cell, Document, Heading, Paragraph, Table
from ...documents.headings import LOWEST_LEVEL, without_numbering
from ...text.folding import fold

_LONGEST_TITLE = 60
_LONGEST_LABEL = 12
_BULLETS = "\uf06c\uf0b7•●："
# A converter may run two headings together.
_SECOND_NUMBER = re.compile("(?<=情况)（一）")


@dataclass
class Line:
    """`cells` are those of a table's row, and those that reach down into it. It has `text` if just one is filled."""

    text: str
    page: int | None
    block: Heading | Paragraph | Table
    cells: tuple[Cell, ...] = ()
    row: int = 0

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def title(self) -> str:
        """What it would say as a title or a caption."""
        if len(self.text) > _LONGEST_TITLE or "。" in self.text:
            return ""
        return _SECOND_NUMBER.split(fold(without_numbering(self.text)))[-1].strip(_BULLETS)

    @cached_property
    def first_labels(self) -> list[str]:
        """What may head its first columns, if it is a header."""
        texts = [cell.text for cell in self.cells[:2]] if self.cells else self.text.split(" ", 1)[:1]
        return [fold(text) for text in texts if 0 < len(text) <= _LONGEST_LABEL]

    @property
    def level(self) -> int | None:
        """That of a numbered heading. Any bold line may have been taken for another kind."""
        if not isinstance(self.block, Heading) or self.block.level == LOWEST_LEVEL or self.is_repeated:
            return None
        return self.block.level

    @property
    def is_repeated(self) -> bool:
        """Whether it is a heading that the next page has again."""
        return self.folded.endswith(("（续）", "-续", "（续上页）"))

    @property
    def is_flattened(self) -> bool:
        return isinstance(self.block, Paragraph) and self.block.role == "row"

    def as_printed(self) -> Iterator["Line"]:
        """The lines of a text file that were joined into this paragraph."""
        breaks = self.block.breaks if isinstance(self.block, Paragraph) else ()
        starts = [(0, self.page), *((each.offset, each.page) for each in breaks), (len(self.text), None)]
        for (start, page), (end, _) in pairwise(starts):
            if text := self.text[start:end].strip():
                yield Line(text, page, self.block)


def lines_of(document: Document) -> list[Line]:
    lines: list[Line] = []
    for block in document.blocks:
        lines += _rows(block) if isinstance(block, Table) else [Line(block.text, block.page, block)]
    return lines


def _rows(table: Table) -> Iterator[Line]:
    rows: dict[int, list[Cell]] = {}
    for cell in sorted(table.cells, key=lambda cell: cell.column):
        for row in range(cell.row, cell.row + cell.row_span):
            rows.setdefault(row, []).append(cell)
    for row in sorted(rows):
        filled = [cell for cell in rows[row] if cell.text]
        page = next((cell.page for cell in filled if cell.row == row), None) or table.page
        yield Line(filled[0].text if len(filled) == 1 else "", page, table, tuple(rows[row]), row)
