"""Checks labelled data before any work starts on it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ..text.names import name_key
from ..text.triples import IMPLIED_ISSUER, Triple
from .records import ENTITY_FEATURES, TRIPLE_FEATURES, Record


def checked_records(rows: Iterable[Any], source: str) -> list[Record]:
    """The rows as records, or an error that names `source`, the row and the fault."""
    records = []
    for number, row in enumerate(rows):
        with errors_at(place := f"{source}, row {number}"):
            records.append(record := shaped_record(row, place))
            for name, start, end in _placed_names(record):
                if fault := offset_fault(record["text"], name, start, end):
                    raise ValueError(f"{fault}. Offsets are Python slices.")
    return records


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def shaped_record(row: Any, place: str) -> Record:
    """A record whose fields are all there. Its offsets may still be wrong."""
    require(row, ("text", "triples"), "the record")
    text, triples, entities = row["text"], row["triples"], row.get("entities") or []
    if not (isinstance(text, str) and isinstance(triples, list) and isinstance(entities, list)):
        raise ValueError("text must be a string, and triples and entities must be lists.")
    for entity in entities:
        require(entity, ENTITY_FEATURES, "an entity")
        for key in ("text", "type"):
            require_label(entity[key], key)
    for triple in triples:
        require(triple, TRIPLE_FEATURES, "a triple")
        for key in ("subject", "subject_type", "predicate", "object", "object_type"):
            require_label(triple[key], key)
    entities, triples = (list(map(_with_whole_numbers, labels)) for labels in (entities, triples))
    places = row.get("places")
    places = places if isinstance(places, list) and len(places) == len(triples) else [place] * len(triples)
    record: Record = {
        "id": row.get("id", place),
        "text": text,
        "entities": entities,
        "triples": triples,
        "places": places,
    }
    return with_issuer(record, row)


def with_issuer(record: Record, row: Mapping[str, Any]) -> Record:
    if row.get("issuer") in (None, ""):
        # A label may say @ without saying who that is. It is then scored under that name.
        names = {name for triple in record["triples"] for name in (triple["subject"], triple["object"])}
        return {**record, "issuer": IMPLIED_ISSUER} if IMPLIED_ISSUER in names else record
    require_label(row["issuer"], "issuer")
    triples = [_with_implied_issuer(triple, row["issuer"]) for triple in record["triples"]]
    return {**record, "triples": triples, "issuer": row["issuer"]}


def _with_implied_issuer(triple: Any, issuer: str) -> Triple:
    """The pipeline gives an implied issuer its name, where a record has `@`."""
    roles = [role for role in ("subject", "object") if triple[f"{role}_start"] is None]
    return triple | {role: IMPLIED_ISSUER for role in roles if len(roles) == 1 and triple[role] == issuer}


def require(item: Any, keys: Iterable[str], what: str) -> None:
    if missing := [key for key in keys if not isinstance(item, Mapping) or key not in item]:
        raise ValueError(f"{what} has no {', '.join(missing)}.")


def require_label(value: Any, what: str) -> None:
    if not (isinstance(value, str) and value.strip()):
        raise ValueError(f"{what} must be a string that is not empty, not {value!r}.")


def listed(item: Mapping[str, Any], key: str) -> list[Any]:
    """The list under `key`, which may be absent or null."""
    if not isinstance(values := item.get(key) or [], list):
        raise ValueError(f"{key} must be a list.")
    return values


def offset_fault(text: str, name: str | None, start: Any, end: Any) -> str | None:
    if not (isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= len(text)):
        return f"the offsets {start!r}:{end!r}{f' of {name!r}' if name else ''} are not whole numbers within the text"
    if name is not None and name_key(text[start:end]) != name_key(name):
        return f"text[{start}:{end}] is {text[start:end][:60]!r}, not {name!r}"
    return None if text[start:end].strip() else f"text[{start}:{end}] is blank"


def whole_number(value: Any) -> Any:
    """pandas writes the offset 4 as 4.0 if any other is missing, and a spreadsheet as "4"."""
    if isinstance(value, str) and value.isdecimal() and len(value) < 10:
        return int(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _with_whole_numbers(label: Mapping[str, Any]) -> Any:
    return {key: whole_number(value) if key.endswith(("start", "end")) else value for key, value in label.items()}


def _placed_names(record: Any) -> Iterator[tuple[str, Any, Any]]:
    for entity in record["entities"]:
        yield entity["text"], entity["start"], entity["end"]
    for triple in record["triples"]:
        for role in ("subject", "object"):
            if (offsets := (triple[f"{role}_start"], triple[f"{role}_end"])) != (None, None):
                yield triple[role], *offsets
