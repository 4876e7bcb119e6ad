"""Runs a pipeline on records. It is given their texts and issuers, and never their labels."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tqdm import tqdm

from ..corpora.records import Record
from ..processes import map_shared
from ..text.triples import Extraction
from .progress_lines import ProgressLines

Input = tuple[str, str | None]


def predict_records(
    extract: Any, records: Iterable[Record], processes: Any, progress: bool = False, **options: Any
) -> list[Extraction]:
    """One extraction a record. Each distinct text is read once, by one of the `processes`."""

    def predict(inputs: Sequence[Input]) -> list[Extraction]:
        by_issuer = defaultdict(list)
        for text, issuer in inputs:
            by_issuer[issuer].append(text)
        found = (
            ((text, issuer), extraction)
            for issuer, texts in by_issuer.items()
            for text, extraction in zip(
                texts, extract(iter(texts), issuer=issuer, return_entities=True, **options), strict=True
            )
        )
        results = dict(_with_progress(found, len(inputs)) if progress and processes.is_main_process else found)
        return [results[each] for each in inputs]

    inputs = [(record["text"], record.get("issuer")) for record in records]
    distinct = list(dict.fromkeys(inputs))
    predictions = dict(zip(distinct, map_shared(processes, predict, distinct), strict=True))
    return [predictions[each] for each in inputs]


def _with_progress(found: Iterable[tuple[Input, Extraction]], total: int) -> Iterator[tuple[Input, Extraction]]:
    if sys.stderr.isatty():
        yield from tqdm(found, total=total, unit="text", smoothing=0, leave=False)
        return
    lines = ProgressLines("texts", total)
    for done, each in enumerate(found, 1):
        lines.reach(done)
        yield each
