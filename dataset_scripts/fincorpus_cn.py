"""Write FinCorpus.CN as a folder that datasets.load_dataset opens, ready for the Hub."""

from pathlib import Path

from e2cnn_hf_cli.running import Parser, run_command

CARD = Path(__file__).parent / "cards" / "fincorpus_cn.md"


def build(output: Path, source: Path | None) -> None:
    from e2cnn_hf.corpora.fincorpus import read_fincorpus
    from e2cnn_hf.corpora.folders import check_output, count_unplaced, write_folder

    check_output(output)
    splits = read_fincorpus(source)
    write_folder(splits, CARD.read_text(encoding="utf-8"), output)
    for split, records in splits.items():
        triples = sum(len(record["triples"]) for record in records)
        print(f"{split}: {len(records):,} sentences, {triples:,} triples, {count_unplaced(records)} not in their text")
    print(f"Triples that are not in their text are kept without offsets, and count as gold. Wrote {output}.")


if __name__ == "__main__":
    parser = Parser(description=__doc__)
    parser.add_argument("--output", metavar="DIR", type=Path, required=True, help="the folder to write")
    parser.add_argument(
        "--source",
        metavar="DIR",
        type=Path,
        help="a folder with clones of CGCL-codes/E2CNN and CGCL-codes/E-2CNN (default: download the pinned files)",
    )
    args = parser.parse_args()
    raise SystemExit(run_command(parser.prog, lambda: build(args.output, args.source)))
