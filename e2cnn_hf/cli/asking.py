"""What the commands that ask a graph share: their first argument, and how an answer is printed."""

import argparse
import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..graph.questions.answers import Answer

NAME_HELP = "any of its names, or its stock code"


def add_folder_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="the graph's folder")


def add_format_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("table", "jsonl"), help="default: table on a terminal, else jsonl")


def wants_tables(args: argparse.Namespace) -> bool:
    return args.format == "table" or (args.format is None and sys.stdout.isatty())


def print_answers(
    args: argparse.Namespace, answers: Iterable["Answer"], about: Mapping[str, object], if_empty: str, title: str = ""
) -> None:
    """In JSON Lines, each row also has `about` and its `section`."""
    answers = [answer for answer in answers if answer.rows]
    if wants_tables(args):
        from .answer_tables import print_tables

        print_tables(answers, title)
    else:
        rows = ({**about, "section": answer.name, **record} for answer in answers for record in answer.records())
        sys.stdout.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    if not answers:
        print(if_empty, file=sys.stderr)
