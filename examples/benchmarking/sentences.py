"""The sentences that are timed."""

import argparse
import math
from typing import Any

YARDSTICK_BATCH = 16


def read_records(args: argparse.Namespace) -> list[Any]:
    from e2cnn_hf.corpora.loading import choose_split, load_splits

    splits = load_splits(args.data)
    return list(splits[choose_split(splits, None, default="test")])


def timed_texts(args: argparse.Namespace) -> list[str]:
    return sample_batches([record["text"] for record in args.records], args.sentences)


def sample_batches(texts: list[str], size: int) -> list[str]:
    """Whole batches, spread evenly over the lengths. A random sample would pad the yardstick more than all do."""
    by_length = sorted(texts, key=len)
    batches = [by_length[start : start + YARDSTICK_BATCH] for start in range(0, len(texts), YARDSTICK_BATCH)]
    wanted = math.ceil(size / YARDSTICK_BATCH)
    if wanted >= len(batches):
        return texts
    return [text for number in range(wanted) for text in batches[int((number + 0.5) * len(batches) / wanted)]]
