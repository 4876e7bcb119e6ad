"""Micro scores over each text's set of triples, with their breakdowns."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from ..text.issuer_words import ISSUER_WORDS
from ..text.names import name_key
from ..text.triples import IMPLIED_ISSUER, Extraction
from .overlap import OVERLAP_KINDS, TripleKey, overlap_kinds, triple_key
from .prf import Counts


def score_extractions(predictions: Iterable[Extraction], references: Iterable[Any]) -> dict[str, Any]:
    """See `TripleMetric` for the result."""
    overall = entities = Counts()
    by_relation: dict[str, Counts] = defaultdict(Counts)
    by_overlap = dict.fromkeys(OVERLAP_KINDS, Counts())
    factless = {"texts": 0, "with_triples": 0}
    for prediction, reference in zip(predictions, references, strict=True):
        predicted, gold = compared_keys(prediction, reference)
        prediction, reference = (_with_issuer_named(side, reference.get("issuer")) for side in (prediction, reference))
        if not reference["triples"]:
            factless["texts"] += 1
            factless["with_triples"] += bool(prediction["triples"])
        counts = Counts.compare(predicted, gold)
        overall += counts
        for kind in overlap_kinds(reference["triples"]):
            by_overlap[kind] += counts
        for triple in predicted | gold:
            by_relation[triple[1]] += Counts.compare({triple} & predicted, {triple} & gold)
        entities += Counts.compare(_entity_keys(prediction), _entity_keys(reference))
    return {
        **overall.scores(),
        "by_relation": {relation: by_relation[relation].scores() for relation in sorted(by_relation)},
        "by_overlap": {kind: counts.scores() for kind, counts in by_overlap.items()},
        "entities": entities.scores(),
        "factless": factless,
    }


def without_relations(predictions: Iterable[Extraction], relations: Collection[str]) -> list[Extraction]:
    """Data that never labels a relation cannot say whether a triple of it is right."""
    return [
        {**prediction, "triples": [triple for triple in prediction["triples"] if triple["predicate"] not in relations]}
        for prediction in predictions
    ]


def compared_keys(prediction: Extraction, reference: Any) -> tuple[set[TripleKey], set[TripleKey]]:
    """The predicted and the gold triples of one text, as they are compared."""
    predicted, gold = (_with_issuer_named(side, reference.get("issuer"))["triples"] for side in (prediction, reference))
    return set(map(triple_key, predicted)), set(map(triple_key, gold))


def _with_issuer_named(extraction: Any, issuer: str | None) -> Any:
    """A label must be a slice of its text, so it says 公司, or else @, where the pipeline gives the issuer's name."""
    if not issuer:
        return extraction

    def named(label: dict[str, Any], *keys: str) -> dict[str, Any]:
        return label | {key: issuer for key in keys if name_key(label[key]) in (*ISSUER_WORDS, IMPLIED_ISSUER)}

    return {
        "entities": [named(entity, "text") for entity in extraction["entities"]],
        "triples": [named(triple, "subject", "object") for triple in extraction["triples"]],
    }


def _entity_keys(extraction: Extraction) -> set[tuple[str, str]]:
    # By name and not by offset, because corpora label an arbitrary one of a name's occurrences.
    keys = {(name_key(entity["text"]), entity["type"]) for entity in extraction["entities"]}
    for triple in extraction["triples"]:
        keys.add((name_key(triple["subject"]), triple["subject_type"]))
        keys.add((name_key(triple["object"]), triple["object_type"]))
    return {(name, entity_type) for name, entity_type in keys if entity_type is not None}
