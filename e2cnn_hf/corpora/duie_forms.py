"""A row in any of DuIE's three forms. They give names, and no offsets."""

from collections.abc import Mapping
from typing import Any

from ..text.triples import mentions_of
from .checks import listed, require, require_label, with_issuer
from .duie_schema import RENAMED_TYPES, types_of
from .placing import Label, place_triples
from .problems import Problems
from .records import Record, make_record

LIST_KEYS = ("spo_list", "triple_list")
QUALIFIERS = "Further values beside an object's @value (left out)"
EMPTY_NAME = "Triples with an empty name (left out)"


def duie_record(row: Mapping[str, Any], place: str, problems: Problems) -> Record:
    """The row as it is, with no cleaning."""
    labels = duie_labels(row, place, problems)
    issuer = with_issuer(make_record(place, row["text"], []), row).get("issuer")
    triples = place_triples(row["text"], labels, issuer)
    for triple in triples:
        if mentions_of(triple) is None:
            cause = "Triples with a name that is not in their text (never trained on, but counted as gold)"
            problems.add(cause, place, f"{triple['subject']} {triple['predicate']} {triple['object']}")
    return with_issuer({**make_record(place, row["text"], triples), "places": [place] * len(triples)}, row)


def duie_labels(row: Mapping[str, Any], place: str, problems: Problems) -> list[Label]:
    key = next((key for key in LIST_KEYS if key in row), None)
    if key is None or not isinstance(row.get("text"), str):
        raise ValueError('a DuIE row needs a "text", and a "spo_list" or "triple_list". Test files have no labels.')
    labels = []
    for item in listed(row, key):
        label = _label(item)
        if isinstance(item, Mapping) and isinstance(item["object"], Mapping):
            for qualifier in (name for name, value in item["object"].items() if name != "@value" and value):
                problems.add(QUALIFIERS, place, qualifier)
        if label.subject.strip() and label.object.strip():
            labels.append(label)
        else:
            problems.add(EMPTY_NAME, place, label.predicate)
    return labels


def _label(item: Any) -> Label:
    if isinstance(item, list) and len(item) == 3:
        item = dict(zip(("subject", "predicate", "object"), item, strict=True))
    require(item, ("subject", "predicate", "object"), "a triple, which is an object or a list of three,")
    subject, predicate, object_ = (_main_value(item[key]) for key in ("subject", "predicate", "object"))
    if not (isinstance(subject, str) and isinstance(object_, str)):
        raise ValueError(f"a triple's names must be strings, not {subject!r} and {object_!r}.")
    require_label(predicate, "predicate")
    types = []
    for key, implied in zip(("subject_type", "object_type"), types_of(subject, predicate), strict=True):
        require_label(given := _main_value(item.get(key)) or implied, key)
        types.append(RENAMED_TYPES.get(given, given))
    return Label(subject, types[0], predicate, object_, types[1])


def _main_value(value: Any) -> Any:
    return value.get("@value") if isinstance(value, Mapping) else value
