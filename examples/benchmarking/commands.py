"""Times a command as a user waits for it: in a new process, from its start to its end."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .measuring import Row

# A child's peak memory begins at its parent's, so a small process stands between.
_MEASURING = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 2 ** (20 if sys.platform == "darwin" else 10))
"""


class Run(NamedTuple):
    """`megabytes` is the peak of its largest process."""

    seconds: float
    megabytes: int


def run(*arguments: str | os.PathLike[str]) -> Run:
    command = [sys.executable, "-S", "-c", _MEASURING, sys.executable, "-m", "e2cnn_hf", *map(str, arguments)]
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise ValueError(f"`{' '.join(command[7:])}` failed: {done.stderr.partition('Traceback')[0][-300:]}")
    return Run(time.perf_counter() - started, int(done.stdout))


def row(name: str, done: Run) -> Row:
    return Row(name, done.seconds, megabytes=done.megabytes)


def question_rows(folder: Path, size: str, companies: list[str], runs: int) -> Iterator[Row]:
    """Each is the slowest among the companies, and the best of its runs."""
    questions: dict[str, list[tuple[str | Path, ...]]] = {
        "show": [("show", folder, name) for name in companies],
        "links A B": [("links", folder, companies[0], name) for name in companies[1:]],
        "links": [("links", folder)],
    }
    for name, commands in questions.items():
        if commands:
            yield row(f"{name}, {size}", max(min(run(*command) for _ in range(runs)) for command in commands))
