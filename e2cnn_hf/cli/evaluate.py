"""Score a model on labelled data: a table on a terminal, JSON Lines when piped."""

import argparse
import json
import logging
import sys
from functools import partial
from itertools import islice

from .options import add_data_arguments, add_pipeline_arguments, load_pipeline

logger = logging.getLogger("e2cnn_hf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser)
    parser.add_argument("--split", metavar="S", action="append", help="may be given several times (default: test)")
    parser.add_argument(
        "--gold-entities", action="store_true", help="mark the gold entities: a diagnosis, not an end-to-end score"
    )
    add_pipeline_arguments(parser)


def run(args: argparse.Namespace) -> None:
    from ..corpora.loading import choose_split, load_splits
    from ..corpora.records import relations_of
    from ..processes import map_shared, processes
    from ..scoring.gold_entities import predict_with_gold_entities
    from ..scoring.predicting import predict_records
    from ..scoring.scores import score_extractions, without_relations
    from ..training.labels import unknown_labels
    from ..training.reach import out_of_reach
    from .terminal import print_scores

    state = processes()
    splits = load_splits(args.data)
    names = [choose_split(splits, name, default="test") for name in args.split or [None]]
    extract = load_pipeline(args)
    for name in names:
        unknown_labels(splits[name], extract.model.config, name).log()
        out_of_reach(splits[name], extract.model.config, f"{name}: gold triples", "counted all the same").log()

    # In one call, since splits may share their texts, as FinCorpus.CN's two test splits do.
    records = [record for name in names for record in splits[name]]
    if args.gold_entities:
        predictions = iter(map_shared(state, partial(predict_with_gold_entities, extract), records))
    else:
        predictions = iter(predict_records(extract, records, state, progress=True))
    for name in names if state.is_main_process else ():
        found = list(islice(predictions, len(splits[name])))
        scores = score_extractions(found, splits[name])
        if scores["support"] and (unused := sorted(set(scores["by_relation"]) - relations_of(splits[name]))):
            own_f1 = 100 * score_extractions(without_relations(found, unused), splits[name])["f1"]
            message = "%s has no gold triple of %s, so all found count as wrong. Without them, F1 is %.1f."
            logger.info(message, name, ", ".join(unused), own_f1)
        if sys.stdout.isatty():
            print_scores(f"{name}, with gold entities" if args.gold_entities else name, scores)
        else:
            print(json.dumps({"split": name, "gold_entities": args.gold_entities, **scores}, ensure_ascii=False))
