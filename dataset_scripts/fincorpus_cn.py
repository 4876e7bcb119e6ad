"""Write FinCorpus.CN as a folder that datasets.load_dataset opens, or publish it on the Hub."""

import argparse
from pathlib import Path

from e2cnn_hf.cli.data_sets import add_output_arguments, check_destination, deliver
from e2cnn_hf.cli.running import Parser, run_command

CARD = Path(__file__).parent / "cards" / "fincorpus_cn.md"


def build(args: argparse.Namespace) -> None:
    from e2cnn_hf.corpora.fincorpus import read_fincorpus
    from e2cnn_hf.corpora.folders import count_unplaced

    check_destination(args)
    splits = read_fincorpus(args.source)
    for split, records in splits.items():
        triples = sum(len(record["triples"]) for record in records)
        print(f"{split}: {len(records):,} sentences, {triples:,} triples, {count_unplaced(records)} not in their text")
    print("Triples that are not in their text are kept without offsets, and count as gold.")
    deliver(splits, CARD.read_text(encoding="utf-8"), args)


if __name__ == "__main__":
    parser = Parser(description=__doc__)
    add_output_arguments(parser)
    parser.add_argument(
        "--source",
        metavar="DIR",
        type=Path,
        help="a folder with clones of CGCL-codes/E2CNN and CGCL-codes/E-2CNN (default: download the pinned files)",
    )
    arguments = parser.parse_args()
    raise SystemExit(run_command(parser.prog, lambda: build(arguments)))
