"""Joins the fragments of a table across pages."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from ..document import Cell, Table
from ..wrapping import is_ended
from .fragments import Fragment, Slot, edges_of, with_empty_slots
from .wording import begins_item, is_amount, is_value

# In points.
_SAME_EDGE = 4.5
_MOST_HEADER_ROWS = 5
_LONG_CELL_LINES = 4
# A form's rows are titles and labelled values, with no columns in common.
_FORM_ROW_CELLS = 2

_Pair = tuple[Slot, Slot]
# For each border of a fragment, where the column before it ends in the whole table, and where the next begins.
# The two differ if a column that is empty on this page lies between them.
_Moves = dict[float, tuple[float, float]]


class GrowingTable:
    """A table that the next page may go on with. Its columns are numbered only when it is finished."""

    def __init__(self, first: Fragment) -> None:
        self.is_ruled = first.is_ruled
        self._slots = list(first.slots)
        self._header = _header_rows(first.slots)
        self._first_edges = first.edges
        self._latest = first.slots

    def extend(self, fragment: Fragment) -> bool:
        """Adds the fragment, if it is more of this table."""
        if fragment.is_ruled != self.is_ruled:
            return False
        repeated = self._repeated_rows(fragment)
        slots = [slot for slot in fragment.slots if slot.row >= repeated]
        if not slots:
            return True
        bottom = _last_row(self._latest)
        if self.is_ruled:
            moved = self._ruled_edges(fragment, bottom, has_header=repeated > 0)
        else:
            moved = self._unruled_edges(fragment, has_header=repeated > 0)
        if moved is None:
            return False
        shift = bottom[0].end_row - slots[0].row
        for slot in slots:
            slot.row, slot.end_row = slot.row + shift, slot.end_row + shift
            slot.left, slot.right = moved[slot.left][1], moved[slot.right][0]
        if not self.is_ruled:
            slots = with_empty_slots(slots, self._first_edges)
        slots = _mended(bottom, slots, self._latest)
        self._slots += slots
        self._latest = bottom + slots
        return True

    def finished(self) -> Table:
        """Without the rows and columns at which no cell begins, such as an underline makes."""
        edges = edges_of(self._slots)
        # One page's part may be narrower than another's.
        slots = with_empty_slots(self._slots, edges) if self._slots[0].page != self._slots[-1].page else self._slots
        columns = {x: number for number, x in enumerate(edges)}
        used = sorted({row for slot in slots for row in (slot.row, slot.end_row)})
        rows = {row: number for number, row in enumerate(used)}
        cells = tuple(
            Cell(
                slot.text,
                rows[slot.row],
                columns[slot.left],
                row_span=rows[slot.end_row] - rows[slot.row],
                column_span=columns[slot.right] - columns[slot.left],
                page=slot.page,
            )
            for slot in slots
        )
        return Table(cells, page=min(slot.page for slot in self._slots))

    def _repeated_rows(self, fragment: Fragment) -> int:
        count = 0
        for own, other in zip(self._header, _header_rows(fragment.slots), strict=False):
            if own != other or any(map(is_value, own)):
                break
            count += 1
        while any(slot.row < count < slot.end_row for slot in fragment.slots):
            count -= 1
        return count

    def _ruled_edges(self, fragment: Fragment, bottom: list[Slot], *, has_header: bool) -> _Moves | None:
        """Where each of its borders lies in this table. None if it is another table."""
        known, own = edges_of(self._latest), fragment.edges
        first_row = _first_row(fragment.slots)
        # Left and right pages may have unlike margins.
        moved = _snapped({x: x - own[0] + known[0] for x in own}, [edges_of(bottom), known, self._first_edges])
        above, below = set(edges_of(bottom)), {moved[x] for x in edges_of(first_row)}
        if not (above <= below or below <= above):
            is_body = has_header or _has_figures(first_row)
            is_form = min(len(first_row), len(bottom)) <= _FORM_ROW_CELLS
            if len(own) == len(known) and (has_header or (is_body and len(first_row) == len(bottom))):
                moved = dict(zip(own, known, strict=True))
            elif moved[own[-1]] != known[-1] or not (is_form or is_body):
                return None
        elif has_header and len(own) == len(known):
            moved = dict(zip(own, known, strict=True))
        return {x: (new, new) for x, new in moved.items()}

    def _unruled_edges(self, fragment: Fragment, *, has_header: bool) -> _Moves | None:
        """Its columns are matched by their count, or else by where their text stands."""
        known, own = self._first_edges, fragment.edges
        first_row = _first_row(fragment.slots)
        is_titled = any(slot.lines for slot in first_row[1:]) and not _has_figures(first_row)
        if is_titled and not has_header and _has_figures(self._latest) and _has_figures(fragment.slots):
            return None
        columns: Sequence[int] = range(len(own) - 1)
        if len(own) != len(known):
            centres = {slot.borders: slot.lines[0].centre for slot in fragment.slots if slot.lines}
            columns = [bisect(known[1:-1], centres.get(pair, sum(pair) / 2)) for pair in pairwise(own)]
            if len(set(columns)) < len(columns):
                return None
        ends, starts = [known[0], *(known[n + 1] for n in columns)], [*(known[n] for n in columns), known[-1]]
        return dict(zip(own, zip(ends, starts, strict=True), strict=True))


def _snapped(places: dict[float, float], known: Sequence[list[float]]) -> dict[float, float]:
    """Moves each place to a known edge near it, of the first list that has one. They stay apart and in order."""
    snapped: dict[float, float] = {}
    last = -math.inf
    for border, x in places.items():
        near = ([edge for edge in edges if abs(edge - x) <= _SAME_EDGE and edge > last] for edges in known)
        candidates = next(filter(None, near), [max(x, math.nextafter(last, math.inf))])
        snapped[border] = last = min(candidates, key=lambda edge: abs(edge - x))
    return snapped


def _first_row(slots: Sequence[Slot]) -> list[Slot]:
    return [slot for slot in slots if slot.row == slots[0].row]


def _last_row(slots: Sequence[Slot]) -> list[Slot]:
    end = max(slot.end_row for slot in slots)
    return sorted((slot for slot in slots if slot.end_row == end), key=lambda slot: slot.left)


def _header_rows(slots: Sequence[Slot]) -> list[list[str]]:
    """The texts of the rows that could be a header."""
    rows: list[list[str]] = [[] for _ in range(min(slots[-1].row + 1, _MOST_HEADER_ROWS))]
    for slot in slots:
        if slot.row < len(rows) and slot.lines:
            rows[slot.row].append("".join(slot.text.split()))
    return rows


def _has_figures(slots: Sequence[Slot]) -> bool:
    return any(len(slot.lines) < _LONG_CELL_LINES and is_value(slot.text) for slot in slots)


def _mended(bottom: list[Slot], slots: list[Slot], earlier: list[Slot]) -> list[Slot]:
    """Without those that are the rest of a cell on the page before, which takes their lines and rows."""
    first_row = _first_row(slots)
    if len(first_row) < len(bottom) or any(a.borders != b.borders for a, b in zip(bottom, first_row, strict=False)):
        return slots
    pairs = list(zip(bottom, first_row, strict=False))
    with_gaps = {slot.borders for slot in {*earlier, *slots} - {*bottom, *first_row} if not slot.lines}
    if _is_cut_row(pairs) and not any(slot.lines for slot in first_row[len(pairs) :]):
        for slot in slots:
            slot.row, slot.end_row = slot.row - 1, slot.end_row - 1
        slots = [slot for slot in slots if slot not in first_row[len(pairs) :]]
    else:
        pairs = list(_merged_down(pairs, with_gaps)) if bottom[0].is_ruled else []
    for upper, lower in pairs:
        upper.page = lower.page if lower.lines and not upper.lines else upper.page
        upper.lines += lower.lines
        upper.end_row = lower.end_row
    absorbed = {lower for _, lower in pairs}
    return [slot for slot in slots if slot not in absorbed]


def _is_cut_row(pairs: list[_Pair]) -> bool:
    """Plain if some cells end on the first page, and each of the others was cut off where it had filled its room."""
    going_on = [(upper, lower) for upper, lower in pairs if lower.lines]
    ended = [upper for upper, lower in pairs if upper.lines and not lower.lines]
    if not ended or not all(_is_cut_cell(upper, lower, is_alone=len(going_on) == 1) for upper, lower in going_on):
        return False
    is_header = all(upper.row <= 1 for upper, _ in pairs) and not _has_figures([upper for upper, _ in pairs])
    cuts_amount = any(
        is_amount(up.text + low.text) and not is_amount(up.text)
        for up, low in going_on
        if len(up.lines) < _LONG_CELL_LINES
    )
    if is_header or cuts_amount or _has_figures(ended):
        return True
    # Under a cell that is merged down, only that cell is empty, and the others are a row of their own.
    return len(going_on) <= len(ended) or bool(pairs[0][1].lines) or all(len(up.lines) > 1 for up, _ in going_on)


def _is_cut_cell(upper: Slot, lower: Slot, *, is_alone: bool) -> bool:
    if not upper.lines or (len(upper.lines) == len(lower.lines) and upper.text == lower.text):
        return False
    last, following = upper.lines[-1], lower.lines[0]
    if is_alone and len(upper.lines) + len(lower.lines) >= _LONG_CELL_LINES and is_ended(last.text):
        return True  # Between two of its paragraphs.
    is_new = begins_item(following.text) or (is_amount(lower.text) and not is_value(last.text))
    is_title = lower.text.endswith("：") and len(lower.lines) == 1
    return upper.is_filled_by(last, following) and not (is_new or is_title)


def _merged_down(pairs: list[_Pair], with_gaps: set[tuple[float, float]]) -> Iterator[_Pair]:
    """The leading cells that are empty on one side of the break, in columns that have no other empty cell."""
    return takewhile(
        lambda pair: not (pair[0].lines and pair[1].lines) and pair[1].borders not in with_gaps, pairs[:-1]
    )
