"""Tells what a paragraph is: a heading, a caption, a footnote, a stray row or prose."""

import re
import unicodedata
from collections.abc import Sequence

from ..document import Role
from ..headings import LONGEST_HEADING, heading_level, marked_level
from ..prose_marks import is_caption, is_contents_entry
from ..wrapping import is_ended
from .fragments import Fragment
from .geometry import Run
from .wording import RAISED_DIGITS, has_tick_boxes, is_punctuated

# Of the body's size.
SMALL = 0.92
_LARGE = 1.12
_CHAPTER = 1.4
_LONGEST_LABEL = 20
_CHAPTER_NUMBER = re.compile(r"\d{1,2}[.．]\D")
_UNIT = re.compile(r"[(（]?(?:金额|货币|金額)?[单單]位\s?[:：]")
_NOTE = re.compile(r"附?[注註]释?\s?[\d一二三四五六七八九十]{0,2}\s?[:：]|[\[【][注註]\s?\d{0,2}[\]】]|[*＊]")
_NOTE_NUMBER = re.compile(r"\d{1,2}(?:\s|$|(?=[㐀-鿿]))(?![年月日个万亿、])|[(（\[]\d{1,2}[)）\]]|[①-⑳¹²³⁴⁵⁶⁷⁸⁹]")
_NOTE_MARK = re.compile(f"(?<![A-Za-z米{RAISED_DIGITS}])[{RAISED_DIGITS}]+")
_BARE_NUMBER = re.compile(r"(\d{1,2}|[一二三四五六七八九十]{1,3})\s(?![年月日个万亿、\d])")


def role_of_line(line: Run) -> Role | None:
    """For a line that stands alone, whatever comes before or after it."""
    if is_contents_entry(line.text) or (has_tick_boxes(line.text) and not is_punctuated(line.text)):
        return "row"
    if len(line.text) > LONGEST_HEADING:
        return None
    return "caption" if is_caption(line.text) or _UNIT.match(line.text) else None


def is_note(text: str) -> bool:
    return bool(_NOTE.match(text))


def begins_note(line: Run, body_size: float) -> bool:
    """A note to a table or a chart, in small type."""
    return line.size < SMALL * body_size and is_note(line.text)


def footnotes_of(items: Sequence[Run | Fragment], body_size: float) -> list[Run]:
    """The lines that end a page or a column in small type, from a note's number on."""
    small: list[Run] = []
    count = 0
    for item in reversed(items):
        if isinstance(item, Fragment) or item.size >= SMALL * body_size:
            break
        small.append(item)
        if _NOTE_NUMBER.match(item.text) or is_note(item.text):
            count = len(small)
    return small[:count][::-1]


def without_note_marks(line: Run, footnotes: Sequence[Run]) -> Run:
    """Without the raised numbers that point to its page's footnotes. That of m² stays."""
    beginnings = tuple(unicodedata.normalize("NFKC", note.text).lstrip("([注註 ") for note in footnotes)

    def kept(mark: re.Match[str]) -> str:
        number = unicodedata.normalize("NFKC", mark[0])
        return "" if any(beginning.startswith(number) for beginning in beginnings) else mark[0]

    return line._replace(text=_NOTE_MARK.sub(kept, line.text) or line.text)


def level_of(text: str, line: Run, body_size: float) -> int | None:
    """Of a paragraph that its numbering, or the type of its first line, makes a heading."""
    is_label = len(text) <= _LONGEST_LABEL
    is_large = line.size >= _LARGE * body_size
    if level := heading_level(text.removesuffix("：") if is_label else text):
        return 1 if line.size >= _CHAPTER * body_size and _CHAPTER_NUMBER.match(text) else level
    if len(text) > LONGEST_HEADING or is_ended(text) or "。" in text or sum(map(str.isalpha, text)) < 2:
        return None
    if line.size >= _CHAPTER * body_size:
        return 1
    stands_out = "：" not in text and (is_large or (line.is_bold and line.size >= SMALL * body_size))
    if (number := _BARE_NUMBER.match(text)) and (stands_out or is_label):
        # Auditors print 七 for 七、 and 1 for 1、. In large type, 1 is the chapter above 1.1.
        return 1 if is_large and number[1].isdigit() else marked_level(f"{number[1]}、")
    return marked_level(text) if stands_out else None
