"""Finds the tables that have no vertical rules, as stretches of lines whose phrases stand in columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..headings import heading_level
from ..prose_marks import is_contents_entry
from ..wrapping import is_ended
from .alignment import MOST_COLUMNS
from .fragments import Fragment
from .geometry import Rule, Run, Sheet, overlap
from .phrases import gap_between, joined
from .roles import role_of_line
from .unruled_cells import WRAP_GAP, aligned_table, long_rules
from .wording import is_amount, is_marker, is_punctuated, is_value

# In ems.
_WIDEST_ROW_GAP = 3.2
_WIDEST_HANGING_INDENT = 4.5
_WIDEST_GAP_IN_PROSE = 1.3
_SLACK = 0.5
_MOST_LINES_BETWEEN = 8

_LABELLED = re.compile(r"\D+[:：].")

Phrases = list[Run]


def with_unruled_tables(lines: Sequence[Phrases], sheet: Sheet) -> Iterator[Run | Fragment]:
    """Each line as one run, but for those that make up a table."""
    lines = [_with_marker_attached(line) for line in lines]
    done = index = 0
    while index < len(lines):
        if not _is_row(lines[index]):
            index += 1
            continue
        start, end = _extent(lines, index, done, sheet.horizontals)
        yield from map(joined, lines[done:start])
        if table := aligned_table(lines[start:end], sheet):
            yield table
        else:
            yield from (aligned_table([line], sheet) or joined(line) for line in lines[start:end])
        done = index = end
    yield from map(joined, lines[done:])


def _with_marker_attached(line: Phrases) -> Phrases:
    """An item's number, hanging before its text, is no column. A row's number, with several cells after it, is."""
    if len(line) < 2 or not is_marker(line[0].text) or is_value(line[1].text):
        return line
    if line[1].left - line[0].right > _WIDEST_HANGING_INDENT * line[1].size or (
        len(line) > 2 and line[0].text.isdigit()
    ):
        return line
    return [joined(line[:2]), *line[2:]]


def _is_row(line: Phrases) -> bool:
    if not 2 <= len(line) <= MOST_COLUMNS or is_contents_entry(line[-1].text):
        return False
    if role_of_line(joined(line[:2])) or all(_LABELLED.match(phrase.text) for phrase in line):
        return False
    # A line of prose may have a wide gap in it, after a mark or before a word that it could not break.
    is_close = all(right.left - left.right < _WIDEST_GAP_IN_PROSE * left.size for left, right in pairwise(line))
    return not (is_close and is_punctuated(joined(line).text) and not is_value(line[-1].text))


def _extent(lines: Sequence[Phrases], first: int, earliest: int, rules: list[Rule]) -> tuple[int, int]:
    """Where the table with this first row begins and ends. Wrapped cells and titles make lines of one phrase."""
    widest, last = lines[first], first
    for index in range(first + 1, len(lines)):
        line = lines[index]
        if gap_between(lines[index - 1][0], line[0]) > _WIDEST_ROW_GAP or index - last > _MOST_LINES_BETWEEN:
            break
        if _is_row(line):
            widest, last = max(widest, line, key=len), index
        elif _interrupts(joined(line), widest, lines[index - 1 : index + 2]):
            break
    start, end = first, last + 1
    while start > earliest and _hangs_on(lines[start - 1], lines[start], widest, rules):
        start -= 1
    if start == 1 and not earliest and _is_left_over(joined(lines[0]), lines[1]):
        start = 0
    while end < len(lines) and not _is_row(lines[end]) and _hangs_on(lines[end], lines[end - 1], widest, rules):
        end += 1
    return start, end


def _columns_under(run: Run, row: Phrases) -> list[int]:
    return [n for n, cell in enumerate(row) if overlap(run.left, run.right, cell.left, cell.right) > _SLACK * run.size]


def _interrupts(run: Run, row: Phrases, around: Sequence[Phrases]) -> bool:
    """Whether a line between rows is prose or a heading, and so parts two tables."""
    if role_of_line(run):
        return True
    columns = _columns_under(run, row)
    at_left = run.left < row[0].right
    if at_left and len(columns) > 1 and (is_punctuated(run.text) or run.right > row[-1].left):
        return True
    if not at_left or min(gap_between(line[0], run) for line in around[::2]) < 0:
        return False
    # A statement numbers its sections as headings are, but then figures follow.
    figures_follow = any(is_value(phrase.text) for phrase in around[-1][1:])
    is_title = heading_level(run.text) is not None or is_ended(run.text) or run.size > 1.1 * row[0].size
    return is_title and not figures_follow and (len(around[-1]) > 1 or not run.text.endswith(("：", ":")))


def _hangs_on(line: Phrases, neighbour: Phrases, row: Phrases, rules: list[Rule]) -> bool:
    """Whether a line above the first row or below the last is the rest of a cell, or a title over some columns."""
    run, gap = joined(line), gap_between(line[0], neighbour[0])
    upper, lower = sorted((run.middle, neighbour[0].middle))
    between = [rule for rule in rules if upper < rule.position < lower]
    is_over_figures = run.middle == upper and run.left > row[0].right + run.size and not is_punctuated(run.text)
    if gap > WRAP_GAP + is_over_figures or (long_rules(between, row[0].left, row[-1].right) and not is_over_figures):
        return False
    if gap < 0:
        return True
    if role_of_line(run) or "：" in run.text or abs(run.size - neighbour[0].size) > 1:
        return False
    if run.left > row[0].right + run.size:
        return True
    if run.middle == upper:
        return _is_left_over(run, neighbour)
    fills_column = neighbour[0].left < row[0].right and neighbour[0].width >= run.width
    return gap < _SLACK and fills_column and run.right < row[1].left and not heading_level(run.text)


def _is_left_over(run: Run, row: Phrases) -> bool:
    """Above a row of figures: the beginning of its label, or the end of one from the page before."""
    if len(row) < 2 or run.right > row[1].left or not any(is_amount(cell.text) for cell in row):
        return False
    is_title = run.is_bold or heading_level(run.text) or role_of_line(run) or is_punctuated(run.text)
    return not (is_title or is_ended(run.text)) and gap_between(run, row[0]) < _WIDEST_ROW_GAP / 2
