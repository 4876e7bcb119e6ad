"""The scores as an `evaluate` metric."""

from collections.abc import Iterable, Mapping
from typing import Any

import evaluate
from datasets import Features, List, Value

from ..corpora.records import ENTITY_FEATURES, TRIPLE_FEATURES
from .scores import score_extractions

_INPUTS = """
Args:
    predictions: For each text, its triples, or a dict with `triples` and `entities`: what the pipeline returns.
    references: The same for the gold labels: a data set's records, or its `triples` column.
        A triple needs only `subject`, `predicate` and `object`; entity scores need the two types too.

Returns:
    precision, recall, f1: Micro scores from 0 to 1 over each text's set of (subject, predicate, object),
        whatever the case and whitespace.
    support: The number of distinct gold triples.
    by_relation: Those four figures for each relation.
    by_overlap: Those four over the texts whose gold triples are `normal`, `seo`, `epo` or `nested`.
        A text can be of several of the last three kinds.
    entities: Those four over each text's set of (name, type), from its entities and its triples.
    factless: How many `texts` have no gold triple, and how many of those got one (`with_triples`).
"""


class TripleMetric(evaluate.Metric):
    """Precision, recall and F1 on exact triples."""

    def __init__(self, **options: Any) -> None:
        # On disk, two metrics that are alive at once would contend for one file.
        super().__init__(**{"keep_in_memory": options.get("num_process", 1) == 1, **options})

    def _info(self) -> evaluate.MetricInfo:
        extraction = {"entities": List(ENTITY_FEATURES), "triples": List(TRIPLE_FEATURES), "issuer": Value("string")}
        return evaluate.MetricInfo(
            description="Precision, recall and F1 on exact triples.",
            citation="",
            inputs_description=_INPUTS,
            features=Features({"predictions": extraction, "references": extraction}),
        )

    def add(self, *, prediction: Any = None, reference: Any = None) -> None:
        """Adds one text."""
        self.add_batch(predictions=[prediction], references=[reference])

    def add_batch(self, *, predictions: Iterable[Any] = (), references: Iterable[Any] = ()) -> None:
        """Adds several texts."""
        predictions, references = list(map(_extraction, predictions)), list(map(_extraction, references))
        if len(predictions) != len(references):
            raise ValueError(f"There are {len(predictions)} predictions for {len(references)} references.")
        super().add_batch(predictions=predictions, references=references)

    def _compute(self, *, predictions: Any, references: Any) -> dict[str, Any]:
        return score_extractions(predictions, references)


def _extraction(item: Any) -> dict[str, Any]:
    """Exactly the declared fields, since `evaluate` refuses others, such as `score`."""
    triples, entities = (item.get("triples"), item.get("entities") or []) if isinstance(item, Mapping) else (item, [])
    if not isinstance(triples, list | tuple) or not all(map(_is_triple, triples)):
        raise ValueError("Expected, for each text, a list of dicts with a subject, a predicate and an object.")
    return {
        "entities": [{key: entity.get(key) for key in ENTITY_FEATURES} for entity in entities],
        "triples": [{key: triple.get(key) for key in TRIPLE_FEATURES} for triple in triples],
        "issuer": (isinstance(item, Mapping) and item.get("issuer")) or "",
    }


def _is_triple(item: Any) -> bool:
    return isinstance(item, Mapping) and all(
        isinstance(item.get(key), str) for key in ("subject", "predicate", "object")
    )
