"""Gathers the lines of a table without vertical rules into a header's tiers and into rows."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from ..cleaning import HAN
from .alignment import Column, Placed, columns_of, placed, spread
from .fragments import Fragment, Slot, with_empty_slots
from .geometry import Rule, Run, Sheet, overlap
from .phrases import gap_between, joined, lines_of
from .wording import begins_item, first_word_width, is_amount, is_value

# In ems.
WRAP_GAP = 0.8
_HEADER_WRAP_GAP = 1.3
_RAGGED = 0.6
_SHORTEST_WRAPPED = 3.5
_HANGING_INDENT = 0.4
# A gap this much less than that between rows is a line break within a cell.
_TIGHTER = 0.15
# Of the table's width.
_LONG_RULE = 0.5
# Of the lines.
_MOST_MISALIGNED = 0.4
_LONGEST_UNIT = 3
_MOST_HEADER_LINES = 8
_FEWEST_RULED_ROWS = 3

_Line = list[Placed]


@dataclass
class _Stack:
    """The phrases of one cell."""

    row: int
    end_row: int
    columns: range
    runs: list[Run]


def aligned_table(lines: Sequence[list[Run]], sheet: Sheet) -> Fragment | None:
    """None if the phrases do not stand in columns after all."""
    top, bottom = lines[0][0].top, lines[-1][0].bottom
    left, right = min(line[0].left for line in lines), max(line[-1].right for line in lines)
    rules = [rule for rule in sheet.horizontals if top < rule.position < bottom]
    dividers = long_rules(rules, left, right)
    lines = [[cell for run in line for cell in _amount_and_words(run)] for line in lines]
    split = _header_length(lines, dividers)
    header = [[word for run in line for word in _words(run)] for line in lines[:split]]
    body = lines[split:]
    columns = columns_of(header, body)
    placed_body = [placed(line, columns) for line in body]
    if sum(any(a.meets(b) for a, b in pairwise(line)) for line in placed_body) > _MOST_MISALIGNED * len(body):
        return None
    stacks = _header([placed(line, columns) for line in header], columns, rules)
    first_row = max((stack.end_row for stack in stacks), default=0)
    rows = _Rows(placed_body, columns).parted_by(dividers)
    stacks += (stack for number, row in enumerate(rows, first_row) for stack in _stacks(row, number))

    edges = [left, *((before.right + after.left) / 2 for before, after in pairwise(columns)), right]
    slots = [
        Slot(
            stack.row,
            stack.end_row,
            edges[stack.columns.start],
            edges[stack.columns.stop],
            sheet.page,
            list(map(joined, lines_of(stack.runs))),
            is_ruled=False,
        )
        for stack in stacks
    ]
    return Fragment(top, bottom, with_empty_slots(slots, edges), is_ruled=False)


def long_rules(rules: Sequence[Rule], left: float, right: float) -> list[float]:
    """The y of those that cross most of a table, even if in a piece for each column."""
    lengths: defaultdict[float, float] = defaultdict(float)
    for rule in rules:
        lengths[rule.position] += max(overlap(rule.start, rule.end, left, right), 0)
    return [position for position, length in lengths.items() if length > _LONG_RULE * (right - left)]


def _header_length(lines: Sequence[list[Run]], dividers: list[float]) -> int:
    """The header ends before the first figures: at a rule, or else with its last line of several phrases."""
    opening = lines[: _MOST_HEADER_LINES + 1]
    figures = next((n for n, line in enumerate(opening) if any(is_value(run.text) for run in line)), None)
    bands = [bisect(dividers, line[0].middle) for line in (opening if figures is None else opening[: figures + 1])]
    ruled = [n for n in range(1, len(bands)) if bands[n] != bands[n - 1] and any(len(line) > 1 for line in lines[:n])]
    if figures is None:
        return min(ruled, default=0)
    length = figures
    while length and (gap_between(lines[length - 1][0], lines[length][0]) < 0 or len(lines[length - 1]) == 1):
        length -= 1
    if not ruled:
        return length
    # A lower tier may stand under the rule. It leaves the first column free, and does not run into the first row.
    is_tier = all(line[0].left > lines[figures][0].right for line in lines[ruled[0] : length])
    is_apart = length in ruled or gap_between(lines[length - 1][0], lines[length][0]) > WRAP_GAP
    return max(length, ruled[0]) if is_tier and is_apart else ruled[0]


def _words(title: Run) -> Sequence[Run]:
    """The titles of narrow columns may stand so close that they seemed one phrase."""
    are_words = title.parts and all(len(HAN.findall(part.text)) == len(part.text) > 1 for part in title.parts)
    return title.parts if are_words else [title]


def _amount_and_words(run: Run) -> Sequence[Run]:
    """Amounts that are flush right nearly touch the words that are flush left in the next column."""
    is_two = len(run.parts) == 2 and is_amount(run.parts[0].text) and len(run.parts[1].text) > _LONGEST_UNIT
    return run.parts if is_two else [run]


def _header(lines: list[_Line], columns: list[Column], rules: list[Rule]) -> list[_Stack]:
    """Phrases over the same columns are one cell. One over several is a tier above theirs."""
    stacks: list[_Stack] = []
    lowest: dict[int, _Stack] = {}
    for line in lines:
        for title in line:
            wide = spread(title, columns, rules)
            run, covered = title if any(wide.meets(other) for other in line if other is not title) else wide
            above = [lowest[column] for column in covered if column in lowest]
            if above and all(stack.columns == covered and _stacks_on(stack.runs[-1], run, rules) for stack in above):
                above[0].runs.append(run)
                continue
            row = max((stack.end_row for stack in above), default=0)
            stacks.append(_Stack(row, row + 1, covered, [run]))
            lowest |= dict.fromkeys(covered, stacks[-1])
    tiers = max((stack.end_row for stack in stacks), default=0)
    for stack in stacks:
        if all(lowest[column] is stack for column in stack.columns):
            stack.end_row = tiers
    return stacks


def _stacks_on(upper: Run, lower: Run, rules: list[Rule]) -> bool:
    return gap_between(upper, lower) <= _HEADER_WRAP_GAP and not any(
        upper.middle < rule.position < lower.middle and rule.start < upper.centre < rule.end for rule in rules
    )


def _stacks(row: _Line, number: int) -> Iterator[_Stack]:
    stack = None
    for run, columns in sorted(row, key=lambda cell: cell.columns.start):
        if stack and columns.start < stack.columns.stop:
            stack.columns = range(stack.columns.start, max(stack.columns.stop, columns.stop))
            stack.runs.append(run)
        else:
            yield (stack := _Stack(number, number + 1, columns, [run]))


class _Rows:
    """Decides for each line of a table's body whether it begins a row, or is the rest of wrapped cells."""

    def __init__(self, lines: list[_Line], columns: list[Column]) -> None:
        self._lines, self._columns = lines, columns
        # Two lines with figures in one column are certainly two rows.
        gaps = [_gap(upper, lower) for upper, lower in pairwise(lines) if _figures(upper) & _figures(lower)]
        self._row_gap = min(gaps, default=0)
        self._figures_stand_last = self._labels_end_at_figures()

    def parted_by(self, dividers: list[float]) -> list[_Line]:
        bands = [list(band) for _, band in groupby(self._lines, key=lambda line: bisect(dividers, line[0].run.middle))]
        single = [not _has_stacked_figures(band) for band in bands]
        rules_part_rows = len(bands) >= _FEWEST_RULED_ROWS and sum(single) >= len(bands) - 1
        rows: list[_Line] = []
        for band, is_single in zip(bands, single, strict=True):
            rows.append(list(band[0]))
            for previous, line in pairwise(band):
                if not ((rules_part_rows and is_single) or self._wraps(rows[-1], previous, line)):
                    rows.append([])
                rows[-1] += line
        return rows

    def _labels_end_at_figures(self) -> bool:
        """Whether figures stand beside the last line of a wrapped label, as accountants set them, or the first."""
        votes = 0
        for upper, lower in pairwise(self._lines):
            if upper[0].columns == lower[0].columns and self._is_full(upper[0], lower[0].run):
                hangs = lower[0].run.left - upper[0].run.left > _HANGING_INDENT * lower[0].run.size
                ends_there = (hangs or not self._is_full(lower[0], lower[0].run)) and _gap(upper, lower) >= 0
                votes += ends_there * (bool(_figures(lower)) - bool(_figures(upper)))
        return votes > 0

    def _wraps(self, row: _Line, previous: _Line, line: _Line) -> bool:
        latest = list({cell.columns: cell for cell in row}.values())
        shared = [(above, cell) for cell in line for above in latest if above.meets(cell)]
        if any(a.columns != b.columns or is_value(a.run.text) or is_value(b.run.text) for a, b in shared):
            return False
        gap = _gap(previous, line)
        if gap < 0:
            return True  # Cells of one line are centred beside those of two.
        if not shared:
            return gap <= WRAP_GAP and line[0].columns.start > 0 and not (_figures(row) and _figures(line))
        if any(gap_between(a.run, b.run) > WRAP_GAP or a.run.is_bold != b.run.is_bold for a, b in shared):
            return False
        is_remainder = line[0].columns.start > 0 and 2 * len(line) <= len(latest) and not _figures(line)
        if is_remainder or gap < self._row_gap - _TIGHTER or all(_is_bracketed(a.run, b.run) for a, b in shared):
            return True
        if line[0].columns.start == 0 and _figures(row) and self._figures_stand_last:
            return False
        if len(shared) == len(latest) == len(line) > 1 and len(line) >= len(self._columns) - 1:
            return False
        return all(self._is_full(above, cell.run) for above, cell in shared)

    def _is_full(self, cell: Placed, following: Run) -> bool:
        run, column = cell.run, self._columns[cell.columns[-1]]
        room = column.right - column.left - run.width - max(min(run.left, following.left) - column.left, 0)
        is_long = run.width >= _SHORTEST_WRAPPED * run.size and not run.text.endswith(("：", ":"))
        return is_long and room < first_word_width(following) + _RAGGED * run.size


def _gap(upper: _Line, lower: _Line) -> float:
    return gap_between(upper[0].run, lower[0].run)


def _is_bracketed(upper: Run, lower: Run) -> bool:
    """A bracket is still open, or a remark in brackets follows."""
    is_open = sum(map(upper.text.count, "(（")) > sum(map(upper.text.count, ")）"))
    return is_open or (lower.text.startswith(("(", "（")) and not begins_item(lower.text))


def _figures(cells: _Line) -> set[int]:
    """The columns that hold one."""
    return {cell.columns.start for cell in cells if is_value(cell.run.text)}


def _has_stacked_figures(band: list[_Line]) -> bool:
    columns = [column for line in band for column in _figures(line)]
    return len(columns) > len(set(columns))
