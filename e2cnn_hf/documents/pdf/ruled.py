"""Finds the tables whose columns are parted by rules."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from .fragments import Fragment, Slot
from .geometry import Rule, Run, Sheet, distinct
from .phrases import joined, lines_of

# In points. No text fits between rules that are nearer, such as the two of a double border.
_TOLERANCE = 3.5
# More rules than this in one direction are a drawing.
_MOST_RULES = 600
_MOST_POSITIONS = 20_000
# A chart's frame and bars are mostly empty.
_FEWEST_FILLED = 2


def ruled_tables(sheet: Sheet) -> tuple[list[Fragment], Sheet]:
    """The tables, and the sheet without their text."""
    tables = []
    for horizontals, verticals in _meshes(sheet.horizontals, sheet.verticals):
        xs, ys = _lines_across(verticals, horizontals), _lines_across(horizontals, verticals)
        if len(xs) <= 2 or len(ys) < 2 or len(xs) * len(ys) > _MOST_POSITIONS:
            continue
        slots, owners = _slots(xs, ys, _walls(horizontals, ys, xs), _walls(verticals, xs, ys), sheet.page)
        contents: defaultdict[int, list[Run]] = defaultdict(list)
        runs, sideways = (_dealt(runs, xs, ys, owners, contents) for runs in (sheet.runs, sheet.sideways))
        if len({slots[index].column for index in contents}) < _FEWEST_FILLED and not _is_cut_row(slots, contents):
            continue
        for index, inside in contents.items():
            slots[index].lines = [line for line in map(joined, lines_of(inside)) if line.text]
        tables.append(Fragment(sheet.page, ys[0], ys[-1], _without_unused(xs, slots), slots, is_ruled=True))
        sheet = sheet._replace(runs=runs, sideways=sideways)
    return tables, sheet


def _is_cut_row(slots: Sequence[Slot], contents: dict[int, list[Run]]) -> bool:
    """What is left of a table may have text in only one column, but it is a plain grid."""
    return bool(contents) and any(slot.column for slot in slots) and all(slot.row_span == 1 for slot in slots)


def _meshes(horizontals: list[Rule], verticals: list[Rule]) -> Iterator[tuple[list[Rule], list[Rule]]]:
    """Each set of rules that hang together. Smaller ones first, since a frame may stand around them."""
    if not (0 < len(horizontals) <= _MOST_RULES and 0 < len(verticals) <= _MOST_RULES):
        return
    (y, left, right), (x, top, bottom) = np.array(horizontals).T[:, :, None], np.array(verticals).T
    meet = (left - _TOLERANCE <= x) & (x <= right + _TOLERANCE) & (top - _TOLERANCE <= y) & (y <= bottom + _TOLERANCE)
    meshes = []
    unseen = meet.any(axis=0)
    while unseen.any():
        upright = np.arange(len(verticals)) == unseen.argmax()
        while True:
            level = meet[:, upright].any(axis=1)
            if ((reached := meet[level].any(axis=0)) == upright).all():
                break
            upright = reached
        unseen &= ~upright
        meshes.append(
            ([horizontals[n] for n in np.flatnonzero(level)], [verticals[n] for n in np.flatnonzero(upright)])
        )
    yield from sorted(meshes, key=lambda mesh: max(rule.end - rule.start for rule in mesh[1]))


def _lines_across(rules: list[Rule], crossing: list[Rule]) -> list[float]:
    """Where the rules lie. A table with an open side ends where the rules that cross them do."""
    ends = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    return distinct([*(rule.position for rule in rules), *ends], _TOLERANCE)


def _walls(rules: list[Rule], positions: list[float], across: list[float]) -> list[list[bool]]:
    """For each of the positions, whether a rule is drawn there between each two lines across."""
    middles = [(start + end) / 2 for start, end in pairwise(across)]
    walls = [[False] * len(middles) for _ in positions]
    for rule in rules:
        first, last = bisect(middles, rule.start), bisect(middles, rule.end)
        walls[bisect(positions, rule.position) - 1][first:last] = [True] * (last - first)
    return walls


def _slots(
    xs: list[float], ys: list[float], above: list[list[bool]], left_of: list[list[bool]], page: int
) -> tuple[list[Slot], list[list[int]]]:
    """The cells, and for each position the index of its cell. A cell reaches right and down to the next walls."""
    rows, columns = len(ys) - 1, len(xs) - 1
    slots: list[Slot] = []
    owners = [[-1] * columns for _ in range(rows)]
    for row, owned in enumerate(owners):
        for column in range(columns):
            if owned[column] >= 0:
                continue
            right, below = column + 1, row + 1
            while right < columns and owned[right] < 0 and not left_of[right][row]:
                right += 1
            while below < rows and not any(above[below][column:right]):
                if any(left_of[inner][below] for inner in range(column + 1, right)):
                    break
                below += 1
            for covered in owners[row:below]:
                covered[column:right] = [len(slots)] * (right - column)
            slots.append(Slot(row, column, below - row, right - column, xs[right] - xs[column], page))
    return slots, owners


def _dealt(
    runs: list[Run], xs: list[float], ys: list[float], owners: list[list[int]], contents: defaultdict[int, list[Run]]
) -> list[Run]:
    """Adds each run to the contents of the cell that holds its centre, and returns those outside."""
    outside = []
    for run in runs:
        if ys[0] < run.middle < ys[-1] and xs[0] < (centre := run.centre) < xs[-1]:
            contents[owners[bisect(ys, run.middle) - 1][bisect(xs, centre) - 1]].append(run)
        else:
            outside.append(run)
    return outside


def _without_unused(xs: list[float], slots: list[Slot]) -> list[float]:
    """Renumbers the slots without the lines at which none begins, such as an underline's. Returns the other xs."""
    rows = {row: new for new, row in enumerate(sorted({slot.row for slot in slots} | {slot.end_row for slot in slots}))}
    used = sorted({slot.column for slot in slots} | {len(xs) - 1})
    columns = {column: new for new, column in enumerate(used)}
    for slot in slots:
        slot.row, slot.row_span = rows[slot.row], rows[slot.end_row] - rows[slot.row]
        slot.column, slot.column_span = columns[slot.column], columns[slot.end_column] - columns[slot.column]
    return [xs[column] for column in used]
