"""Turns a row of any supported JSON form into a record."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from ..text.triples import IMPLIED_ISSUER, Mention
from .checks import errors_at, shaped_record, with_issuer
from .doccano import doccano_record, is_doccano
from .duie_forms import LIST_KEYS, duie_record
from .label_studio import label_studio_record
from .problems import Problems
from .record_builder import RecordBuilder, Span
from .records import Record


def records_from_rows(rows: Iterable[tuple[str, Mapping[str, Any]]], problems: Problems) -> list[Record]:
    """`rows` are pairs of a place and what stands there."""
    records = []
    for place, row in rows:
        with errors_at(place):
            records.append(_record(row, place, problems))
    return [record for record in records if record is not None]


def _record(row: Mapping[str, Any], place: str, problems: Problems) -> Record | None:
    if is_doccano(row):
        return doccano_record(row, place, problems)
    if "triples" in row:
        return _own_record(row, place, problems)
    if any(key in row for key in LIST_KEYS):
        return duie_record(row, place, problems)
    if "relations" in row:
        return doccano_record(row, place, problems)
    if "annotations" in row and "data" in row:
        return label_studio_record(row, place, problems)
    raise ValueError(
        "the record has no triples, spo_list, triple_list, relations or annotations. "
        "Export from doccano as JSONL(relation), and from Label Studio as JSON, not JSON-MIN."
    )


def _own_record(row: Mapping[str, Any], place: str, problems: Problems) -> Record:
    record: Any = shaped_record(row, place)
    builder = RecordBuilder(record["text"], place, problems)

    @cache  # so that an entity in five triples is reported once
    def span(name: str, label: str, start: Any, end: Any) -> Span | None:
        if start is not None or end is not None:
            return builder.span(start, end, label, name)
        return Span(name, label, Mention(0, 0, label) if name == IMPLIED_ISSUER else None)

    try:
        for entity in record["entities"]:
            span(entity["text"], entity["type"], entity["start"], entity["end"])
        for triple in record["triples"]:
            subject, object_ = (
                span(*(triple[role + key] for key in ("", "_type", "_start", "_end"))) for role in ("subject", "object")
            )
            builder.link(subject, triple["predicate"], object_)
    except TypeError:
        raise ValueError("an offset must be a whole number or null.") from None
    return with_issuer(builder.record(record["id"]), row)
