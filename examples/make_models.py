"""Make the bundled models from bert-base-chinese and the corpora. Repeat the command to resume."""

import argparse
from pathlib import Path

from e2cnn_hf.cli.options import amount
from e2cnn_hf.cli.running import Parser, run_command

STEPS = ("teacher", "student", "default", "fincorpus-teachers", "fincorpus", "thresholds", "screen", "cards")


def make(args: argparse.Namespace) -> None:
    import torch

    from model_making.bundled_cards import write_cards
    from model_making.calibration import choose_thresholds
    from model_making.corpus import read_corpus
    from model_making.predictions import Predictions
    from model_making.recipe import ENCODER, Recipe
    from model_making.screening import make_screen

    torch.backends.cuda.enable_cudnn_sdp(False)  # It plans anew for each shape, and nearly every batch has its own.
    corpus = read_corpus(args.finreports, args.fincorpus)
    recipe = Recipe(corpus, args.encoder or ENCODER, args.work, args.output, args.scale)
    default, fincorpus = (Predictions(args.output / name, args.work) for name in ("default", "fincorpus"))
    steps = {
        "teacher": recipe.train_teacher,
        "student": recipe.train_student,
        "default": recipe.train_default,
        "fincorpus-teachers": recipe.train_fincorpus_teachers,
        "fincorpus": recipe.train_fincorpus,
        "thresholds": lambda: choose_thresholds(corpus, default, fincorpus),
        "screen": lambda: make_screen(corpus, Predictions(default.folder, args.work, precision="auto")),
        "cards": lambda: write_cards(corpus, default, fincorpus),
    }
    for name in args.only or STEPS:
        steps[name]()


if __name__ == "__main__":
    parser = Parser(description=__doc__)
    parser.add_argument("--finreports", metavar="DIR", type=Path, required=True, help="FinReports' files")
    parser.add_argument("--fincorpus", metavar="DIR", type=Path, required=True, help="clones of E2CNN and E-2CNN")
    parser.add_argument("--work", metavar="DIR", type=Path, required=True, help="for teachers and checkpoints")
    parser.add_argument("--output", metavar="DIR", type=Path, required=True, help="for default/ and fincorpus/")
    parser.add_argument("--encoder", metavar="DIR", help="a copy of bert-base-chinese (default: the Hub's)")
    parser.add_argument("--scale", metavar="X", type=amount, default=1.0, help="multiplies every run's epochs")
    parser.add_argument("--only", choices=STEPS, action="append", help="do this step alone; may be repeated")
    arguments = parser.parse_args()
    raise SystemExit(run_command(parser.prog, lambda: make(arguments)))
