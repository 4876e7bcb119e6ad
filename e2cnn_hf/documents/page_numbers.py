"""Gives pages to a text that prints its page numbers.

A number alone on its line may as well be a table's cell. Page numbers are those that count up through the text, a page
apart.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

_FORMS = (
    r"(\d{1,4})",
    r"[-–—](\d{1,4})[-–—]",
    r"(\d{1,4})/\d{1,4}",
    r"(?:共\d+[页頁])?第(\d{1,4})[页頁](?:[/，,]?共\d+[页頁])?",
    r"[Pp]age(\d{1,4})(?:of\d+)?",
    r"\d{1,2}-\d{1,2}-(\d{1,3})",  # volume, part and page
)
_PAGE_NUMBER = re.compile("|".join(_FORMS))
_BESIDE_A_TITLE = re.compile(r"(\d{1,3})\s.+|.+\s(\d{1,3})")
TITLE_WORDS = re.compile("度[报報]告|中期[报報]告|年[报報]|[报報]告[书書]|[说說]明[书書]|[报報]表附[注註]")
_DIGITS = re.compile(r"\d+")

# All in characters.
LONGEST_RUNNING_LINE = 80
_SHORTEST_HEADER = 8
_LONGEST_PAGE = 10_000
# What a converter writes above the first page.
_LONGEST_PREAMBLE = 160
# The mean page, where the numbers' form or header speaks for them, and where nothing does.
_SHORTEST_PAGE = 40
_SHORTEST_BARE_PAGE = 300

# A page that a picture fills may have no number, and a volume's parts may each count from 1.
_LONGEST_STEP = 3
_MOST_NUMBERINGS = 5
_FEWEST_BARE_NUMBERS = 3
_WEIGHT_OF_EVIDENCE = 3


@dataclass
class _Number:
    """A line that may be a page number, with the best count that leads up to it."""

    index: int
    offset: int
    value: int
    form: str
    above: str
    below: str
    previous: "_Number | None" = None
    score: int = 0

    def is_printed_like(self, other: "_Number") -> bool:
        """Whether more than their values shows both to be page numbers."""
        return self.form != "0" or "" != self.above == other.above or "" != self.below == other.below


def is_page_number(line: str) -> bool:
    return len(line) <= LONGEST_RUNNING_LINE and bool(_PAGE_NUMBER.fullmatch("".join(line.split())))


def shape_of(line: str) -> str:
    """What stays the same from page to page."""
    return _DIGITS.sub("0", "".join(line.split()))


def printed_pages(lines: Sequence[str]) -> tuple[list[int | None], set[int]]:
    """Each line's page as printed, or None where the text does not show it, and which lines are the numbers."""
    offsets = [0, *accumulate(map(len, lines))]
    counts = sorted(_counts(list(_numbers(lines, offsets))), key=lambda count: count[0].index)
    pages: list[int | None] = [None] * len(lines)
    for count in counts:
        for start, end, page in _page_ranges(count, offsets):
            pages[start:end] = [page] * (end - start)
    # Numbers that run through only a small part of the text are those of a list.
    if 2 * sum(len(line) for line, page in zip(lines, pages, strict=True) if page) < offsets[-1]:
        return [None] * len(lines), set()
    return pages, {number.index for count in counts for number in count}


def _numbers(lines: Sequence[str], offsets: Sequence[int]) -> Iterator[_Number]:
    def header_at(index: int) -> str:
        line = lines[index] if 0 <= index < len(lines) else ""
        is_header = _SHORTEST_HEADER <= len(line) <= LONGEST_RUNNING_LINE and not line.isascii()
        return line if is_header else ""

    for index, line in enumerate(lines):
        if len(line) > LONGEST_RUNNING_LINE:
            continue
        found = _PAGE_NUMBER.fullmatch("".join(line.split())) or (
            TITLE_WORDS.search(line) and _BESIDE_A_TITLE.fullmatch(line)
        )
        if found and (value := int(found[found.lastindex or 0])):
            form = shape_of(line) if found.re is _PAGE_NUMBER else "title"
            yield _Number(index, offsets[index], value, form, header_at(index - 1), header_at(index + 1))


def _counts(numbers: list[_Number]) -> Iterator[list[_Number]]:
    for _ in range(_MOST_NUMBERINGS):
        count = _best_count(numbers)
        if not _counts_pages(count):
            return
        yield count
        numbers = [number for number in numbers if not count[0].index <= number.index <= count[-1].index]


def _best_count(numbers: Sequence[_Number]) -> list[_Number]:
    best: dict[tuple[str, int], _Number] = {}
    for number in numbers:
        number.previous, number.score = None, 0
        for step in range(1, _LONGEST_STEP + 1):
            earlier = best.get((number.form, number.value - step))
            if earlier and number.offset - earlier.offset <= _LONGEST_PAGE:
                score = earlier.score + (_WEIGHT_OF_EVIDENCE if number.is_printed_like(earlier) else step == 1)
                if score > number.score:
                    number.previous, number.score = earlier, score
        rival = best.get((number.form, number.value))
        if not rival or number.score >= rival.score or number.offset - rival.offset > _LONGEST_PAGE:
            best[number.form, number.value] = number
    count = []
    last = max(numbers, key=lambda number: number.score, default=None)
    while last:
        count.append(last)
        last = last.previous
    return count[::-1]


def _counts_pages(count: Sequence[_Number]) -> bool:
    if len(count) < 2:
        return False
    mean_page = (count[-1].offset - count[0].offset) / (len(count) - 1)
    if 2 * sum(number.is_printed_like(earlier) for earlier, number in pairwise(count)) >= len(count) - 1:
        return mean_page >= _SHORTEST_PAGE
    return len(count) >= _FEWEST_BARE_NUMBERS and mean_page >= _SHORTEST_BARE_PAGE


def _page_ranges(count: Sequence[_Number], offsets: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """The first line of each page, the line after its last, and its number."""
    values = [number.value for number in count]
    longest = max(number.offset - earlier.offset for earlier, number in pairwise(count))
    reach = max(2 * longest, _SHORTEST_BARE_PAGE)
    first = bisect_left(offsets, count[0].offset - reach)
    last = min(bisect_right(offsets, count[-1].offset + reach), len(offsets) - 1)
    if _stands_first(count, offsets):
        edges = [*(number.index for number in count), last]
        if first == 0 and values[0] <= 2:  # The cover has no number, or its header stands above it.
            edges, values = [first, *edges], [1, *values]
    else:
        edges = [first, *(number.index + 1 for number in count)]
    return ((start, end, page) for (start, end), page in zip(pairwise(edges), values, strict=True))


def _stands_first(count: Sequence[_Number], offsets: Sequence[int]) -> bool:
    """Whether each number comes before the text of its page. Many files store it there, wherever it is printed."""
    before, after = count[0].offset, offsets[-1] - offsets[count[-1].index + 1]
    if min(before, after) <= _SHORTEST_PAGE:
        return bool(after) and before <= _SHORTEST_PAGE
    under_header = sum("" != number.above == earlier.above for earlier, number in pairwise(count))
    over_header = sum("" != number.below == earlier.below for earlier, number in pairwise(count))
    return under_header >= over_header or before <= _LONGEST_PREAMBLE
