"""Gathers runs into phrases, which no wide gap parts, and phrases into lines."""

import math
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from ..cleaning import HAN
from .geometry import Run
from .wording import RAISED_DIGITS, is_value

# All in ems.
_SAME_LINE = 0.4
_COLUMN_GAP = 0.85
_NARROW_GAP = 0.4
_WIDEST_SPACED_WORD = 2.6
_LATIN_SPACE = 0.15
_OVERPRINT = 0.2
_SUPERSCRIPT_SIZE = 0.8
_RAISED = str.maketrans("0123456789", RAISED_DIGITS)
_WORDS_OF_ONE_CHARACTER = "是否男女无無指"
# Not by the left edge: the blank half of a bracket may be laid over a narrow letter.
_CENTRE, _MIDDLE = attrgetter("centre"), attrgetter("middle")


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
    return [sorted(line, key=_CENTRE) for line in lines]


def phrases_of(runs: Iterable[Run]) -> Iterator[Run]:
    for line in lines_of(runs):
        parts: list[Run] = []
        start = 0
        for index in range(1, len(line) + 1):
            gap = _gap_before(line, index)
            if gap < _NARROW_GAP:
                continue
            parts.append(joined(line[start:index]))
            start = index
            if index == len(line) or _parts_phrases(gap, line, index):
                yield joined(parts)._replace(parts=tuple(parts)) if len(parts) > 1 else parts[0]
                parts = []


def joined(runs: Sequence[Run]) -> Run:
    """A line's runs as one, in the type of the longest. It is bold if all its Chinese words are."""
    previous = longest = runs[0]
    if len(runs) == 1:
        return previous._replace(text=previous.text.strip()) if previous.text.endswith(" ") else previous
    texts = [previous.text]
    for run in runs[1:]:
        if abs(run.left - previous.left) < _OVERPRINT * run.size and run.text.strip() == previous.text.strip():
            continue  # Printed twice, to look bold.
        if not previous.text.endswith(" ") and _needs_space(previous, run):
            texts.append(" ")
        texts.append(run.text.translate(_RAISED) if _is_raised_number(run, previous) else run.text)
        previous, longest = run, run if run.right - run.left > longest.right - longest.left else longest
    is_bold = longest.is_bold and all(run.is_bold or not HAN.search(run.text) for run in runs)
    right = max(run.right for run in runs)
    return Run("".join(texts).strip(), runs[0].left, right, longest.middle, longest.size, is_bold)


def gap_between(upper: Run, lower: Run) -> float:
    """The white between two lines, in ems. Negative if they overlap."""
    return abs(lower.middle - upper.middle) / max(upper.size, lower.size) - 1


def _is_raised_number(run: Run, previous: Run) -> bool:
    """A note's mark or a power, which would otherwise read as one more digit."""
    return run.size < _SUPERSCRIPT_SIZE * previous.size and run.middle < previous.middle and run.text.strip().isdigit()


def _needs_space(previous: Run, run: Run) -> bool:
    if HAN.fullmatch(previous.text) and HAN.fullmatch(run.text.strip()):
        return False  # Spread to fill a cell.
    is_latin = (previous.text[-1:] + run.text[:1]).isascii()
    return run.left - previous.right > (_LATIN_SPACE if is_latin else _NARROW_GAP) * run.size


def _gap_before(line: Sequence[Run], index: int) -> float:
    """In ems. Endless at the line's ends."""
    if not 0 < index < len(line):
        return math.inf
    previous, run = line[index - 1], line[index]
    return (run.left - previous.right) / max(run.size, previous.size)


def _parts_phrases(gap: float, line: Sequence[Run], index: int) -> bool:
    if gap < _COLUMN_GAP:
        return is_value(line[index - 1].text.strip()) and is_value(line[index].text.strip())
    return gap > _WIDEST_SPACED_WORD or not (_stands_alone(line, index - 1) and _stands_alone(line, index))


def _stands_alone(line: Sequence[Run], index: int) -> bool:
    """As each character of 合　计 does, or of a name that is spread to the width of longer ones."""
    text = line[index].text.rstrip(" :：")
    if not HAN.fullmatch(text) or text in _WORDS_OF_ONE_CHARACTER:
        return False
    return min(_gap_before(line, index), _gap_before(line, index + 1)) >= _NARROW_GAP
