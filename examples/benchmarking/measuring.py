"""What every group measures with, and the row that it gives."""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

Result = TypeVar("Result")
HEADINGS = ("What", "Seconds", "Speed", "Times the yardstick", "Peak MB")


@dataclass(frozen=True)
class Row:
    """
    Args:
        speed: With its unit, such as "1,617 characters/s".
        ratio: How many times as long the yardstick would take over the same text.
    """

    name: str
    seconds: float
    speed: str = ""
    ratio: float | None = None
    megabytes: int | None = None

    def cells(self) -> list[str]:
        ratio = "" if self.ratio is None else f"{self.ratio:.2f}"
        megabytes = "" if self.megabytes is None else f"{self.megabytes:,}"
        return [self.name, f"{self.seconds:.{3 if self.seconds < 1 else 1}f}", self.speed, ratio, megabytes]


def best_seconds(work: Callable[[], object], runs: int) -> float:
    def seconds() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return min(seconds() for _ in range(runs))


def peak_megabytes() -> int:
    """The most that this process has held in main memory."""
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 2**20
    # On Linux that figure would begin at the parent's.
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) // 2**10


def apart(measure: Callable[..., Result], args: argparse.Namespace, *arguments: Any) -> Result:
    """`measure(args, *arguments)` in a process of its own, so that its peak memory is its own too."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, args, *arguments).result()
