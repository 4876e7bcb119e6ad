"""Show what changed between two of a company's reports."""

import argparse

from .asking import NAME_HELP, add_folder_argument, add_format_argument, print_answers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)
    parser.add_argument("name", metavar="COMPANY", help=NAME_HELP)
    parser.add_argument("years", metavar="YEAR", type=int, nargs="*", help="two years (default: the latest two)")
    add_format_argument(parser)


def run(args: argparse.Namespace) -> None:
    from ..graph.questions.opened import open_graph

    if len(args.years) not in (0, 2):
        raise ValueError("Give two years, or none for the latest two.")
    with open_graph(args.folder) as graph:
        answer = graph.changes_answer(args.name, args.years or None)
    print_answers(args, [answer], {}, f"{answer.title}: none.", answer.title if answer.rows else "")
