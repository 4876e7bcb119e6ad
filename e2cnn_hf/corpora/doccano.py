"""doccano's JSONL(relation) export."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any

from .checks import errors_at, listed, require, whole_number, with_issuer
from .problems import Problems
from .record_builder import NOT_ANNOTATED, RecordBuilder, Span
from .records import Record, placed_facts

WIDE = "Texts with an emoji or a rare character (offsets are read as doccano's default, UTF-16 units; check the names)"
HALVED = "Entities that begin or end within a character, so not in UTF-16 units (left out)"
DISPUTED = "Texts that users labelled differently (the labelling with the most relations is read)"


def is_doccano(row: Mapping[str, Any]) -> bool:
    """Its export also repeats every field of the imported file, which may be `triples` or `spo_list`."""
    entities = row.get("entities")
    return (
        "relations" in row
        and isinstance(entities, list)
        and all(isinstance(entity, Mapping) and "start_offset" in entity for entity in entities)
    )


def doccano_record(row: Mapping[str, Any], place: str, problems: Problems) -> Record | None:
    """`None` for a text that nobody has annotated."""
    builder = RecordBuilder(row.get("text"), place, problems)
    # A browser counts in UTF-16, where an emoji or a rare character is two units.
    edges = [0, *accumulate(1 + (ord(character) > 0xFFFF) for character in builder.text)]
    offsets = {units: offset for offset, units in enumerate(edges)}
    spans: dict[str, Span | None] = {}
    for entity in listed(row, "entities"):
        require(entity, ("id", "label", "start_offset", "end_offset"), "a doccano entity")
        start, end = whole_number(entity["start_offset"]), whole_number(entity["end_offset"])
        if all(isinstance(units, int) and 0 <= units <= edges[-1] for units in (start, end)):
            if start not in offsets or end not in offsets:
                problems.add(HALVED, place, f"{start}:{end}")
                continue
            start, end = offsets[start], offsets[end]
        spans[str(entity["id"])] = builder.span(start, end, entity["label"])
    for relation in listed(row, "relations"):
        require(relation, ("from_id", "to_id", "type"), "a doccano relation")
        builder.link(spans.get(str(relation["from_id"])), relation["type"], spans.get(str(relation["to_id"])))
    if not listed(row, "entities"):
        problems.add(NOT_ANNOTATED, place)
        return None
    record = builder.record()
    # The export does not say whether the project counted whole characters instead.
    if shifted := [entity["text"] for entity in record["entities"] if edges[entity["end"]] != entity["end"]]:
        problems.add(WIDE, place, ", ".join(shifted))
    return with_issuer(record, row)


def merge_users(rows: Iterable[tuple[str, Mapping[str, Any]]], problems: Problems) -> list[Record]:
    """One record a text, from the files of all users. Each file has every text, with that user's labels alone."""
    by_text = defaultdict(list)
    for place, row in rows:
        by_text[str(row.get("id")), str(row.get("text"))].append((place, row))
    merged = []
    for copies in by_text.values():
        records: list[Record] = []
        for place, row in [copy for copy in copies if copy[1]["entities"]] or copies[:1]:
            with errors_at(place):
                records += filter(None, [doccano_record(row, place, problems)])
        if records:
            merged.append(max(records, key=lambda record: (len(record["triples"]), len(record["entities"]))))
        if len({frozenset(placed_facts(record)) for record in records}) > 1:
            problems.add(DISPUTED, merged[-1]["id"])
    return merged
