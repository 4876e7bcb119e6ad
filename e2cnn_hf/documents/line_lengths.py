"""Whether a line runs on into the next, where only their lengths and marks can tell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from .headings import heading_level, numbering_level, without_numbering
from .pieces import Piece
from .prose_marks import MOST_LINES_OF_A_TITLE, has_prose_marks, is_title_above
from .wrapping import is_ended, width_of

# Shares of the margin: a line that ran up to it, one that left no room for a character, and a narrower column.
_FULL = 0.8
_BRIMFUL = 0.95
_COLUMN = 0.6
# In hard-wrapped text, most unfinished lines are this near the margin, and hardly any are far beyond it.
_RAGGEDNESS = 0.15
_FAR_BEYOND = 1.5
_LINES_PER_OVERLONG = 5
# In half-width characters. Narrower columns are table cells.
_NARROWEST_COLUMN = 20
_NARROWEST_PAGE = 66

_OPENING, _CLOSING = tuple("，、（《“「,"), tuple("，。、；）”」,;")
_FULL_STOPS = tuple("。！？")
_FULL_STOP = re.compile(r"。|[^\x00-\x7f][.．｡]")
_ITEM = re.compile(r"[●•◆■➢\uf000-\uf0ff]|[注註]\s?\d{0,2}\s?[:：]|第[一二三四五六七八九十\d]{1,3}[条條]")


@dataclass(frozen=True)
class Margin:
    """`width` is that of the usual unfinished line, or 0.

    A text `is_hard` wrapped if its sentences run on from line to line at that width, as separate texts do not.
    """

    width: float
    is_hard: bool

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Margin":
        unfinished = [line for line in lines if has_prose_marks(line) and not is_ended(line)]
        width = median([width_of(line) for line in unfinished] or [0])
        at_margin = [line for line in unfinished if abs(width_of(line) - width) <= _RAGGEDNESS * width]
        overlong = sum(width_of(line) > _FAR_BEYOND * width for line in lines)
        enough = max(2, len(unfinished) / 2, _LINES_PER_OVERLONG * overlong)
        return cls(width, len(at_margin) >= enough and any(map(_FULL_STOP.search, at_margin)))

    def runs_on(self, paragraph: Sequence[Piece], following: str) -> bool:
        line = paragraph[-1].text
        if _opens_an_item(following) and not _ends_in_brackets(line):
            return False
        if line.endswith(("：", ":")) and not has_prose_marks(following):  # A table follows.
            return False
        if line.endswith(_OPENING) or following.startswith(_CLOSING):
            return True
        may_be_a_title = len(paragraph) <= MOST_LINES_OF_A_TITLE and not _ends_in_brackets(line)
        if may_be_a_title and is_title_above([piece.text for piece in paragraph], following):
            return False
        is_heading = len(paragraph) == 1 and width_of(line) < _NARROWEST_PAGE and heading_level(line)
        if not self.is_hard and (is_heading or is_ended(line)):
            return False
        if not self.is_hard and paragraph[-1].kind == "paragraph":  # Converters break paragraphs where pages ended.
            return has_prose_marks(line) and width_of(line) >= 2 * _NARROWEST_COLUMN
        return self._fills_its_column(paragraph, following)

    def _fills_its_column(self, paragraph: Sequence[Piece], following: str) -> bool:
        line, is_first = paragraph[-1].text, len(paragraph) == 1
        width = width_of(line)
        neighbours = max(width_of(following), 0 if is_first else width_of(paragraph[-2].text))
        if width < max(_FULL * min(neighbours, self.width or neighbours), _NARROWEST_COLUMN):
            return False
        if width >= (_BRIMFUL if line.endswith(_FULL_STOPS) else _FULL) * self.width > 0:
            return True
        # Short of the page's margin: a narrower column, or else a heading above a short line.
        if is_ended(line):
            return False
        if has_prose_marks(line) or not is_first:
            return True
        if _opens_an_item(line):
            return False
        if not self.is_hard:
            return width >= 2 * _NARROWEST_COLUMN and has_prose_marks(following)
        is_as_wide = width_of(following) >= (_FULL if has_prose_marks(following) else _BRIMFUL) * width
        return is_as_wide or width >= _COLUMN * self.width


def _opens_an_item(line: str) -> bool:
    if numbering_level(line):
        return not without_numbering(line).startswith(_CLOSING)
    return bool(_ITEM.match(line))


def _ends_in_brackets(line: str) -> bool:
    return max(map(line.rfind, "(（《")) > max(map(line.rfind, ")）》"))
