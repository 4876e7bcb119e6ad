"""The questions, and one more report, on a graph of a year of the whole market."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from .commands import question_rows, row, run
from .market import FACTS, build_market, issuer_name
from .measuring import Row, apart
from .yardstick import Yardstick

# It is read in a moment, so nearly all of the time is the graph's.
SMALL_REPORT = Path(__file__).parents[1] / "reports" / "远航科技2025.pdf"
ITS_YEAR_BEFORE = SMALL_REPORT.with_name("远航科技2024.pdf")
ASKED_ABOUT = 4


def rows(args: argparse.Namespace, yardstick: Yardstick) -> Iterator[Row]:
    size = f"{args.issuers:,} reports of {FACTS} facts"
    with TemporaryDirectory() as temporary:
        folder = Path(temporary, "graph")
        apart(_build, args, folder)
        companies = [issuer_name(number * args.issuers // ASKED_ABOUT) for number in range(ASKED_ABOUT)]
        yield from question_rows(folder, size, companies, args.runs)
        yield row(f"Adding a report, {size}", run("graph", SMALL_REPORT, "--no-model", "--output", folder))
        run("graph", ITS_YEAR_BEFORE, "--no-model", "--output", folder)
        yield row(f"changes, {size}", min(run("changes", folder, "远航科技") for _ in range(args.runs)))
        yield row(f"export of one company, {size}", run("export", folder, companies[0], "--output", folder / "one"))


def _build(args: argparse.Namespace, folder: Path) -> None:
    build_market(folder, args.issuers)
