"""Show who controls a company, what it owns and who runs it, or the same of a person."""

import argparse

from .asking import NAME_HELP, add_folder_argument, add_format_argument, print_answers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)
    parser.add_argument("name", metavar="COMPANY", help=f"a company or a person: {NAME_HELP}")
    parser.add_argument("--year", type=int, metavar="Y", help="default: that of its latest report")
    parser.add_argument(
        "--only", metavar="SECTION", nargs="+", help="such as control, shareholders, subsidiaries or officers"
    )
    add_format_argument(parser)


def run(args: argparse.Namespace) -> None:
    from ..graph.questions.company import SECTIONS
    from ..graph.questions.opened import open_graph

    if unknown := [name for name in args.only or () if name not in SECTIONS]:
        raise ValueError(f"There is no section {unknown[0]}. These are: {', '.join(SECTIONS)}.")
    with open_graph(args.folder) as graph:
        profile = graph.company(args.name, args.year)
        title = profile.title
        if profile.year and (others := [str(year) for year in profile.years if year != profile.year]):
            title += f" (also {', '.join(others)})"
        answers = map(profile.answer, args.only or SECTIONS)
        print_answers(
            args, answers, {"company": profile.name}, f"The graph has no such fact about {profile.name}.", title
        )
