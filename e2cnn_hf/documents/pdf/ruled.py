"""Finds the tables whose columns are parted by rules."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product

import numpy as np

from .fragments import Fragment, Slot, edges_of
from .geometry import Rule, Run, Sheet, distinct
from .phrases import joined, lines_of
from .wording import is_amount, is_punctuated, is_value

# In points. No text fits between rules that are nearer, such as the two of a double border.
_TOLERANCE = 3.5
_FRAME_PADDING = 12.0
_MOST_POSITIONS = 20_000
# Of amounts that share their cell with others.
_FEWEST_CROWDED = 4
_PROSE_LINES = 3

# Its horizontal rules, and its vertical ones.
_Mesh = tuple[list[Rule], list[Rule]]


def ruled_tables(sheet: Sheet) -> tuple[list[Fragment], Sheet]:
    """The tables, and the sheet without their text."""
    tables = []
    meshes = (inner for mesh in _meshes(sheet.horizontals, sheet.verticals) for inner in _unframed(mesh, sheet.runs))
    for horizontals, verticals in meshes:
        xs, ys = _lines_across(verticals, horizontals), _lines_across(horizontals, verticals)
        if len(xs) <= 2 or len(ys) < 2 or len(xs) * len(ys) > _MOST_POSITIONS:
            continue
        slots, grid = _slots(xs, ys, _walls(horizontals, ys, xs), _walls(verticals, xs, ys), sheet.page)
        contents = _contents([*sheet.runs, *sheet.sideways], xs, ys, grid)
        for slot, runs in contents.items():
            slot.lines = list(map(joined, lines_of(runs)))
        for part in filter(_is_table, _between_prose(slots, xs)):
            tables.append(Fragment(ys[part[0].row], ys[max(slot.end_row for slot in part)], part, is_ruled=True))
            sheet = _without(sheet, {id(run) for slot in part for run in contents.get(slot, ())})
    return tables, sheet


def _without(sheet: Sheet, taken: set[int]) -> Sheet:
    runs, sideways = ([run for run in runs if id(run) not in taken] for runs in (sheet.runs, sheet.sideways))
    return sheet._replace(runs=runs, sideways=sideways)


def _between_prose(slots: list[Slot], xs: list[float]) -> Iterator[list[Slot]]:
    """Paragraphs that fill a row are a frame's text, above, between or below the tables in it."""

    def is_prose(slot: Slot) -> bool:
        return slot.borders == (xs[0], xs[-1]) and sum(is_punctuated(line.text) for line in slot.lines) >= _PROSE_LINES

    return (list(part) for prose, part in groupby(slots, key=is_prose) if not prose)


def _is_table(slots: Sequence[Slot]) -> bool:
    """Not a frame around prose, nor a chart, nor a few rules in a table whose rows and columns mostly have none."""
    filled = [slot for slot in slots if slot.lines]
    if not filled or len(edges_of(slots)) <= 2:
        return False
    if len({slot.left for slot in filled}) == 1 and any(slot.end_row - slot.row > 1 for slot in slots):
        return False
    words = ([word for line in slot.lines for word in line.text.split()] for slot in filled)
    amounts = [sum(map(is_amount, cell)) for cell in words if all(map(is_value, cell))]
    crowded = [count for count in amounts if count > 1]
    return sum(crowded) < max(_FEWEST_CROWDED, sum(amounts) / 2)


def _meshes(horizontals: list[Rule], verticals: list[Rule]) -> Iterator[_Mesh]:
    """Each set of rules that hang together. Smaller ones first, since a frame may stand around them."""
    if not (horizontals and verticals):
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


def _unframed(mesh: _Mesh, runs: Sequence[Run]) -> Iterator[_Mesh]:
    """A table in a frame touches it where a page ends. The frame's sides meet no rows, and have no cells along them."""
    horizontals, verticals = mesh

    def is_frame(side: Rule, inner: Rule) -> bool:
        meeting = sum(rule.start - _TOLERANCE <= side.position <= rule.end + _TOLERANCE for rule in horizontals)
        left, right = sorted((side.position, inner.position))
        # An empty cell that is merged down a whole page is wider than a frame's padding, and no higher than the table.
        encloses = right - left < _FRAME_PADDING or (side.end - side.start) - (inner.end - inner.start) > _FRAME_PADDING
        beside = (left < run.centre < right and inner.start < run.middle < inner.end for run in runs)
        return meeting <= 2 < len(horizontals) and encloses and not any(beside)

    if len(verticals) > 3:
        kept = verticals[is_frame(*verticals[:2]) : len(verticals) - is_frame(verticals[-1], verticals[-2])]
        if len(kept) < len(verticals):
            left, right = kept[0].position, kept[-1].position
            yield from _meshes([Rule(y, max(start, left), min(end, right)) for y, start, end in horizontals], kept)
            return
    yield mesh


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
) -> tuple[list[Slot], dict[tuple[int, int], Slot]]:
    """The cells, and the cell at each row and column. A cell reaches right and down to the next walls."""
    rows, columns = len(ys) - 1, len(xs) - 1
    slots: list[Slot] = []
    grid: dict[tuple[int, int], Slot] = {}
    for row, column in product(range(rows), range(columns)):
        if (row, column) in grid:
            continue
        right, below = column + 1, row + 1
        while right < columns and (row, right) not in grid and not left_of[right][row]:
            right += 1
        while below < rows and not any(above[below][column:right]):
            if any(left_of[inner][below] for inner in range(column + 1, right)):
                break
            below += 1
        slots.append(Slot(row, below, xs[column], xs[right], page))
        grid |= dict.fromkeys(product(range(row, below), range(column, right)), slots[-1])
    return slots, grid


def _contents(
    runs: list[Run], xs: list[float], ys: list[float], grid: dict[tuple[int, int], Slot]
) -> dict[Slot, list[Run]]:
    """The runs whose centres each cell holds."""
    contents = defaultdict(list)
    for run in runs:
        if ys[0] < run.middle < ys[-1] and xs[0] < (centre := run.centre) < xs[-1]:
            contents[grid[bisect(ys, run.middle) - 1, bisect(xs, centre) - 1]].append(run)
    return contents
