"""Parses the command line and runs a command."""

import atexit
import gc
import sys
from collections.abc import Sequence
from importlib import import_module

PROGRAM = "e2cnn-hf"
COMMANDS = ("graph", "show", "links", "changes", "export", "extract", "train", "evaluate", "publish", "demo")


def main(argv: Sequence[str] | None = None) -> int:
    atexit.register(gc.freeze)  # Else Python searches all its objects for cycles once more, as it leaves.
    try:
        return _run(argv)
    except KeyboardInterrupt:  # while the commands are still being imported
        print(f"{PROGRAM}: interrupted", file=sys.stderr)
        return 130


def _run(argv: Sequence[str] | None) -> int:
    from importlib.metadata import version

    from .running import Parser, run_command

    parser = Parser(prog=PROGRAM, description="Get facts out of Chinese financial text.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('e2cnn-hf')}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name in COMMANDS:
        module = import_module(f".{name}", __package__)
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    return run_command(parser.prog, lambda: args.run(args), getattr(args, "verbose", False))
