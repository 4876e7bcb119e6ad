"""Extract triples: a table on a terminal, JSON Lines when piped."""

import argparse
import json
import sys
from collections.abc import Iterator
from typing import Any

from .options import add_issuer_argument, add_pipeline_arguments, model_choice
from .running import one_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="PDF, docx, HTML, Markdown, text, a folder or zip archive of those, "
        'or JSON Lines with a "text" field (default: standard input)',
    )
    parser.add_argument("--text", action="append", default=[], help="a text to read; may be given several times")
    add_issuer_argument(parser)
    parser.add_argument(
        "--text-as", choices=("lines", "report"), help="how a text file is read (default: report if it is hard-wrapped)"
    )
    parser.add_argument("--entities", action="store_true", help="also give the typed entities")
    parser.add_argument("--format", choices=("table", "jsonl"), help="default: table on a terminal, else jsonl")
    add_pipeline_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from .inputs import STANDARD_INPUT, find_inputs, read_rows
    from .terminal import print_extractions

    if not args.text and not args.files and sys.stdin.isatty():
        raise ValueError('There is nothing to read. Give --text "…" or a file, or pipe text in.')
    inputs, failures = find_inputs(args.files or ([] if args.text else [STANDARD_INPUT]))
    # Reports wait their turn, so that a folder of them is never in memory at once. Other files are checked first.
    texts = [given for given in inputs if not given.was_found and not given.is_document(args.text_as)]
    checked = {given: read_rows(given, args.issuer, args.text_as) for given in texts}
    model = model_choice(args)
    if len(texts) < len(inputs):  # while the first report is read
        model.start_loading()

    def sources() -> Iterator[tuple[list[dict[str, Any]], str | None]]:
        yield [{"text": text} for text in args.text], args.issuer
        for given in inputs:
            try:
                yield checked.get(given) or read_rows(given, args.issuer, args.text_as)
            except (OSError, ValueError) as error:
                failures.append(one_line(error))

    def results() -> Iterator[dict[str, Any]]:
        keys = ("entities", "triples") if args.entities else ("triples",)
        for rows, issuer in (source for source in sources() if source[0]):
            found = model.extractions((row["text"] for row in rows), issuer)
            hidden = sys.stdout.isatty() or None
            found = tqdm(found, total=len(rows), unit="text", smoothing=0, delay=1, leave=False, disable=hidden)
            yield from ({**row, **{key: each[key] for key in keys}} for row, each in zip(rows, found, strict=True))

    if args.format == "table" or (args.format is None and sys.stdout.isatty()):
        print_extractions(results())
    else:
        for result in results():
            print(json.dumps(result, ensure_ascii=False))
    if failures:
        raise ValueError(" ".join(failures))
