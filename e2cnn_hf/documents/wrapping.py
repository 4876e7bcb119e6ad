"""Joins the lines into which a margin cut a paragraph or a cell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from .document import Break, Paragraph, Role

_BETWEEN_LATIN_WORDS = re.compile("[A-Za-z][A-Za-z]|[,.;:&][A-Za-z]|[A-Za-z]&")
_ENDED = re.compile(r"(?:[。！？；：!?;:]|[^\x00-\x7f][.．])[”’」』）)]{0,3}$")
_LONGEST_ENDING = 5


class Line(NamedTuple):
    """`number` is its line in the file."""

    text: str
    page: int | None = None
    number: int | None = None


def width_of(text: str) -> int:
    """In half-width characters."""
    return 2 * len(text) - len(text.encode("ascii", "ignore"))


def is_ended(text: str) -> bool:
    """Whether it ends in a full stop, a colon or the like, of either width."""
    return bool(_ENDED.search(text[-_LONGEST_ENDING:]))


def joined_text(lines: Iterable[str]) -> str:
    """A line's end is a space between Latin words, and otherwise nothing. A hyphen there stays, as in PD-1."""
    return "".join(_pieces(lines))


def joined_paragraph(lines: Sequence[Line], role: Role = "prose") -> Paragraph:
    """Of one line or more, with a break wherever the page or the line's number changes."""
    pieces = list(_pieces(line.text for line in lines))
    breaks = tuple(
        Break(offset, line.page, line.number)
        for offset, previous, line in zip(accumulate(map(len, pieces)), lines, lines[1:], strict=False)
        if (line.page, line.number) != (previous.page, previous.number)
    )
    return Paragraph("".join(pieces), role, breaks, page=lines[0].page, line=lines[0].number)


def _pieces(lines: Iterable[str]) -> Iterator[str]:
    last = ""
    for line in map(str.strip, lines):
        yield f" {line}" if _BETWEEN_LATIN_WORDS.fullmatch(last + line[:1]) else line
        last = line[-1:] or last
