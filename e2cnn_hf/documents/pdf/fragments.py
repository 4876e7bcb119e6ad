"""The part of a table that stands on one page, and the text of its cells."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from ..wrapping import is_ended, joined_text
from .geometry import Run
from .wording import begins_item

# In points: Word's margins at both sides of a cell.
_PADDING = 11.0
# In ems. A mark that may not begin a line takes the character before it along.
_RAGGED = 1.0
_UNBROKEN = re.compile(r"[（(“《]?(?:[!-~]+|.)[，。、；：）)”》]*")
_WHOLE_AMOUNT = re.compile(r"-?\d[\d,]*\.\d\d+%?|\d+(?:\.\d+)?%")


@dataclass(slots=True)
class Slot:
    """A cell while its table is being put together. `width` is the room that its lines had."""

    row: int
    column: int
    row_span: int
    column_span: int
    width: float
    page: int
    lines: list[Run] = field(default_factory=list)

    @property
    def end_row(self) -> int:
        return self.row + self.row_span

    @property
    def end_column(self) -> int:
        return self.column + self.column_span

    @property
    def text(self) -> str:
        """With a line break only where the writer made one."""
        paragraphs = [[line.text] for line in self.lines[:1]]
        for line, following in pairwise(self.lines):
            if not self.wraps(line, following):
                paragraphs.append([])
            paragraphs[-1].append(following.text)
        return "\n".join(map(joined_text, paragraphs))

    def wraps(self, line: Run, following: Run) -> bool:
        """Whether the line ended only because what follows had no room in it."""
        if is_ended(line.text) and begins_item(following.text):
            return False
        if _WHOLE_AMOUNT.fullmatch(line.text) and _WHOLE_AMOUNT.fullmatch(following.text):
            return False
        indent = max(line.left - following.left, 0)
        return self.width - _PADDING - indent - line.width < first_word_width(following) + _RAGGED * line.size


@dataclass
class Fragment:
    """`edges` are the x of its columns' borders. Its slots are in reading order, and cover every position once."""

    page: int
    top: float
    bottom: float
    edges: list[float]
    slots: list[Slot]
    is_ruled: bool

    @property
    def left(self) -> float:
        return self.edges[0]

    @property
    def right(self) -> float:
        return self.edges[-1]

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def first_word_width(line: Run) -> float:
    """Of what cannot be parted at the line's beginning: a character with its marks, a number or a Latin word."""
    word = match[0] if (match := _UNBROKEN.match(line.text)) else ""
    return sum(0.55 if character.isascii() else 1 for character in word) * line.size
