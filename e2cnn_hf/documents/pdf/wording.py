"""What a phrase's characters say of its part on the page."""

import re

from ..headings import numbering_level, without_numbering

_FIGURE = re.compile(r"[-–(（]?\d[\d,]*(?:\.\d+)?[%％]?[)）]?[%％]?|[-–—－/]{1,2}")
_BULLETS = "•●○◆◇■▪·※➢➤►▶*–—-"
_SYMBOL_FONT = range(0xE000, 0xF900)
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2}){0,3}\.?|[a-zA-Z][.)）]|注\s?\d{0,2}\s?[:：]?|註\s?\d{0,2}\s?[:：]?")
_PROSE_MARK = re.compile(r"[，。；！？]|[a-z][,.] [A-Za-z]")
_TICK_BOX = re.compile(r"[□☐☑☒√✓✔■\uf052\uf0a3\uf0fe]\s?(?:不?[适適]用|是|否)")
_CONTENTS_ENTRY = re.compile(r"(?:[.．·…⋯]\s?){4}[\s\d-]{1,8}$")
_LONGEST_ENTRY_ENDING = 24


def is_figure(text: str) -> bool:
    """A number, or the dash that stands for none."""
    return bool(_FIGURE.fullmatch(text))


def is_marker(text: str) -> bool:
    """A bullet or an item's number, with nothing after it."""
    if len(text) == 1 and _is_bullet(text):
        return True
    return bool(_SECTION_NUMBER.fullmatch(text)) or (numbering_level(text) is not None and not without_numbering(text))


def begins_item(text: str) -> bool:
    return numbering_level(text) is not None or (_is_bullet(text[0]) and text[0] not in "·—-")


def has_prose_marks(text: str) -> bool:
    return bool(_PROSE_MARK.search(text))


def has_tick_boxes(text: str) -> bool:
    return bool(_TICK_BOX.search(text))


def is_contents_entry(text: str) -> bool:
    return bool(_CONTENTS_ENTRY.search(text[-_LONGEST_ENTRY_ENDING:]))


def _is_bullet(character: str) -> bool:
    return character in _BULLETS or ord(character) in _SYMBOL_FONT
