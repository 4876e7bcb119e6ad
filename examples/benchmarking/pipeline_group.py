"""The pipeline, from text to triples: on one sentence, on many and on one long text, by backend."""

import argparse
import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from .measuring import Row, apart, best_seconds, peak_megabytes
from .sentences import timed_texts
from .yardstick import Yardstick

# Each path's options for the pipeline.
PATHS: dict[str, dict[str, Any]] = {
    "default": {"device": "cpu"},
    "onnx": {"backend": "onnx"},
    "torch": {"backend": "torch", "device": "cpu"},
    "fp32": {"precision": "fp32", "device": "cpu"},
    "gpu": {"device": "cuda"},
}
# One sentence is over so soon that it needs more runs.
SENTENCE_RUNS = 20


def rows(args: argparse.Namespace, yardstick: Yardstick) -> Iterator[Row]:
    for path in args.path or ("default", "torch"):
        yield from apart(_measure, args, path, yardstick)


def _measure(args: argparse.Namespace, path: str, yardstick: Yardstick) -> list[Row]:
    import torch

    from e2cnn_hf import TripleExtractionPipeline
    from e2cnn_hf.pretrained.model_folders import load_model

    if path == "gpu" and not torch.cuda.is_available():
        raise ValueError("The path gpu needs a CUDA GPU.")
    extract = TripleExtractionPipeline(*load_model(args.model), **PATHS[path])
    # Different sentences throughout, since the pipeline reads a repeated one only once.
    distinct = list(dict.fromkeys(record["text"] for record in args.records))
    # A GPU is done with a small sample before it is busy.
    texts = distinct if path == "gpu" else timed_texts(args)
    long = "\n\n".join(random.Random(0).sample(distinct, len(distinct)))[: args.characters]
    works = {
        "one sentence": (sorted(texts, key=len)[len(texts) // 2 :][:1], SENTENCE_RUNS),
        f"{len(texts):,} sentences": (texts, args.runs),
        f"one text of {len(long):,} characters": ([long], 1),
    }
    extract(texts[:2])  # so that no run pays for a first call
    name = f"{path} ({'onnx, int8' if extract.backend == 'onnx' else f'torch, {extract.precision}'})"
    found = []
    for work, (inputs, runs) in works.items():
        seconds = best_seconds(partial(extract, inputs), runs)
        found.append(yardstick.row(f"Pipeline, {name}: {work}", sum(map(len, inputs)), seconds, peak_megabytes()))
    return found
