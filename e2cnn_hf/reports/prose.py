"""From a document's lines to the sentences of its prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from ..text.sentences import split_sentences
from .lines import HAN, Line

# A line that is this share of its neighbour's width ran to the margin.
FULL = 0.8
# In half-width characters. Narrower columns are table cells.
NARROWEST_COLUMN = 20

_ENDED = re.compile(r"[。！？；：][”’」』）)]{0,3}$")
_OPENING, _CLOSING = tuple("，、（《“"), tuple("，。、；）”")
_PUNCTUATION = re.compile("[，。；！？]")
_NUMBERING = re.compile(
    r"第[一二三四五六七八九十\d]{1,3}[节章部条]|[一二三四五六七八九十]{1,3}\s?、|[(（][一二三四五六七八九十\da-zA-Z]{1,3}[)）]"
    r"|\d{1,2}(?:\.\d{1,2}){0,2}\s?(?:、(?!\s?\d)|[．.)）](?!\d))|[①-⑳●•◆■➢\uf000-\uf0ff]|注\s?\d{0,2}\s?[:：]"
)
_FIGURE = r"(?:[-(（]?\d[\d,.]{0,24}%?[)）]?|[-—–/]{1,2})"
_TWO_FIGURES = re.compile(rf"(?<!\S){_FIGURE}\s{{1,40}}{_FIGURE}(?!\S)")
_COLUMN_GAP = re.compile(r"[㐀-鿿]{2}\s{1,40}[㐀-鿿]{2}|(?:^|\s)\w{0,4}(?:代码|简称|编号)[:：]")
_CONTENTS_ENTRY = re.compile(r"(?:[.．·…⋯]\s?){4}[\s\d-]{1,8}$")
_TICK_BOXES = re.compile(r"(?:[□☐☑☒√✓✔■\uf052\uf0a3]\s{0,3}(?:不?适用|是|否)\s{0,9}){1,4}|^[□☐☑☒√✓✔]")


class Sentence(NamedTuple):
    """`page` and `line` are where it begins."""

    text: str
    page: int | None
    line: int | None


def sentences_of(lines: Sequence[Line]) -> Iterator[Sentence]:
    for paragraph in _paragraphs(lines):
        starts, text = _rejoined(paragraph)
        for start, end in split_sentences(text):
            sentence = text[start:end].strip()
            if _is_prose(sentence):
                line = paragraph[bisect_right(starts, text.index(sentence[0], start)) - 1]
                yield Sentence(sentence, line.page, line.number)


def is_hard_wrapped(lines: Sequence[Line]) -> bool:
    """Whether sentences run on from line to line at one margin, which separate texts on their own lines do not."""
    broken = _broken_prose(lines)
    if len(broken) < 2 or not any("。" in line.text for line in lines):
        return False
    margin = median(line.width for line in broken)
    at_margin = [line for line in broken if abs(line.width - margin) <= 0.15 * margin]
    too_long = sum(line.width > 1.5 * margin for line in lines)
    return len(at_margin) >= max(2, len(broken) / 2, 5 * too_long) and any("。" in line.text for line in at_margin)


def _broken_prose(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if _PUNCTUATION.search(line.text) and not _ENDED.search(line.text[-4:])]


def _paragraphs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    wrapped = is_hard_wrapped(lines)
    margin = median([line.width for line in _broken_prose(lines)] or [0])
    paragraph: list[Line] = []
    for line in lines:
        if _TICK_BOXES.search(line.text):
            rest = _TICK_BOXES.split(line.text)[-1].strip()
            line = Line(rest, "paragraph" if _PUNCTUATION.search(rest) else "row", line.page, line.number)
        stands_apart = line.kind in ("row", "heading") or _is_row(line.text)
        if paragraph and (stands_apart or not _runs_on(paragraph, line, margin, wrapped)):
            yield paragraph
            paragraph = []
        if not stands_apart:
            paragraph.append(line)
    if paragraph:
        yield paragraph


def _is_row(text: str) -> bool:
    if _CONTENTS_ENTRY.search(text[-24:]) or _TWO_FIGURES.search(text) or "指" in text.split():
        return True
    return not _PUNCTUATION.search(text) and "、" not in text and bool(_COLUMN_GAP.search(text) or _is_figures(text))


def _runs_on(paragraph: list[Line], following: Line, margin: float, wrapped: bool) -> bool:
    line = paragraph[-1]
    in_brackets = max(map(line.text.rfind, "(（《")) > max(map(line.text.rfind, ")）》"))
    numbering = _NUMBERING.match(following.text)
    if numbering and not in_brackets and not following.text[numbering.end() :].lstrip().startswith(_CLOSING):
        return False
    if line.text.endswith("：") and not _PUNCTUATION.search(following.text):  # A table follows.
        return False
    if line.text.endswith(_OPENING) or following.text.startswith(_CLOSING):
        return True
    has_prose = bool(_PUNCTUATION.search(line.text))
    if line.kind == "paragraph" and not wrapped:  # Converters break paragraphs where the pages ended.
        return has_prose and line.width >= 2 * NARROWEST_COLUMN and not _ENDED.search(line.text[-4:])

    neighbours = max(following.width, paragraph[-2].width if len(paragraph) > 1 else 0)
    column = min(neighbours, margin) if margin else neighbours
    if line.width < max(FULL * column, NARROWEST_COLUMN):
        return False
    if line.width >= FULL * margin > 0:
        return True
    # Short of the page's margin: a narrower column, or else a heading above a short line.
    is_heading = len(paragraph) == 1 and not has_prose and _NUMBERING.match(line.text)
    is_column = has_prose or len(paragraph) > 1 or line.width >= 0.6 * margin or following.width >= FULL * line.width
    return is_column and not is_heading and not _ENDED.search(line.text[-4:])


def _rejoined(paragraph: list[Line]) -> tuple[list[int], str]:
    """Where each line starts in the text, and the text."""
    pieces: list[str] = []
    starts, length = [], 0
    for line in paragraph:
        joins_words = bool(pieces) and re.fullmatch("[A-Za-z]{2}", pieces[-1][-1] + line.text[0])
        starts.append(length)
        pieces.append(f" {line.text}" if joins_words else line.text)
        length += len(pieces[-1])
    return starts, "".join(pieces)


def _is_prose(sentence: str) -> bool:
    """Not a heading, a label or a cell."""
    characters = len(HAN.findall(sentence))
    if _ENDED.search(sentence[-4:]):
        return characters >= 4 and bool(_PUNCTUATION.search(sentence))
    is_heading = _NUMBERING.match(sentence) and (characters < 45 or sentence[-1].isdigit())
    return characters >= 12 and bool(_PUNCTUATION.search(sentence)) and not is_heading


def _is_figures(text: str) -> bool:
    characters = len(HAN.findall(text))
    return characters < 8 and sum(character.isdigit() for character in text) > 2 * characters
