"""The label set that a corpus uses."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from ..corpora.records import Record
from ..model.configuration_e2cnn import E2CNNConfig


def collect_labels(records: Iterable[Record]) -> dict[str, Any]:
    """The `entity_types`, `relations` and `type_pairs` of an `E2CNNConfig`."""
    entity_types: set[str] = set()
    pairs: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for record in records:
        entity_types.update(entity["type"] for entity in record["entities"])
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


def check_labels(records: Iterable[Record], config: E2CNNConfig) -> None:
    labels = collect_labels(records)
    for kind in ("entity_types", "relations"):
        if unknown := sorted(set(labels[kind]) - set(getattr(config, kind))):
            raise ValueError(f"The data has {kind.replace('_', ' ')} that the model lacks: {', '.join(unknown)}.")
