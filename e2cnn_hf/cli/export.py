"""Write the viewer, the workbook and the other views for chosen companies, to a new folder."""

import argparse
from pathlib import Path

from .asking import NAME_HELP, add_folder_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)
    parser.add_argument("names", metavar="COMPANY", nargs="*", help=f"{NAME_HELP} (default: all)")
    parser.add_argument("--output", metavar="DIR", type=Path, required=True, help="a new folder")
    parser.add_argument("--turtle", action="store_true", help="also write graph.ttl")


def run(args: argparse.Namespace) -> None:
    from ..graph.questions.opened import open_graph

    with open_graph(args.folder) as graph:
        graph.export(args.output, args.names or None, args.turtle)
    print(f"Open {args.output / 'index.html'} or {args.output / 'graph.xlsx'}")
