"""What the second stage finds when it is told the gold entities. This is a diagnosis, and never a prediction."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import torch
from torch import Tensor

from ..corpora.placing import occurrences
from ..corpora.records import Record, placed_facts
from ..model.batching import batches_by_length, pad_batch
from ..model.decoding import Decoded
from ..model.triple_extraction import TripleExtractionPipeline
from ..text.triples import IMPLIED_ISSUER, Extraction
from ..text.windows import Window

CERTAIN_LOG_ODDS = 20.0


def predict_with_gold_entities(extract: TripleExtractionPipeline, records: Sequence[Record]) -> list[Extraction]:
    """Every occurrence of each gold name is marked with its gold type, in place of what the span head finds."""
    model = extract.model
    if not model.config.span_head:
        raise ValueError("This model has no type markers, so gold entities would change nothing.")
    windows = [
        (number, window) for number, record in enumerate(records) for window in extract.preprocess(record["text"])
    ]
    decoded: dict[int, Decoded] = {}
    with extract.autocast():
        for indices in batches_by_length([len(window.characters) for _, window in windows], extract.device):
            rows = [(records[windows[index][0]], windows[index][1]) for index in indices]
            batch = pad_batch([extract.vocabulary.encode(window.characters) for _, window in rows], model.config)
            stages = replace(extract.stages, mark=partial(_gold_spans, rows, model.config.entity_types))
            found = extract.forward(batch, threshold=extract.settings["threshold"], stages=stages)["decoded"]
            decoded.update(zip(indices, found, strict=True))

    by_record: list[list[tuple[Window, Decoded]]] = [[] for _ in records]
    for index, (number, window) in enumerate(windows):
        by_record[number].append((window, decoded[index]))
    extractions: list[Any] = [
        extract.postprocess((record["text"], own), return_entities=True, issuer=record.get("issuer"))
        for record, own in zip(records, by_record, strict=True)
    ]
    return extractions


def _gold_spans(rows: list[tuple[Record, Window]], types: list[str], predicted: Tensor) -> Tensor:
    logits = torch.full(predicted.shape, -CERTAIN_LOG_ODDS)
    for row, (record, window) in enumerate(rows):
        names = {(entity["text"], entity["type"]) for entity in record["entities"]}
        names |= {(IMPLIED_ISSUER, m.type) for s, _, o in placed_facts(record) for m in (s, o) if m.is_implied}
        for name, kind in names:
            for start, end in occurrences(window.characters, name):
                if kind in types and end - start <= logits.size(2):
                    logits[row, start + 1, end - start - 1, types.index(kind)] = CERTAIN_LOG_ODDS
    return logits.to(predicted.device)
