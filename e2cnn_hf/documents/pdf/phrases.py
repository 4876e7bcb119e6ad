"""Gathers runs into phrases, which no wide gap parts, and phrases into lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from .geometry import Run
from .wording import is_figure

# All in ems.
_SAME_LINE = 0.4
_COLUMN_GAP = 0.85
_GAP_BETWEEN_FIGURES = 0.4
_WIDEST_SPACED_WORD = 2.6
_LATIN_SPACE = 0.15
_CHINESE_SPACE = 0.45
_OVERPRINT = 0.2
_SUPERSCRIPT_SIZE = 0.8
_LONE_CHARACTER = re.compile("[㐀-鿿][:：]? ?")
_LEFT, _MIDDLE = attrgetter("left"), attrgetter("middle")


def lines_of(runs: Iterable[Run]) -> list[list[Run]]:
    """From the top down, each from left to right."""
    lines: list[list[Run]] = []
    largest = None
    for run in sorted(runs, key=_MIDDLE):
        if largest and run.middle - largest.middle < _SAME_LINE * max(run.size, largest.size):
            lines[-1].append(run)
            largest = run if run.size > largest.size else largest
        else:
            lines.append([run])
            largest = run
    return [sorted(line, key=_LEFT) for line in lines]


def phrases_of(runs: Iterable[Run]) -> Iterator[Run]:
    for line in lines_of(runs):
        start = 0
        for index in range(1, len(line)):
            if _are_apart(line, index):
                yield joined(line[start:index])
                start = index
        yield joined(line[start:])


def joined(runs: Sequence[Run]) -> Run:
    """A line's runs as one, in the type of the longest. It is bold if all its words are."""
    previous = longest = runs[0]
    texts, right, is_bold = [previous.text], previous.right, previous.is_bold or previous.text.isascii()
    for run in runs[1:]:
        if run.left - previous.left < _OVERPRINT * run.size and run.text.strip() == previous.text.strip():
            continue  # Printed twice, to look bold.
        if not previous.text.endswith(" ") and _needs_space(previous, run):
            texts.append(" ")
        texts.append(run.text)
        right, is_bold = max(right, run.right), is_bold and (run.is_bold or run.text.isascii())
        previous, longest = run, run if run.right - run.left > longest.right - longest.left else longest
    return Run("".join(texts).strip(), runs[0].left, right, longest.middle, longest.size, is_bold and longest.is_bold)


def _needs_space(previous: Run, run: Run) -> bool:
    meeting = previous.text[-1:] + run.text[:1]
    if meeting.isdigit() and run.size < _SUPERSCRIPT_SIZE * previous.size:
        return True  # A note's mark is no further digit.
    return run.left - previous.right > (_LATIN_SPACE if meeting.isascii() else _CHINESE_SPACE) * run.size


def _are_apart(line: Sequence[Run], index: int) -> bool:
    previous, run = line[index - 1], line[index]
    gap = (run.left - previous.right) / max(run.size, previous.size)
    if gap < _GAP_BETWEEN_FIGURES:
        return False
    if gap < _COLUMN_GAP:
        return is_figure(previous.text.strip()) and is_figure(run.text.strip())
    return gap > _WIDEST_SPACED_WORD or not (_stands_alone(line, index - 1) and _stands_alone(line, index))


def _stands_alone(line: Sequence[Run], index: int) -> bool:
    """As each character of 合　计 does, or of a name that is spread to the width of longer ones."""
    run = line[index]
    if not _LONE_CHARACTER.fullmatch(run.text) or run.text[0] in "是否男女无無指":
        return False
    before = run.left - line[index - 1].right if index else run.size
    after = line[index + 1].left - run.right if index + 1 < len(line) else run.size
    return min(before, after) > _GAP_BETWEEN_FIGURES * run.size
