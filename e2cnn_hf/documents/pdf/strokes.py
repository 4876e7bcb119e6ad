"""Joins a page's strokes into rules. Word draws each cell's border apart, and a dotted one dot by dot."""

import numpy as np

from .bulk import Floats
from .geometry import Rule

# In points.
_SNAP = 2.0
_SHORTEST_RULE = 5.0
# The shorter ones beyond this many, in either direction, are a drawing.
_MOST_RULES = 300


def rules_of(strokes: Floats) -> tuple[list[Rule], list[Rule]]:
    """The horizontal rules and the vertical ones, each in order of position."""
    left, top, right, bottom = strokes[np.isfinite(strokes).all(axis=1)].T
    slenderness = (right - left) - (bottom - top)
    horizontals = np.column_stack([(top + bottom) / 2, left, right])[slenderness > -_SNAP]
    verticals = np.column_stack([(left + right) / 2, top, bottom])[slenderness < _SNAP]
    return _joined(horizontals), _joined(verticals)


def _joined(pieces: Floats) -> list[Rule]:
    """Each row is a piece's position, start and end. Those in one line that touch are one rule."""
    if not len(pieces):
        return []
    pieces = pieces[np.argsort(pieces[:, 0])]
    lines = np.cumsum(np.diff(pieces[:, 0], prepend=-np.inf) > _SNAP)
    order = np.lexsort((pieces[:, 1], lines))
    (positions, starts, ends), lines = pieces[order].T, lines[order]
    # Laid end to end, the lines can all be swept at once.
    offsets = lines * (ends.max() - starts.min() + 2 * _SNAP)
    reach = np.maximum.accumulate(ends + offsets)
    firsts = np.flatnonzero(np.append(True, (starts + offsets)[1:] > reach[:-1] + _SNAP))
    starts, ends = starts[firsts], np.maximum.reduceat(ends, firsts)
    positions = (np.bincount(lines, positions) / np.maximum(np.bincount(lines), 1))[lines[firsts]]
    longest = np.sort(np.argsort(starts - ends)[:_MOST_RULES])
    rules = np.column_stack([positions, starts, ends])[longest]
    return [Rule(*rule) for rule in rules[rules[:, 2] - rules[:, 1] >= _SHORTEST_RULE].tolist()]
