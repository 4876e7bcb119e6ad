"""Cuts a page into the regions that are read one after another: its columns, and what spans them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from .fragments import Fragment
from .geometry import Run, overlap
from .wording import is_punctuated

# In ems.
_NARROWEST_COLUMN = 9
_SAME_EDGE = 1.5
_BAND_GAP = 1.8
_FEWEST_LINES = 3
# Of a column's full lines. A table's column of long names has none.
_PROSE_SHARE = 0.4
_MOST_CUTS = 4

Item = Run | Fragment


class Region(NamedTuple):
    items: list[Item]
    is_column: bool


class _Column(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


def regions_of(items: Sequence[Item], gutter: float | None, cuts: int = 0) -> Iterator[Region]:
    if gutter is None:
        yield Region(list(items), is_column=cuts > 0)
        return
    for in_columns, bands in groupby(_bands(items, gutter), key=lambda band: band.is_column):
        together = [item for band in bands for item in band.items]
        if not in_columns:
            yield Region(together, is_column=cuts > 0)
            continue
        for is_left in (True, False):
            side = [item for item in together if (item.right <= gutter) == is_left]
            yield from regions_of(side, gutter_of(side) if cuts < _MOST_CUTS else None, cuts + 1)


def gutter_of(items: Sequence[Item]) -> float | None:
    """An x between a column of prose and other prose beside it."""
    long = _long_phrases(items)
    for column in _columns(long):
        beside = [
            run
            for run in long
            if run.left > column.right and overlap(run.top, run.bottom, column.top, column.bottom) > 0
        ]
        if beside and sum(is_punctuated(run.text) for run in beside) >= _PROSE_SHARE * len(beside):
            return (column.right + min(run.left for run in beside)) / 2
    return None


def kept_gutter(items: Sequence[Item], gutter: float | None) -> float | None:
    """That of the page before, if this one leaves it free. Where columns end, too little is left to tell by."""
    return gutter if gutter and not any(run.left < gutter < run.right for run in _long_phrases(items)) else None


def _long_phrases(items: Sequence[Item]) -> list[Run]:
    return [item for item in items if isinstance(item, Run) and item.width >= _NARROWEST_COLUMN * item.size]


def _columns(phrases: list[Run]) -> Iterator[_Column]:
    """Where lines of prose begin and end alike, from left to right."""
    by_left: defaultdict[int, list[Run]] = defaultdict(list)
    for phrase in phrases:
        by_left[round(phrase.left / phrase.size)].append(phrase)
    for _, flush in sorted(by_left.items()):
        alike: list[list[Run]] = []
        for run in sorted(flush, key=attrgetter("right")):
            if not alike or run.right - alike[-1][0].right > _SAME_EDGE * run.size:
                alike.append([])
            alike[-1].append(run)
        for lines in alike:
            prose = sum(is_punctuated(line.text) for line in lines)
            if len(lines) >= _FEWEST_LINES and prose >= _PROSE_SHARE * len(lines):
                top, bottom = min(line.top for line in flush), max(line.bottom for line in flush)
                yield _Column(lines[0].left, lines[-1].right, top, bottom)


def _bands(items: Sequence[Item], gutter: float) -> Iterator[Region]:
    """The page's strips from the top down. One ends at a gap across the page, or at what spans the gutter."""
    bands: list[list[Item]] = []
    bottom, was_spanned = float("-inf"), False
    for item in sorted(items, key=attrgetter("top")):
        spans = item.left < gutter < item.right
        gap = _BAND_GAP * item.size if isinstance(item, Run) else 0
        if item.top - bottom > (0 if spans or was_spanned else gap):
            bands.append([])
            was_spanned = False
        bands[-1].append(item)
        bottom, was_spanned = max(bottom, item.bottom), was_spanned or spans
    for band in bands:
        yield Region(band, _is_in_columns(band, gutter))


def _is_in_columns(band: list[Item], gutter: float) -> bool:
    """Not so for a table without rules, whose cells merely happen to leave the gutter free."""
    if any(item.left < gutter < item.right for item in band):
        return False
    is_one_sided = len({item.right <= gutter for item in band}) == 1
    has_table = any(isinstance(item, Fragment) for item in band)
    return is_one_sided or has_table or any(is_punctuated(run.text) for run in _long_phrases(band))
