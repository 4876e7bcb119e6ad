"""Show what links two parties, strongest first. Without them, the parties that several issuers share."""

import argparse

from .asking import NAME_HELP, add_folder_argument, add_format_argument, print_answers
from .options import count


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)
    parser.add_argument("a", metavar="A", nargs="?", help=NAME_HELP)
    parser.add_argument("b", metavar="B", nargs="?", help=NAME_HELP)
    parser.add_argument("--limit", type=count, metavar="N", help="how many shared parties to give (default: 100)")
    add_format_argument(parser)


def run(args: argparse.Namespace) -> None:
    from ..graph.questions.opened import open_graph
    from ..graph.questions.shared_parties import MOST_PARTIES

    with open_graph(args.folder) as graph:
        answer = graph.links_answer(args.a, args.b, args.limit or MOST_PARTIES)
    if_empty = f"No short path joins {args.a} and {args.b}." if args.a else "No two issuers share a party."
    print_answers(args, [answer], {}, if_empty)
