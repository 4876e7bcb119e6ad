"""Turn reports into one knowledge graph. Repeat the command to resume a run that was stopped."""

import argparse
from pathlib import Path

from .options import add_issuer_argument, add_pipeline_arguments, load_pipeline


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "reports",
        metavar="REPORT",
        type=Path,
        nargs="+",
        help="PDF, docx, HTML, Markdown or text, or a folder or zip archive",
    )
    parser.add_argument("--output", metavar="DIR", type=Path, required=True, help="the folder to write")
    add_issuer_argument(parser)
    parser.add_argument("--turtle", action="store_true", help="also write graph.ttl")
    parser.add_argument(
        "--no-screen", dest="screen", action="store_false", help="also read sentences that look factless (slower)"
    )
    add_pipeline_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from ..documents.finding import find_documents
    from ..graph.building import build_graph, check_output
    from ..graph.store import is_viewer
    from ..processes import processes

    check_output(args.output)
    documents, failures = find_documents(args.reports, is_viewer)
    if not documents:  # before the model loads
        raise ValueError(" ".join(failures))
    options = {name: getattr(args, name) for name in ("issuer", "turtle", "screen")}
    result = build_graph(args.reports, args.output, load_pipeline(args), **options)
    if not processes().is_main_process:
        return
    if done := len(result.documents):
        size = f"{result.graph.number_of_edges():,} facts about {len(result.graph):,} things"
        print(f"{size}, from {done} report{'s' * (done != 1)}. Open {args.output / 'index.html'}")
    if result.failures:
        outcome = "the graph has the others" if done else "no graph was written"
        raise ValueError(f"{len(result.failures)} of {len(result.failures) + done} could not be read; {outcome}.")
