"""Checks labelled data before any work starts on it."""

from collections.abc import Iterable, Mapping
from typing import Any

from .records import ENTITY_FEATURES, TRIPLE_FEATURES, Record, name_key


def checked_records(rows: Iterable[Any], source: str) -> list[Record]:
    """The rows as records, or an error that names `source`, the row and the fault."""
    return [checked_record(row, f"{source}, row {number}") for number, row in enumerate(rows)]


def checked_record(row: Any, place: str) -> Record:
    try:
        return _checked_record(row, default_id=place)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def _checked_record(row: Any, default_id: str) -> Record:
    _require(row, ("text", "triples"), "the record")
    text, triples, entities = row["text"], row["triples"], row.get("entities") or []
    if not (isinstance(text, str) and isinstance(triples, list) and isinstance(entities, list)):
        raise ValueError("text must be a string, and triples and entities must be lists.")
    entities, triples = list(map(_with_whole_numbers, entities)), list(map(_with_whole_numbers, triples))
    for entity in entities:
        _require(entity, ENTITY_FEATURES, "an entity")
        _require_strings(entity, ("text", "type"))
        _check_offsets(text, entity["text"], entity["start"], entity["end"])
    for triple in triples:
        _require(triple, TRIPLE_FEATURES, "a triple")
        _require_strings(triple, ("subject", "subject_type", "predicate", "object", "object_type"))
        for role in ("subject", "object"):
            if (offsets := (triple[f"{role}_start"], triple[f"{role}_end"])) != (None, None):
                _check_offsets(text, triple[role], *offsets)
    return {"id": row.get("id", default_id), "text": text, "entities": entities, "triples": triples}


def _with_whole_numbers(label: Any) -> Any:
    """pandas writes the offset 4 as 4.0 if any other is missing."""
    if not isinstance(label, Mapping):
        return label
    return {
        key: int(value) if isinstance(value, float) and value.is_integer() else value for key, value in label.items()
    }


def _require(item: Any, keys: Iterable[str], what: str) -> None:
    if missing := [key for key in keys if not isinstance(item, Mapping) or key not in item]:
        raise ValueError(f"{what} has no {', '.join(missing)}.")


def _require_strings(item: Mapping[str, Any], keys: Iterable[str]) -> None:
    for key in keys:
        if not (isinstance(item[key], str) and item[key].strip()):
            raise ValueError(f"{key} must be a string that is not empty, not {item[key]!r}.")


def _check_offsets(text: str, name: str, start: Any, end: Any) -> None:
    if not (isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= len(text)):
        raise ValueError(f"the offsets {start!r}:{end!r} of {name!r} are not whole numbers within the text.")
    if name_key(text[start:end]) != name_key(name):
        raise ValueError(f"text[{start}:{end}] is {text[start:end]!r}, not {name!r}. Offsets are Python slices.")
