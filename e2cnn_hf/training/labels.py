"""The label set that a corpus uses, and how a trained model takes on more."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from copy import deepcopy
from typing import Any

import torch

from ..corpora.problems import Problems
from ..corpora.records import Record, places_of
from ..model.configuration_e2cnn import E2CNNConfig
from ..model.modeling_e2cnn import E2CNNForTripleExtraction

# These hold two blocks of rows, each ordered by label. Every other layer that depends on the labels holds one.
_TWO_BLOCKS = ("span_head.queries_and_keys.", "span_head.edges.")


def collect_labels(records: Iterable[Record]) -> dict[str, Any]:
    """The `entity_types`, `relations` and `type_pairs` of an `E2CNNConfig`."""
    entity_types: set[str] = set()
    pairs: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for record in records:
        entity_types.update(entity["type"] for entity in record.get("entities") or ())
        for triple in record["triples"]:
            pair = triple["subject_type"], triple["object_type"]
            entity_types.update(pair)
            pairs[triple["predicate"]][pair] += 1
    if not pairs:
        raise ValueError("The training data holds no triple to learn from.")
    return {
        "entity_types": sorted(entity_types),
        "relations": sorted(pairs),
        "type_pairs": {
            relation: [list(pair) for pair, _ in pairs[relation].most_common()] for relation in sorted(pairs)
        },
    }


def add_labels(model: E2CNNForTripleExtraction, records: Iterable[Record]) -> E2CNNForTripleExtraction:
    """A copy of `model` that also has the labels of `records`. What it has learnt of its own is kept."""
    labels = collect_labels(records)
    config = deepcopy(model.config)
    allow_type_pairs(config, labels["type_pairs"])
    config.type_pairs |= {r: labels["type_pairs"][r] for r in labels["relations"] if r not in config.relations}
    config.entity_types = list(dict.fromkeys([*config.entity_types, *labels["entity_types"]]))
    config.relations = list(dict.fromkeys([*config.relations, *labels["relations"]]))

    grown = E2CNNForTripleExtraction(config).to(model.device)
    grown.name_or_path, grown.origin = model.name_or_path, model.origin
    weights = grown.state_dict()
    with torch.no_grad():
        for name, learnt in model.state_dict().items():
            blocks = 2 if name.startswith(_TWO_BLOCKS) else 1
            weights[name].view(blocks, -1)[:, : learnt.numel() // blocks] = learnt.reshape(blocks, -1)
    return grown.train(model.training)


def allow_type_pairs(config: E2CNNConfig, type_pairs: dict[str, list[list[str]]]) -> None:
    """Decoding would rule out a pair of types that is new to a relation, however well it was learnt."""
    for relation, known in config.type_pairs.items():
        if known:
            known += [pair for pair in type_pairs.get(relation, ()) if pair not in known]


def check_labels(labels: dict[str, Any], config: E2CNNConfig) -> None:
    for kind in ("entity_types", "relations"):
        if unknown := sorted(set(labels[kind]) - set(getattr(config, kind))):
            raise ValueError(
                f"The data has {kind.replace('_', ' ')} that the model lacks: {', '.join(unknown)}. "
                "Train add_labels(model, records) in its place."
            )


def unknown_labels(records: Iterable[Record], config: E2CNNConfig, split: str) -> Problems:
    """The gold triples whose labels the model cannot give."""
    problems = Problems()
    for record in records:
        for triple, place in zip(record["triples"], places_of(record), strict=True):
            if triple["predicate"] not in config.relations:
                cause = f"{split}: triples of a relation that the model does not know (counted as missed)"
                problems.add(cause, place, triple["predicate"])
            elif types := sorted({triple["subject_type"], triple["object_type"]} - set(config.entity_types)):
                cause = f"{split}: triples with an entity type that the model does not know (scored by name)"
                problems.add(cause, place, ", ".join(types))
        in_triples = {kind for triple in record["triples"] for kind in (triple["subject_type"], triple["object_type"])}
        for entity in record["entities"]:
            if entity["type"] not in config.entity_types and entity["type"] not in in_triples:
                cause = f"{split}: other entities of a type that the model does not know"
                problems.add(cause, str(record["id"]), f"{entity['text']} ({entity['type']})")
    return problems
