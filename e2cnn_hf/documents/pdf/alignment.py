"""Gives the lines of a table without vertical rules their columns, by what stands above what, and their rows."""

from bisect import bisect, insort
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .fragments import Fragment, Slot, first_word_width
from .geometry import Run, Sheet, overlap
from .phrases import joined, lines_of
from .wording import is_figure

# In ems.
_WRAP_GAP = 0.8
_RAGGED = 0.6
_SHORTEST_WRAPPED = 3.5
# A gap this much less than that between rows is a line break within a cell.
_TIGHTER = 0.15
# Of the table's width.
_LONG_RULE = 0.6
_MOST_HEADER_LINES = 8


class _Column(NamedTuple):
    left: float
    right: float


class _Placed(NamedTuple):
    """A phrase, with the columns that it covers."""

    run: Run
    columns: range


_Line = list[_Placed]


def aligned_table(lines: Sequence[list[Run]], sheet: Sheet) -> Fragment:
    columns = _columns(lines)
    placed = [[_Placed(run, _covered(run, columns)) for run in line] for line in lines]
    top, bottom = lines[0][0].top, lines[-1][0].bottom
    left, right = columns[0].left, columns[-1].right
    rules = [
        rule.position
        for rule in sheet.horizontals
        if top < rule.position < bottom and overlap(rule.start, rule.end, left, right) > _LONG_RULE * (right - left)
    ]
    rows = _rows(placed, columns, rules)
    slots = [slot for number, row in enumerate(rows) for slot in _slots(row, number, columns, sheet.page)]
    edges = [left, *((before.right + after.left) / 2 for before, after in pairwise(columns)), right]
    return Fragment(sheet.page, top, bottom, edges, slots, is_ruled=False)


def _touched(run: Run, columns: Sequence[_Column]) -> list[int]:
    return [n for n, column in enumerate(columns) if column.left < run.right and run.left < column.right]


def _columns(lines: Sequence[list[Run]]) -> list[_Column]:
    """The fullest lines set the columns. A phrase of another line widens one, adds one, or spans several."""
    columns: list[_Column] = []
    for line in sorted(lines, key=len, reverse=True):
        for run in line:
            touched = _touched(run, columns)
            if not touched:
                insort(columns, _Column(run.left, run.right))
            elif len(touched) == 1:
                column = columns[touched[0]]
                columns[touched[0]] = _Column(min(column.left, run.left), max(column.right, run.right))
    return _with_headers_over_their_cells(columns, lines)


def _with_headers_over_their_cells(columns: list[_Column], lines: Sequence[list[Run]]) -> list[_Column]:
    """A centred header may miss its cells, which are flush left or right. They never share a line, so they are one."""
    filled: list[set[int]] = [set() for _ in columns]
    for number, line in enumerate(lines):
        for run in line:
            if len(touched := _touched(run, columns)) == 1:
                filled[touched[0]].add(number)
    body = _header_length(lines) or 1
    index = 0
    while index < len(columns):
        is_header_only = max(filled[index], default=0) < body < len(lines)
        headless = [n for n in (index - 1, index + 1) if 0 <= n < len(columns) and min(filled[n], default=0) >= body]
        if is_header_only and headless:
            other = max(headless, key=lambda n: overlap(*columns[n], *columns[index]))
            first, second = sorted((index, other))
            columns[first : second + 1] = [_Column(columns[first].left, columns[second].right)]
            filled[first : second + 1] = [filled[first] | filled[second]]
        else:
            index += 1
    return columns


def _header_length(lines: Sequence[list[Run]]) -> int:
    """How many lines stand above the first figure. None do, if it is far down."""
    with_figures = (n for n, line in enumerate(lines[:_MOST_HEADER_LINES]) if any(is_figure(run.text) for run in line))
    return next(with_figures, 0)


def _covered(run: Run, columns: Sequence[_Column]) -> range:
    touched = _touched(run, columns) or [0]
    return range(touched[0], touched[-1] + 1)


