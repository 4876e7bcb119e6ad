"""Finds the columns of a table without vertical rules, by what stands above what."""

from bisect import insort
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from .geometry import Rule, Run, overlap
from .phrases import joined

MOST_COLUMNS = 60
# In ems.
_UNDERLINE_DEPTH = 1.0
_CENTRED = 1.0


class Column(NamedTuple):
    """How far its text reaches."""

    left: float
    right: float


class Placed(NamedTuple):
    """A phrase, with the columns that it covers."""

    run: Run
    columns: range

    def meets(self, other: "Placed") -> bool:
        return self.columns.start < other.columns.stop and other.columns.start < self.columns.stop


def columns_of(header: Sequence[list[Run]], body: Sequence[list[Run]]) -> list[Column]:
    """The fullest lines set the columns. A phrase of another line widens one, adds one, or spans several."""
    columns: list[Column] = []
    for line in sorted(body, key=len, reverse=True):
        _widen(columns, line, may_add=True)
    # Lower tiers first, and lone titles last.
    for line in sorted(header, key=lambda line: (len(line) == 1, -line[0].middle)):
        for run in line:
            if not _touched(run, columns):
                _adopt(columns, run, header, is_alone=len(line) == 1)
        _widen(columns, line, may_add=False)
    return columns


def placed(line: list[Run], columns: Sequence[Column]) -> list[Placed]:
    return [Placed(part, _covered(part, columns)) for run in line for part in _parted(run, columns)]


def spread(title: Placed, columns: Sequence[Column], rules: Sequence[Rule]) -> Placed:
    """A header covers all the columns that its own underline does."""
    run = title.run
    for rule in rules:
        if 0 < rule.position - run.middle < (0.5 + _UNDERLINE_DEPTH) * run.size and rule.start < run.centre < rule.end:
            under = [n for n, column in enumerate(columns) if rule.start < sum(column) / 2 < rule.end]
            if len(under) > len(title.columns) and abs(run.centre - (rule.start + rule.end) / 2) < 2 * run.size:
                return Placed(run, range(under[0], under[-1] + 1))
    return title


def _touched(run: Run, columns: Sequence[Column]) -> list[int]:
    return [n for n, column in enumerate(columns) if column.left < run.right and run.left < column.right]


def _covered(run: Run, columns: Sequence[Column]) -> range:
    """A title that stands between two columns is over both."""
    if touched := _touched(run, columns):
        return range(touched[0], touched[-1] + 1)
    before = sum(column.right <= run.left for column in columns)
    return range(max(before - 1, 0), min(before + 1, len(columns)))


def _parted(run: Run, columns: Sequence[Column]) -> Iterator[Run]:
    """Cells may stand so close that they seemed one phrase."""
    if len(_touched(run, columns)) > 1 and run.parts and all(len(_touched(part, columns)) < 2 for part in run.parts):
        for _, parts in groupby(run.parts, key=lambda part: _covered(part, columns)):
            yield joined(list(parts))
    else:
        yield run


def _widen(columns: list[Column], line: list[Run], *, may_add: bool) -> None:
    for run in line:
        touched = _touched(run, columns)
        if len(touched) == 1:
            _stretch(columns, touched[0], run)
        elif not touched and may_add and len(columns) < MOST_COLUMNS:
            insort(columns, Column(run.left, run.right))


def _stretch(columns: list[Column], index: int, run: Run) -> None:
    columns[index] = Column(min(columns[index].left, run.left), max(columns[index].right, run.right))


def _adopt(columns: list[Column], run: Run, header: Sequence[list[Run]], *, is_alone: bool) -> None:
    """A header that misses every column belongs to a neighbour that has none, or to a column with empty cells."""
    before = sum(column.right <= run.left for column in columns)
    beside = [other for line in header for other in line if other is not run and len(line) > 1]
    level_or_lower = [_touched(other, columns) for other in beside if other.bottom > run.top]
    titled = {touched[0] for touched in level_or_lower if len(touched) == 1}
    untitled = [index for index in (before - 1, before) if 0 <= index < len(columns) and index not in titled]
    is_between = 0 < before < len(columns)
    is_over_others = any(other.top > run.bottom and other.left < run.right + _CENTRED * run.size for other in beside)
    if is_between and (is_alone or (not untitled and is_over_others and _is_midway(run, columns, before))):
        return
    if untitled:
        _stretch(columns, max(untitled, key=lambda index: overlap(*columns[index], run.left, run.right)), run)
    else:
        _widen(columns, [run], may_add=True)


def _is_midway(run: Run, columns: Sequence[Column], index: int) -> bool:
    return abs(run.centre - (columns[index - 1].left + columns[index].right) / 2) < _CENTRED * run.size
