"""Tells what a paragraph is: a heading, a caption, a footnote, a stray row or prose."""

import re
from collections.abc import Sequence

from ..document import Role
from ..headings import LONGEST_HEADING, LOWEST_LEVEL, heading_level
from ..wrapping import is_ended
from .geometry import Run
from .wording import has_prose_marks, has_tick_boxes, is_contents_entry

# Of the body's size.
SMALL = 0.92
_LARGE = 1.12
_CHAPTER = 1.4
_CAPTION = re.compile(r"(?:[图圖]表?|附?表)\s?(?:[\d一二三四五六七八九十]+(?:[-.－]\d+)*[\s:：.、]|[:：])")
_SOURCE_OR_UNIT = re.compile(r"[(（]?(?:(?:资料|数据|資料|數據)[来來]源|(?:金额|货币|金額)?[单單]位)\s?[:：]")
_NOTE = re.compile(r"附?[注註]释?\s?[\d一二三四五六七八九十]{0,2}\s?[:：]|[*＊]")
_NOTE_NUMBER = re.compile(r"\d{1,2}(?:\s|(?=[㐀-鿿]))(?![年月日个万亿、])|[(（\[]\d{1,2}[)）\]]|[①-⑳¹²³⁴⁵⁶⁷⁸⁹]")
_BARE_NUMBER = re.compile(r"\d{1,2}\s+(?![年月日个万亿、\d])")


def role_of_line(line: Run) -> Role | None:
    """For a line that stands alone, whatever comes before or after it."""
    if is_contents_entry(line.text) or (has_tick_boxes(line.text) and not has_prose_marks(line.text)):
        return "row"
    if len(line.text) > LONGEST_HEADING:
        return None
    is_caption = _SOURCE_OR_UNIT.match(line.text) or (_CAPTION.match(line.text) and not has_prose_marks(line.text))
    return "caption" if is_caption else None


def begins_note(line: Run, body_size: float) -> bool:
    """A note to a table or a chart, in small type."""
    return line.size < SMALL * body_size and bool(_NOTE.match(line.text))


def footnotes_start(lines: Sequence[Run], body_size: float) -> int:
    """The index from which the lines at a page's foot are footnotes: small type, from a note's number on."""
    start = len(lines)
    for index in reversed(range(len(lines))):
        if lines[index].size >= SMALL * body_size:
            break
        if _NOTE_NUMBER.match(lines[index].text) or _NOTE.match(lines[index].text):
            start = index
    return start


def level_of(text: str, type_: Run, body_size: float) -> int | None:
    """Of a paragraph that its numbering or its type makes a heading."""
    if level := heading_level(text):
        return level
    if len(text) > LONGEST_HEADING or is_ended(text) or "。" in text or sum(map(str.isalpha, text)) < 2:
        return None
    if type_.size >= _CHAPTER * body_size:
        return 1
    stands_out = type_.size >= _LARGE * body_size or (type_.is_bold and type_.size >= SMALL * body_size)
    if not stands_out or "：" in text:
        return None
    return 2 if _BARE_NUMBER.match(text) else LOWEST_LEVEL
