"""Extract triples: a table on a terminal, JSON Lines when piped."""

import argparse
import json
import sys
from typing import Any

from .options import add_pipeline_arguments, load_pipeline


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help='text with one passage a line, or JSON Lines with a "text" field (default: standard input)',
    )
    parser.add_argument("--text", action="append", default=[], help="a text to read; may be given several times")
    parser.add_argument("--entities", action="store_true", help="also give the typed entities")
    parser.add_argument("--format", choices=("table", "jsonl"), help="default: table on a terminal, else jsonl")
    add_pipeline_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from .inputs import read_rows
    from .tables import print_extractions

    if not args.text and not args.files and sys.stdin.isatty():
        raise ValueError('There is nothing to read. Give --text "…" or a file, or pipe text in.')
    rows: list[dict[str, Any]] = [{"text": text} for text in args.text]
    for name in args.files or ([] if args.text else ["-"]):
        rows += read_rows(name)

    found = load_pipeline(args)((row["text"] for row in rows), return_entities=True)
    keys = ("entities", "triples") if args.entities else ("triples",)
    results = ({**row, **{key: result[key] for key in keys}} for row, result in zip(rows, found, strict=True))
    on_terminal = sys.stdout.isatty()
    if args.format == "table" or (args.format is None and on_terminal):
        print_extractions(results)
        return
    for result in tqdm(results, total=len(rows), unit="text", smoothing=0, delay=1, disable=on_terminal or None):
        print(json.dumps(result, ensure_ascii=False))
