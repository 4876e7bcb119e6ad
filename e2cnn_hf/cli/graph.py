"""Add reports to a knowledge graph. Repeat the command to resume a run that was stopped."""

import argparse
import gc
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from .options import add_issuer_argument, add_pipeline_arguments, model_choice

if TYPE_CHECKING:
    from ..graph.building import GraphResult


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "reports",
        metavar="REPORT",
        type=Path,
        nargs="*",
        help="PDF, docx, HTML, Markdown or text, or a folder or zip archive (default: only apply the corrections)",
    )
    parser.add_argument("--output", metavar="DIR", type=Path, required=True, help="the graph's folder")
    parser.add_argument("--no-model", action="store_true", help="read the standard tables alone, which is faster")
    parser.add_argument(
        "--remove",
        metavar="DOCUMENT",
        action="append",
        default=[],
        help="take a report out; may be given several times",
    )
    parser.add_argument("--replace", action="store_true", help="start afresh: keep only these reports")
    add_issuer_argument(parser)
    parser.add_argument("--turtle", action="store_true", help="also write graph.ttl")
    parser.add_argument(
        "--no-screen", dest="screen", action="store_false", help="also read sentences that look factless (slower)"
    )
    add_pipeline_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from ..graph.building import is_first_process, update_graph

    gc.set_threshold(50_000)  # A report is many small objects, and hardly a cycle.
    options = {name: getattr(args, name) for name in ("issuer", "turtle", "remove", "replace")}
    result = update_graph(args.reports, args.output, None if args.no_model else model_choice(args), **options)
    if not is_first_process():
        return
    if result.named or not result.failures:
        _print_summary(result)
    if failed := len(result.failures):
        unchanged = "the graph is as it was" if result.documents else "no graph was written"
        outcome = "the graph has the others" if result.named else unchanged
        raise ValueError(f"{failed} of {failed + len(result.named)} could not be read; {outcome}.")


def _print_summary(result: "GraphResult") -> None:
    from ..graph.summary import summarise
    from ..reports.facts import Status

    summary = summarise(result.folder, result.named)
    size = (
        f"{summary.edges:,} facts about {summary.nodes:,} things" if summary.has_views else f"{summary.facts:,} facts"
    )
    reports = f"{len(result.documents):,} report{'s' * (len(result.documents) != 1)}"
    if summary.has_views:
        print(f"{size}, from {reports}. Open {result.folder / 'index.html'}")
    else:
        print(f"{size}, from {reports}. That is too many for one viewer or workbook, so none is written.")
        print(f"Ask with `e2cnn-hf show`, or write some with `e2cnn-hf export {result.folder} COMPANY… --output DIR`.")
    if counts := Counter(summary.statuses):
        told = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status] or status in _ALWAYS_TOLD)
        where = f"See {result.folder / 'parts.csv'}" if summary.has_views else "`show` lists them"
        print(f"Standard tables: {told}. {where}")


_ALWAYS_TOLD = ("not found", "unreadable")
