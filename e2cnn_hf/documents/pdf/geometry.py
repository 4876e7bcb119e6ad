"""What stands on a page, in points from the top left corner as its reader holds it."""

from collections.abc import Iterable
from typing import NamedTuple


class Run(NamedTuple):
    """Characters side by side on one baseline. It is as high as its type, whatever the font's own metrics say.

    `parts` are what narrow gaps divide it into, if any do.
    """

    text: str
    left: float
    right: float
    middle: float
    size: float
    is_bold: bool = False
    parts: tuple["Run", ...] = ()

    @property
    def top(self) -> float:
        return self.middle - self.size / 2

    @property
    def bottom(self) -> float:
        return self.middle + self.size / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


class Rule(NamedTuple):
    """A straight line. A horizontal one has its y as `position`, and runs from x `start` to x `end`."""

    position: float
    start: float
    end: float


class Sheet(NamedTuple):
    """A page, turned so that its text is upright. `sideways` is the little text that runs another way."""

    page: int
    width: float
    height: float
    runs: list[Run]
    sideways: list[Run]
    horizontals: list[Rule]
    verticals: list[Rule]
    is_scan: bool


def overlap(start: float, end: float, other_start: float, other_end: float) -> float:
    """The length that two stretches share. Negative if they are apart."""
    return min(end, other_end) - max(start, other_start)


def distinct(positions: Iterable[float], tolerance: float) -> list[float]:
    """In order, without those that lie within the tolerance of an earlier one."""
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] > tolerance:
            kept.append(position)
    return kept
