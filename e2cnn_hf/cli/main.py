"""Parses the command line and runs a command."""

from collections.abc import Sequence
from importlib.metadata import version

from . import demo, evaluate, extract, graph, publish, train
from .running import Parser, run_command


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(prog="e2cnn-hf", description="Get facts out of Chinese financial text.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('e2cnn-hf')}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in (graph, extract, train, evaluate, publish, demo):
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    return run_command(parser.prog, lambda: args.run(args), getattr(args, "verbose", False))