def _rows(lines: list[_Line], columns: list[_Column], rules: list[float]) -> list[list[_Placed]]:
    bands: list[list[_Line]] = [[] for _ in range(len(rules) + 1)]
    for line in lines:
        bands[bisect(rules, line[0].run.middle)].append(line)
    bands = list(filter(None, bands))
    row_gap = _usual_row_gap(lines)
    are_rows = [not _has_stacked_figures(band) for band in bands]
    rules_part_rows = len(bands) > 3 and sum(are_rows) >= len(bands) - 1
    rows: list[list[_Placed]] = []
    for number, (band, is_row) in enumerate(zip(bands, are_rows, strict=True)):
        is_header = number == 0 and len(bands) > 1 and not _figure_columns([cell for line in band for cell in line])
        is_header = is_header and len(band) <= _MOST_HEADER_LINES
        rows.append(list(band[0]))
        for previous, line in pairwise(band):
            if _clashes(rows[-1], line):
                rows.append([])
            elif not (is_header or (rules_part_rows and is_row) or _wraps(rows[-1], previous, line, columns, row_gap)):
                rows.append([])
            rows[-1] += line
    return rows


def _gap(upper: _Line, lower: _Line) -> float:
    return (lower[0].run.top - upper[0].run.bottom) / lower[0].run.size


def _usual_row_gap(lines: list[_Line]) -> float:
    """Between two lines that both have figures, which are certainly two rows."""
    gaps = [_gap(upper, lower) for upper, lower in pairwise(lines) if _figure_columns(upper) & _figure_columns(lower)]
    return min(gaps, default=0)


def _figure_columns(cells: _Line) -> set[int]:
    return {cell.columns.start for cell in cells if is_figure(cell.run.text)}


def _has_stacked_figures(band: list[_Line]) -> bool:
    columns = [column for line in band for column in _figure_columns(line)]
    return len(columns) > len(set(columns))


def _clashes(row: _Line, line: _Line) -> bool:
    """A figure has its cell to itself, and a header over several columns is not one with those under it."""
    return any(
        cell.columns != above.columns or (is_figure(above.run.text) and is_figure(cell.run.text))
        for cell in line
        for above in row
        if cell.columns.start < above.columns.stop and above.columns.start < cell.columns.stop
    )


def _wraps(row: _Line, previous: _Line, line: _Line, columns: list[_Column], row_gap: float) -> bool:
    """Whether the line goes on with the row's cells."""
    gap = _gap(previous, line)
    if gap < 0:
        return True  # Cells of one line are centred beside those of two.
    last = {cell.columns: cell.run for cell in row}
    shared = [(last[cell.columns], cell) for cell in line if cell.columns in last]
    if not shared:
        return gap <= _WRAP_GAP and (line[0].columns.start > 0 or not _figure_columns(line) or len(last) == 1)
    if any(cell.run.top - above.bottom > _WRAP_GAP * above.size for above, cell in shared):
        return False
    if any(is_figure(above.text) or is_figure(cell.run.text) for above, cell in shared):
        return False
    if gap < row_gap - _TIGHTER or all(cell.columns.start > 0 for cell in row):
        return True
    if len(shared) == len(last) == len(line) > 1 and len(line) >= len(columns) - 1:
        return False
    return all(_is_full(above, cell.run, columns[cell.columns[-1]]) for above, cell in shared)


def _is_full(run: Run, following: Run, column: _Column) -> bool:
    room = column.right - column.left - run.width - max(min(run.left, following.left) - column.left, 0)
    is_long = run.width >= _SHORTEST_WRAPPED * run.size and not run.text.endswith(("：", ":"))
    return is_long and room < first_word_width(following) + _RAGGED * run.size


def _slots(row: _Line, number: int, columns: list[_Column], page: int) -> list[Slot]:
    """A slot for each position. Its lines all wrapped, so they are given no room to spare."""
    slots: list[Slot] = []
    while (start := slots[-1].end_column if slots else 0) < len(columns):
        stop = start + 1
        for cell in sorted(row, key=lambda cell: cell.columns.start):
            stop = max(stop, cell.columns.stop) if start <= cell.columns.start < stop else stop
        runs = [cell.run for cell in row if start <= cell.columns.start < stop]
        slots.append(Slot(number, start, 1, stop - start, 0, page, list(map(joined, lines_of(runs)))))
    return slots
