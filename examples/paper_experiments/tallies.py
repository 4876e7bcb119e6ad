"""What is kept of a run's predictions: counts for each sentence, from which every table and interval is made."""

from collections.abc import Sequence
from typing import Any

from e2cnn_hf.corpora.records import Record
from e2cnn_hf.model.configuration_e2cnn import E2CNNConfig
from e2cnn_hf.scoring.overlap import overlap_kinds, triple_key
from e2cnn_hf.text.names import name_key
from e2cnn_hf.text.triples import Extraction

# A rarer pair of types is a slip in the labels, and does not make a type right for a relation.
USUAL_SHARE = 0.01

UsualTypes = dict[str, set[tuple[str, str]]]


def usual_types(records: Sequence[Record], config: E2CNNConfig) -> UsualTypes:
    """For each relation, the pairs of types that it joins in training."""
    usual = {}
    for relation in config.relations:
        pairs = [
            (t["subject_type"], t["object_type"]) for r in records for t in r["triples"] if t["predicate"] == relation
        ]
        usual[relation] = {pair for pair in set(pairs) if pairs.count(pair) >= USUAL_SHARE * len(pairs)}
    return usual


def tally(prediction: Extraction, record: Record, usual: UsualTypes) -> dict[str, Any]:
    """`relations` maps each relation to its (right, predicted, gold) triples. No text is kept.

    A predicted triple is a `non_entity` if one of its names is no gold entity of the sentence, and else a
    `wrong_type` if the relation does not join the gold types of its names.
    """
    predicted, gold = (set(map(triple_key, side["triples"])) for side in (prediction, record))
    types: dict[str, set[str]] = {}
    for triple in record["triples"]:
        types.setdefault(name_key(triple["subject"]), set()).add(triple["subject_type"])
        types.setdefault(name_key(triple["object"]), set()).add(triple["object_type"])
    named = [(s, relation, o) for s, relation, o in predicted - gold if s in types and o in types]
    return {
        "kinds": sorted(overlap_kinds(record["triples"])),
        "relations": {
            relation: [sum(key[1] == relation for key in keys) for keys in (predicted & gold, predicted, gold)]
            for relation in sorted({key[1] for key in predicted | gold})
        },
        "non_entity": len(predicted - gold) - len(named),
        "wrong_type": sum(not any(a in types[s] and b in types[o] for a, b in usual[r]) for s, r, o in named),
    }


def counts(tallies: Sequence[dict[str, Any]], relation: str | None = None, kind: str | None = None) -> list[list[int]]:
    """(right, predicted, gold) for each sentence, or each of one overlap `kind`; of all relations, or of one."""
    return [
        [
            sum(each[column] for name, each in sentence["relations"].items() if relation in (None, name))
            for column in range(3)
        ]
        for sentence in tallies
        if kind is None or kind in sentence["kinds"]
    ]
