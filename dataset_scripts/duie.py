"""Clean your own download of DuIE into a folder that datasets.load_dataset opens.

Baidu allows non-commercial research only, and forbids passing the data on.
"""

import argparse
from pathlib import Path

from e2cnn_hf.cli.data_sets import add_output_arguments, check_destination, deliver
from e2cnn_hf.cli.running import Parser, run_command

CARD = Path(__file__).parent / "cards" / "duie.md"


def build(args: argparse.Namespace) -> None:
    from e2cnn_hf.corpora.duie import RULES, clean_duie
    from e2cnn_hf.corpora.folders import count_table

    check_destination(args)
    splits, dropped = clean_duie(args.train, args.validation, args.all_relations)
    print(f"{'train':>10}{'validation':>12}  Dropped")
    for rule in RULES:
        print(f"{dropped['train'][rule]:>10,}{dropped['validation'][rule]:>12,}  {rule}")
    for split, records in splits.items():
        print(f"{split}: {len(records):,} sentences, {sum(len(record['triples']) for record in records):,} triples")
    card = CARD.read_text(encoding="utf-8")
    card = card.replace("{{ selection }}", "every relation" if args.all_relations else "the paper's 17 relations")
    deliver(splits, card.replace("{{ dropped }}", count_table("Dropped", list(dropped), list(dropped.values()))), args)


if __name__ == "__main__":
    parser = Parser(description=__doc__)
    forms = "DuIE 1.0, DuIE 2.0, or one array of {text, triple_list}"
    parser.add_argument("--train", metavar="FILE", type=Path, required=True, help=forms)
    parser.add_argument("--validation", metavar="FILE", type=Path, required=True, help="in any of those forms")
    parser.add_argument("--all-relations", action="store_true", help="keep them all (default: the paper's 17)")
    add_output_arguments(parser)
    arguments = parser.parse_args()
    raise SystemExit(run_command(parser.prog, lambda: build(arguments)))
