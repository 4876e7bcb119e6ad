"""Joins the fragments of a table across pages."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..document import Cell, Table
from .fragments import Fragment, Slot
from .geometry import distinct
from .wording import is_figure

# In points.
_SAME_EDGE = 3.0
_MOST_HEADER_ROWS = 5
_LONG_CELL_LINES = 4


class GrowingTable:
    """A table that the next page may go on with. Its columns are settled only when it is finished."""

    def __init__(self, first: Fragment) -> None:
        self.is_ruled, self.page = first.is_ruled, first.page
        self._last = first
        self._header = _row_texts(first.slots)
        self._rows = _row_count(first.slots)
        self._parts = [(first.slots, _from_left(first.edges))]
        self._bottom = [slot for slot in first.slots if slot.end_row == self._rows]
        self._x = {id(slot): _stretch(slot, self._parts[0][1]) for slot in first.slots}

    def extend(self, fragment: Fragment) -> bool:
        """Adds the fragment, if it is more of this table."""
        repeated = self._repeated_rows(fragment)
        edges = self._edges_for(fragment, repeated)
        if edges is None:
            return False
        slots = [slot for slot in fragment.slots if slot.row >= repeated]
        self._x |= {id(slot): _stretch(slot, edges) for slot in slots}
        for slot in slots:
            slot.row += self._rows - repeated
        if slots:
            everything = self._bottom + slots
            slots = self._mended(slots)
            self._parts.append((slots, edges))
            self._rows = _row_count([*self._bottom, *slots])
            kept = {id(slot) for slot in self._bottom + slots}
            self._bottom = [slot for slot in everything if id(slot) in kept and slot.end_row == self._rows]
            self._bottom.sort(key=lambda slot: self._x[id(slot)])
        self._last = fragment
        return True

    def finished(self) -> Table:
        slots = [slot for part, _ in self._parts for slot in part]
        if len(self._parts) == 1:
            cells = [Cell(s.text, s.row, s.column, s.row_span, s.column_span, s.page) for s in slots]
            return Table(tuple(cells), page=self.page)
        edges = distinct({x for slot in slots for x in self._x[id(slot)]}, 0)
        cells = []
        for slot in slots:
            start, end = (bisect(edges, x) - 1 for x in self._x[id(slot)])
            cells.append(Cell(slot.text, slot.row, start, slot.row_span, end - start, slot.page))
        return Table(tuple(cells), page=self.page)

    def _repeated_rows(self, fragment: Fragment) -> int:
        count = 0
        for own, other in zip(self._header, _row_texts(fragment.slots), strict=False):
            if own != other or any(map(is_figure, own)):
                break
            count += 1
        while any(slot.row < count < slot.end_row for slot in fragment.slots):
            count -= 1
        return count

    def _edges_for(self, fragment: Fragment, repeated: int) -> list[float] | None:
        """Where its columns' borders lie among this table's. None if it is another table."""
        known, own = self._parts[-1][1], _from_left(fragment.edges)
        if fragment.is_ruled != self.is_ruled:
            return None
        if repeated and len(own) == len(known):
            return known
        first_row = [slot for slot in fragment.slots if slot.row == repeated]
        if not self.is_ruled:
            is_header = _has_figures(self._bottom) and not _has_figures(first_row) and _has_figures(fragment.slots)
            is_header = is_header and sum(bool(slot.lines) for slot in first_row[1:]) > 0
            return known if len(own) == len(known) and not is_header else None
        if abs(own[-1] - known[-1]) > _SAME_EDGE:
            return known if len(own) == len(known) and _has_figures(first_row) else None
        seen = sorted({x for _, edges in (self._parts[0], self._parts[-1]) for x in edges})
        snapped = [_snapped(x, seen) for x in own]
        snapped[-1] = known[-1]
        if any(left >= right for left, right in pairwise(snapped)):
            return None
        if set(snapped) <= set(seen):
            return snapped
        if len(own) == len(known) and len(first_row) == len(self._bottom) and _has_figures(first_row):
            return known
        is_form = set(known) <= set(snapped) or min(len(first_row), len(self._bottom)) <= 2
        return snapped if is_form or _has_figures(first_row) else None

    def _mended(self, slots: list[Slot]) -> list[Slot]:
        """Without those that are the rest of a cell on the page before."""
        first_row = [slot for slot in slots if slot.row == self._rows]
        if [self._x[id(slot)] for slot in first_row] != [self._x[id(slot)] for slot in self._bottom]:
            return slots
        pairs = list(zip(self._bottom, first_row, strict=True))
        nearby = self._parts[-1][0] + slots
        if _is_cut_row(pairs, nearby):
            for slot in slots:
                slot.row -= 1
        else:
            pairs = _merged_down(pairs, nearby) if self.is_ruled else []
        for upper, lower in pairs:
            upper.page = upper.page if upper.lines else lower.page
            upper.lines += lower.lines
            upper.row_span = lower.end_row - upper.row
        absorbed = {id(lower) for _, lower in pairs}
        return [slot for slot in slots if id(slot) not in absorbed]


def _from_left(edges: list[float]) -> list[float]:
    """Left and right pages may have unlike margins."""
    return [x - edges[0] for x in edges]


def _stretch(slot: Slot, edges: list[float]) -> tuple[float, float]:
    return edges[slot.column], edges[slot.end_column]


def _snapped(x: float, edges: list[float]) -> float:
    nearest = min(edges, key=lambda edge: abs(edge - x))
    return nearest if abs(nearest - x) <= _SAME_EDGE else x


def _row_count(slots: Sequence[Slot]) -> int:
    return max(slot.end_row for slot in slots)


def _row_texts(slots: Sequence[Slot]) -> list[list[str]]:
    """Of the rows that could be a header."""
    rows: list[list[str]] = [[] for _ in range(min(_row_count(slots), _MOST_HEADER_ROWS))]
    for slot in slots:
        if slot.row < len(rows) and slot.lines:
            rows[slot.row].append("".join(slot.text.split()))
    return rows


def _has_figures(slots: Sequence[Slot]) -> bool:
    return any(is_figure(slot.text) for slot in slots)


def _is_cut_row(pairs: list[tuple[Slot, Slot]], nearby: list[Slot]) -> bool:
    """Plain if some cells end on the first page, and each of the others was cut off where it had filled its room."""
    going_on = [(upper, lower) for upper, lower in pairs if lower.lines]
    ended = [upper for upper, lower in pairs if upper.lines and not lower.lines]
    if not ended:
        return False
    tallest = max((len(upper.lines) for upper, _ in pairs if upper.row_span == 1), default=0)
    for upper, lower in going_on:
        if not upper.lines:
            return False
        is_long = len(upper.lines) + len(lower.lines) >= _LONG_CELL_LINES
        if not (upper.wraps(upper.lines[-1], lower.lines[0]) or (is_long and len(going_on) == 1)):
            return False
        if len(upper.lines) < tallest - 1:
            return False
    return len(going_on) <= len(ended) or tallest > 1


def _merged_down(pairs: list[tuple[Slot, Slot]], nearby: list[Slot]) -> list[tuple[Slot, Slot]]:
    """The leading cells that are empty on one side of the break, in columns that have no other empty cell."""
    empty = Counter(slot.column for slot in nearby if not slot.lines)
    merged = []
    for upper, lower in pairs[:-1]:
        if upper.lines and lower.lines:
            break
        if empty[lower.column] > 2:
            break
        merged.append((upper, lower))
    return merged
