"""Train and score the presets as the E²CNN paper does, and print its tables. Repeat the command to resume."""

import argparse
from pathlib import Path

from e2cnn_hf.cli.options import amount, count
from e2cnn_hf.cli.running import Parser, run_command

# Each run's preset, and the option that names its corpus.
RUNS = {
    "casrel": ("casrel", "fincorpus"),
    "paper": ("paper", "fincorpus"),
    "default": ("default", "fincorpus"),
    "duie": ("default", "duie"),
}


def reproduce(args: argparse.Namespace) -> None:
    from paper_experiments.experiment import load_results, run_experiment

    settings = {
        "tuning": args.tuning,
        "num_train_epochs": args.epochs,
        "per_device_train_batch_size": args.batch_size,
        "learning_rate": args.learning_rate,
        "encoder_learning_rate": args.encoder_learning_rate or (1e-5 if args.tuning == "full" else None),
        "seed": args.seed,
    }
    for name in args.only or RUNS:
        preset, corpus = RUNS[name]
        if data := getattr(args, corpus):
            run_experiment(name, preset, data, args.encoder, args.layers, settings, args.output)
    if not (results := load_results(args.output)):
        raise ValueError(f"{args.output} holds no finished run. Give --fincorpus DIR, --duie DIR or both.")

    from paper_experiments.plot import draw_comparison
    from paper_experiments.tables import all_tables

    print(tables := all_tables(results))
    (args.output / "tables.md").write_text(tables + "\n", encoding="utf-8")
    draw_comparison(results, args.output / "comparison.png")


if __name__ == "__main__":
    parser = Parser(description=__doc__)
    parser.add_argument("--fincorpus", metavar="DIR", help="what dataset_scripts/fincorpus_cn.py wrote")
    parser.add_argument("--duie", metavar="DIR", help="what dataset_scripts/duie.py wrote")
    parser.add_argument("--output", metavar="DIR", type=Path, required=True, help="for models, figures and the plot")
    parser.add_argument("--only", choices=RUNS, action="append", help="do this run alone; may be repeated")
    paper = parser.add_argument_group("training, by default as in the paper")
    paper.add_argument("--encoder", metavar="NAME", default="hfl/chinese-roberta-wwm-ext", help="default: %(default)s")
    paper.add_argument("--layers", metavar="N", type=count, help="keep only the encoder's lowest N (default: all)")
    paper.add_argument("--tuning", choices=("full", "lora", "frozen"), default="full", help="default: %(default)s")
    paper.add_argument("--epochs", metavar="N", type=amount, default=10, help="default: %(default)s")
    paper.add_argument("--batch-size", metavar="N", type=count, default=4, help="default: %(default)s")
    paper.add_argument("--encoder-learning-rate", metavar="R", type=amount, help="default: 1e-5; 5e-4 with lora")
    parser.add_argument("--learning-rate", metavar="R", type=amount, default=1e-3, help="of the heads (%(default)s)")
    parser.add_argument("--seed", metavar="N", type=int, default=42, help="default: %(default)s")
    arguments = parser.parse_args()
    raise SystemExit(run_command(parser.prog, lambda: reproduce(arguments)))
