"""Joins a page's strokes into rules. Word draws each cell's border apart, and a dotted one dot by dot."""

import numpy as np

from .bulk import Floats
from .geometry import Rule

# In points.
_SNAP = 2.0
_DOT_SNAP = 0.2
_ROUND = 0.8
_SHORTEST_RULE = 5.0
# The shorter ones beyond this many, in either direction, are a drawing.
_MOST_RULES = 300


def rules_of(strokes: Floats) -> tuple[list[Rule], list[Rule]]:
    """The horizontal rules and the vertical ones, each in order of position."""
    left, top, right, bottom = strokes[np.isfinite(strokes).all(axis=1)].T
    slenderness = (right - left) - (bottom - top)
    horizontals = _rules(np.column_stack([(top + bottom) / 2, left, right]), slenderness)
    return horizontals, _rules(np.column_stack([(left + right) / 2, top, bottom]), -slenderness)


def _rules(pieces: Floats, slenderness: Floats) -> list[Rule]:
    """Each row is a piece's position, start and end. A dot has no direction, so dots must line up exactly."""
    dotted = _joined(pieces[np.abs(slenderness) <= _ROUND], _DOT_SNAP)
    rules = _joined(np.vstack([pieces[slenderness > _ROUND], dotted]), _SNAP)
    longest = np.sort(np.argsort(rules[:, 1] - rules[:, 2])[:_MOST_RULES])
    return list(map(Rule._make, rules[longest].tolist()))


def _joined(pieces: Floats, snap: float) -> Floats:
    """Those in one line that touch become one."""
    if not len(pieces):
        return pieces
    pieces = pieces[np.argsort(pieces[:, 0])]
    lines = np.cumsum(np.diff(pieces[:, 0], prepend=-np.inf) > snap)
    order = np.lexsort((pieces[:, 1], lines))
    (positions, starts, ends), lines = pieces[order].T, lines[order]
    # Laid end to end, the lines can all be swept at once.
    offsets = lines * (ends.max() - starts.min() + 2 * _SNAP)
    reach = np.maximum.accumulate(ends + offsets)
    firsts = np.flatnonzero(np.append(True, (starts + offsets)[1:] > reach[:-1] + _SNAP))
    starts, ends = starts[firsts], np.maximum.reduceat(ends, firsts)
    positions = (np.bincount(lines, positions) / np.maximum(np.bincount(lines), 1))[lines[firsts]]
    return np.column_stack([positions, starts, ends])[ends - starts >= _SHORTEST_RULE]
