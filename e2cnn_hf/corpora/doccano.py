"""A row of doccano's JSONL(relation) export."""

from collections.abc import Mapping
from typing import Any

from .checks import listed, require
from .problems import Problems
from .record_builder import UNLABELLED, RecordBuilder
from .records import Record


def doccano_record(row: Mapping[str, Any], place: str, problems: Problems) -> Record:
    builder = RecordBuilder(row.get("text"), place, problems)
    spans = {}
    for entity in listed(row, "entities"):
        require(entity, ("id", "label", "start_offset", "end_offset"), "a doccano entity")
        spans[str(entity["id"])] = builder.span(entity["start_offset"], entity["end_offset"], entity["label"])
    for relation in listed(row, "relations"):
        require(relation, ("from_id", "to_id", "type"), "a doccano relation")
        builder.link(spans.get(str(relation["from_id"])), relation["type"], spans.get(str(relation["to_id"])))
    if not spans:
        problems.add(UNLABELLED, place)
    return builder.record()
