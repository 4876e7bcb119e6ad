"""Score a model on labelled data: a table on a terminal, JSON Lines when piped."""

import argparse
import json
import sys

from .options import DATA_HELP, add_pipeline_arguments, load_pipeline


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    parser.add_argument("--split", metavar="S", action="append", help="may be given several times (default: test)")
    add_pipeline_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from e2cnn_hf.corpora.folders import count_unplaced
    from e2cnn_hf.corpora.loading import choose_split, load_splits
    from e2cnn_hf.scoring.scores import score_extractions

    from .tables import print_scores

    splits = load_splits(args.data)
    names = [choose_split(splits, name, default="test") for name in args.split or [None]]
    extract = load_pipeline(args)
    # Splits may share their texts, as FinCorpus.CN's two test splits do.
    texts = list(dict.fromkeys(record["text"] for name in names for record in splits[name]))
    found = extract(iter(texts), return_entities=True)
    progress = tqdm(found, total=len(texts), unit="text", smoothing=0, leave=False, disable=None)
    predictions = dict(zip(texts, progress, strict=True))

    for name in names:
        records = splits[name]
        if unplaced := count_unplaced(records):
            print(
                f"{name}: gold triples with no place in their text, counted all the same: {unplaced}", file=sys.stderr
            )
        scores = score_extractions((predictions[record["text"]] for record in records), records)
        if unknown := [r for r in scores["by_relation"] if r not in extract.model.config.relations]:
            print(f"{name}: relations that the model does not know: {', '.join(unknown)}", file=sys.stderr)
        if sys.stdout.isatty():
            print_scores(name, scores)
        else:
            print(json.dumps({"split": name, **scores}, ensure_ascii=False))
