"""The part of a table that stands on one page, and the text of its cells."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from ..wrapping import is_ended, joined_text
from .geometry import Run
from .wording import begins_item, first_word_width, is_amount, is_date

# In points: Word's margins at both sides of a cell.
_PADDING = 11.0
# In ems.
_RAGGED = 1.0
_WIDEST_INDENT = 2.0


@dataclass(slots=True, eq=False)
class Slot:
    """A cell while its table is being put together, between the x of two borders."""

    row: int
    end_row: int
    left: float
    right: float
    page: int
    lines: list[Run] = field(default_factory=list)
    # Without rules, lines were put in one cell only because they had wrapped.
    is_ruled: bool = True

    @property
    def borders(self) -> tuple[float, float]:
        return self.left, self.right

    @property
    def text(self) -> str:
        """With a line break only where the writer made one."""
        if len(self.lines) < 2:
            return self.lines[0].text if self.lines else ""
        paragraphs = [[self.lines[0].text]]
        for line, following in pairwise(self.lines):
            if _are_separate(line, following) or (self.is_ruled and not self.is_filled_by(line, following)):
                paragraphs.append([])
            paragraphs[-1].append(following.text)
        return "\n".join(map(joined_text, paragraphs))

    def is_filled_by(self, line: Run, following: Run) -> bool:
        """Whether the line ended only because what follows had no room in it."""
        indent = min(max(line.left - following.left, 0), _WIDEST_INDENT * line.size)
        if is_ended(self.lines[-1].text) and not is_ended(line.text):
            # Sentences are set flush left, so all the space before one is an indent, as of a list within a list.
            indent = max(indent, line.left - self.left - _PADDING / 2)
        room = self.right - self.left - _PADDING - indent - line.width
        return room < first_word_width(following) + _RAGGED * line.size and not _are_separate(line, following)


@dataclass
class Fragment:
    """Its slots are in reading order."""

    top: float
    bottom: float
    slots: list[Slot]
    is_ruled: bool

    @cached_property
    def edges(self) -> list[float]:
        return edges_of(self.slots)

    @property
    def left(self) -> float:
        return self.edges[0]

    @property
    def right(self) -> float:
        return self.edges[-1]


def edges_of(slots: Iterable[Slot]) -> list[float]:
    """The x of the columns' borders."""
    return sorted({x for slot in slots for x in slot.borders})


def with_empty_slots(slots: list[Slot], edges: list[float]) -> list[Slot]:
    """In reading order, with one for each position that no slot covers."""
    columns = {x: column for column, x in enumerate(edges)}
    pages = {row: slot.page for slot in slots for row in range(slot.row, slot.end_row)}
    covered = {
        (row, column)
        for slot in slots
        for row in range(slot.row, slot.end_row)
        for column in range(columns[slot.left], columns[slot.right])
    }
    empty = [
        Slot(row, row + 1, left, right, page, is_ruled=False)
        for row, page in pages.items()
        for column, (left, right) in enumerate(pairwise(edges))
        if (row, column) not in covered
    ]
    return sorted(slots + empty, key=lambda slot: (slot.row, slot.left))


def _are_separate(line: Run, following: Run) -> bool:
    are_whole = any(is_whole(line.text) and is_whole(following.text) for is_whole in (is_amount, is_date))
    return are_whole or (is_ended(line.text) and begins_item(following.text))
