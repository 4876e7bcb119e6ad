"""A table's header, and which of its columns is which."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ...documents.document import Cell
from ...documents.figures import is_figure
from ...text.folding import fold
from ...text.names import is_full_name, tidy
from .cell_values import PARTY
from .declaration import Part, Words
from .lines import Line

_MOST_TIERS = 4
_LONGEST_LABEL = 40
# Columns about an earlier time.
_EARLIER = ("期初", "年初", "上期", "上年")
_THIS_YEAR = "本年"
# With these a label names two columns, and is the first.
_IDLE_WORDS = re.compile("直接[和及或与]间接|[/及和]表决权(?:比例)?")
_DATE = re.compile(r"20\d\d[./-]\d\d?[./-]\d\d?")


@dataclass(frozen=True)
class Slot:
    """A column under all its tiers. It covers the columns of the table's grid from `start` up to `end`."""

    label: str
    start: int
    end: int


@dataclass(frozen=True)
class Header:
    """`places` has the slot of each of the part's columns that was found."""

    slots: Sequence[Slot]
    places: dict[str, int]
    height: int

    def cells_of(self, row: Line) -> list[list[Cell]]:
        """The row's cells under each slot."""
        if len(row.cells) == len(self.slots):  # The rules of a page may stand a little to the side of the last page's.
            return [[cell] for cell in row.cells]
        found: list[list[Cell]] = [[] for _ in self.slots]
        for cell in row.cells:
            shares = [min(cell.column + cell.column_span, s.end) - max(cell.column, s.start) for s in self.slots]
            if max(shares) > 0:
                found[shares.index(max(shares))].append(cell)
        return found


def header_at(lines: Sequence[Line], index: int, part: Part, year: int | None) -> Header | None:
    """The part's header, if one begins in this row."""
    if not _may_be_a_tier(lines[index]) or lines[index].text:
        return None
    tiers = [lines[index]]
    for line in lines[index + 1 : index + _MOST_TIERS]:
        if not _is_lower_tier(line, tiers[-1]):
            break
        tiers.append(line)
    slots = _slots(tiers)
    places = places_of([slot.label for slot in slots], part, year)
    has_two_parties = sum(column.kind is PARTY for column in part.columns.values()) > 1
    if part.name_key not in places and lines[index].row == 0 and not has_two_parties:
        slots, places = _with_unlabelled_names(slots, part, year)
    # In a form's row, a value stands after the first label.
    is_a_field = part.is_form and places.get(part.name_key, 0) + 1 not in places.values()
    return Header(slots, places, len(tiers)) if part.is_met_by(places) and not is_a_field else None


def is_a_header(line: Line) -> bool:
    """Of any table that lists names."""
    return any(label.endswith(("名称", "姓名", "全称）")) for label in line.first_labels) and _may_be_a_tier(line)


def places_of(labels: Sequence[str], part: Part, year: int | None) -> dict[str, int]:
    """Each column is at the first label that has its best word."""
    earlier = (*_EARLIER, *([str(year - 1)] if year else []))
    folded = [_IDLE_WORDS.sub("", fold(label)).replace(str(year), _THIS_YEAR) for label in labels]
    current = {place: label for place, label in enumerate(folded) if not any(word in label for word in earlier)}
    names = _best(current, part.columns[part.name_key].header)
    others = {place: label for place, label in current.items() if place != names}
    found = {key: _best(others, column.header) for key, column in part.columns.items()} | {part.name_key: names}
    return {key: place for key, place in found.items() if place is not None}


def _best(labels: dict[int, str], words: Words) -> int | None:
    ranked = [(rank, place) for place, label in labels.items() if (rank := words.rank(label)) is not None]
    return min(ranked)[1] if ranked else None


def _may_be_a_tier(line: Line) -> bool:
    texts = [cell.text for cell in line.cells]
    return bool(texts) and not any(
        len(text) > _LONGEST_LABEL
        or (is_figure(text) and not _DATE.fullmatch(text))
        or (text.endswith("公司") and is_full_name(text))
        for text in texts
    )


def _is_lower_tier(line: Line, above: Line) -> bool:
    if not _may_be_a_tier(line):
        return False
    if line.block is not above.block:  # A page's end may have cut the header.
        return not line.cells[0].text and len(line.cells) == len(above.cells)
    # Markdown has no merged cells, and leaves empty what they would cover.
    is_divided = {"直接", "间接"} <= {fold(cell.text) for cell in line.cells}
    return any(cell.row < line.row for cell in line.cells) or not line.cells[0].text or is_divided


def _slots(tiers: Sequence[Line]) -> list[Slot]:
    stacks: list[tuple[list[str], int, int]] = []
    last = None
    for column in range(max(cell.column + cell.column_span for cell in tiers[0].cells)):
        cells = [cell for tier in tiers for cell in tier.cells if 0 <= column - cell.column < cell.column_span]
        if cells == last:
            stacks[-1] = (stacks[-1][0], stacks[-1][1], column + 1)
        else:
            stacks.append(([cell.text for cell in cells], column, column + 1))
        last = cells
    for before, (texts, *_) in pairwise(stacks):  # Markdown leaves empty what a label above would span.
        if len(texts) > 1 and len(before[0]) > 1 and not texts[0] and texts[-1] and before[0][-1]:
            texts[0] = before[0][0]
    return [Slot(tidy(" ".join(dict.fromkeys(texts))), start, end) for texts, start, end in stacks]


def _with_unlabelled_names(slots: list[Slot], part: Part, year: int | None) -> tuple[list[Slot], dict[str, int]]:
    """Accountants leave the column of names without a label, and a converter then drops its empty cell."""
    labels = [slot.label for slot in slots]
    if labels[0] and not labels[-1] and 0 in places_of(labels, part, year).values():
        labels = ["", *labels[:-1]]
        slots = [replace(slot, label=label) for slot, label in zip(slots, labels, strict=True)]
    return slots, places_of(labels, part, year) | ({} if labels[0] else {part.name_key: 0})
