"""What a phrase's characters say of its part on the page."""

import re

from ..figures import BLANK, is_figure
from ..headings import numbering_level, without_numbering
from ..prose_marks import end_of_tick_boxes, has_prose_marks
from .geometry import Run

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_BLANK = re.compile(BLANK)
_BULLETS = "•‧●○◆◇■▪※➢➤►▶*"
# These may also begin a wrapped line, so they are bullets only where a gap follows.
_DOUBTFUL_BULLETS = "·-–—－"
_SYMBOL_FONT = range(0xE000, 0xF900)
_BARE_MARKER = re.compile(
    r"\d{1,2}(?:\.\d{1,2}){0,3}\.?|[a-zA-Z][.)）]|[ivx]{1,4}[.)）]|[注註]\s?\d{0,2}\s?[:：]?|[一二三四五六七八九十]{1,3}"
)
_ENGLISH_CLAUSE_END = re.compile("[a-z]{4}[,.] [A-Za-z]")
_AMOUNT = re.compile(r"\(?-?(?:\d[\d,]*\.\d\d+%?|\d+(?:\.\d+)?%|\d{1,3}(?:,\d{3})+)\)?")
_DATE = re.compile(r"\d{4} ?[年/.-] ?\d{1,2} ?[月/.-] ?\d{1,2} ?日?")
# A mark that may not begin a line takes the character before it along.
_UNBROKEN = re.compile(r"[（(“《]?(?:[!-~]+|.)[^\w\s（(“《]*")
# In ems.
_LATIN_WIDTH = 0.55


def is_value(text: str) -> bool:
    """A figure, or the dash that stands for none."""
    return is_figure(text.rstrip(RAISED_DIGITS)) or bool(_BLANK.fullmatch(text))


def is_amount(text: str) -> bool:
    """A figure that is plainly whole, and no piece of one that a narrow cell has cut."""
    return bool(_AMOUNT.fullmatch(text))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_marker(text: str) -> bool:
    """A bullet or an item's number, with nothing after it."""
    if len(text) == 1 and (_is_bullet(text) or text in _DOUBTFUL_BULLETS):
        return True
    return bool(_BARE_MARKER.fullmatch(text)) or (numbering_level(text) is not None and not without_numbering(text))


def begins_item(text: str) -> bool:
    return numbering_level(text) is not None or _is_bullet(text[0])


def is_punctuated(text: str) -> bool:
    """As prose is, in Chinese or in English."""
    return has_prose_marks(text) or bool(_ENGLISH_CLAUSE_END.search(text))


def has_tick_boxes(text: str) -> bool:
    return len(text) > 1 and end_of_tick_boxes(text) > 0


def first_word_width(line: Run) -> float:
    """Of what cannot be parted at the line's beginning: a character with its marks, a number or a Latin word."""
    word = match[0] if (match := _UNBROKEN.match(line.text)) else ""
    return sum(_LATIN_WIDTH if character.isascii() else 1 for character in word) * line.size


def _is_bullet(character: str) -> bool:
    return character in _BULLETS or ord(character) in _SYMBOL_FONT
