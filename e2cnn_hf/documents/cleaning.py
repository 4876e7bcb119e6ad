"""Makes text the same however it was typed, converted or recognised.

Cleaning deletes only spaces and invisible characters, and otherwise puts one character in the place of another.
"""

import re
import unicodedata
from dataclasses import replace

from ..text.folding import with_ordinary_characters
from .document import Break, Heading, Paragraph, Table

_HAN = "㐀-鿿\U00020000-\U000323af"
_CHINESE = f"{_HAN}，。、；：！？（）《》“”「」『』【】"
HAN = re.compile(f"[{_HAN}]")

# None is text, and XML cannot hold most of them.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b-\u200f\u2060\ud800-\udfff\ufeff\ufffe\uffff]")
_WIDE_NUMBER = re.compile("[０-９]+(?:，[０-９]{3}(?![０-９]))*(?:．[０-９]+)*％?")
_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n\t ]")
_LONE_SPACE = re.compile(r"(?<=\S)[^\S\t](?=\S)")
_SPACE_IN_CHINESE = re.compile(rf"(?<=[{_CHINESE}]) (?=[{_CHINESE},.;:!?])|(?<=[，。、；]) | (?=[，。、；])")
_SENTENCE_MARK = re.compile("[，。；！？]")

_AFTER_CHINESE = rf"(?<=[{_HAN}）》”」』】])"
_NARROW_MARK = re.compile(rf"(?:{_AFTER_CHINESE}|(?<=[%)]))([,;:!?]) ?(?![ A-Za-z/])|([,;:!?]) ?(?=[{_HAN}《“「])")
_WIDE_MARKS = dict(zip(",;:!?", "，；：！？", strict=True))
_DOTS = ".．｡"
# Not the dot of 一.概况, of 1.5, of Ltd. or of a contents entry's leader.
_DOT_AS_FULL_STOP = re.compile(
    rf"(?:{_AFTER_CHINESE}(?<!^.)|(?<=[%)])(?<!^...)|(?<=\d{{3}})(?=.\D)|(?<=\d)(?=.$))[{_DOTS}](?! ?[{_DOTS}a-z]) ?"
)
# In letter-spaced text, at least this share of what stands between spaces is one character.
_SPACED_SHARE = 0.8
# Fewer Chinese characters than this among lone digits are cells, as in 是 否 0 0.
_FEWEST_SPACED = 3


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text).strip()


def plain_line(line: str) -> str:
    """With ordinary characters and digits, and without letter-spacing. Other spaces, which may part cells, stay."""
    line = with_ordinary_characters(visible(line))
    line = _WIDE_NUMBER.sub(lambda number: unicodedata.normalize("NFKC", number[0]), line)
    if _is_letter_spaced(line):
        line = _LONE_SPACE.sub("", line)
    return _SPACES.sub(lambda spaces: "\t" if "\t" in spaces[0] else " ", line)


def closed_up(text: str) -> str:
    """Without the spaces between Chinese words."""
    return _SPACE_IN_CHINESE.sub("", text.replace("\t", " "))


def cleaned(text: str, *, is_row: bool = False) -> str:
    """As `plain_line`, with Chinese punctuation. Sentences also lose the spaces between their Chinese words."""
    text = plain_line(text)
    if not HAN.search(text):
        return text
    if is_row:
        return _with_wide_marks(text)
    as_prose = _with_full_stops(_with_wide_marks(closed_up(text)))
    return as_prose if _SENTENCE_MARK.search(as_prose) else _with_wide_marks(text)


def cleaned_block(block: Heading | Paragraph | Table) -> Heading | Paragraph | Table | None:
    """None if nothing is left of it."""
    if isinstance(block, Table):
        cells = tuple(replace(cell, text=_cleaned_cell(cell.text)) if cell.text else cell for cell in block.cells)
        return replace(block, cells=cells) if any(cell.text for cell in cells) else None
    text = cleaned(block.text, is_row=isinstance(block, Heading) or block.role == "row")
    if not text or text == block.text:
        return block if text else None
    if isinstance(block, Heading):
        return replace(block, text=text)
    return replace(block, text=text, breaks=_moved_breaks(block, text))


def _cleaned_cell(text: str) -> str:
    return "\n".join(filter(None, map(cleaned, text.split("\n"))))


def _is_letter_spaced(line: str) -> bool:
    words = line.split()
    letters = [word for word in words if len(word) == 1]
    if len(words) < 2 or len(letters) < _SPACED_SHARE * len(words):
        return False
    return len(HAN.findall("".join(letters))) >= min(_FEWEST_SPACED, len(words))


def _with_wide_marks(text: str) -> str:
    return _NARROW_MARK.sub(lambda mark: _WIDE_MARKS[mark[1] or mark[2]], text)


def _with_full_stops(text: str) -> str:
    """Only where dots end the sentences. Elsewhere one may stand in a foreign name."""
    if "。" in text or not text.endswith(tuple(_DOTS)):
        return text
    return _DOT_AS_FULL_STOP.sub("。", text)


def _moved_breaks(paragraph: Paragraph, text: str) -> tuple[Break, ...]:
    """Each break has as many printed characters before it in the cleaned `text` as it had."""
    if not paragraph.breaks:
        return ()
    offsets = [offset for offset, character in enumerate(text) if not character.isspace()]
    moved, printed, counted_to = [], 0, 0
    for place in paragraph.breaks:
        printed += len("".join(visible(paragraph.text[counted_to : place.offset]).split()))
        counted_to = place.offset
        if printed < len(offsets):
            moved.append(place._replace(offset=offsets[printed]))
    return tuple(moved)
