"""The record that every corpus is made of."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from datasets import Features, List, Value

from ..text.triples import Entity, Mention, Triple, make_entity, mentions_of


class Record(TypedDict):
    id: str
    text: str
    entities: list[Entity]
    triples: list[Triple]
    # Whose filing the text is from. In scoring, 公司 and the like stand for this name.
    issuer: NotRequired[str]
    # Where each triple was read, for messages. It is never stored.
    places: NotRequired[list[str]]


_TEXT, _OFFSET = Value("string"), Value("int32")
ENTITY_FEATURES = {"text": _TEXT, "type": _TEXT, "start": _OFFSET, "end": _OFFSET}
TRIPLE_FEATURES = {
    "subject": _TEXT,
    "subject_type": _TEXT,
    "subject_start": _OFFSET,
    "subject_end": _OFFSET,
    "predicate": _TEXT,
    "object": _TEXT,
    "object_type": _TEXT,
    "object_start": _OFFSET,
    "object_end": _OFFSET,
}
RECORD_FEATURES = Features(
    {"id": _TEXT, "text": _TEXT, "entities": List(ENTITY_FEATURES), "triples": List(TRIPLE_FEATURES)}
)


def make_record(record_id: str, text: str, triples: list[Triple], mentions: Iterable[Mention] = ()) -> Record:
    """A record whose entities are the triples' subjects and objects, and any further `mentions`."""
    every_mention = {*mentions, *(mention for triple in triples for mention in mentions_of(triple) or ())}
    entities = [make_entity(text, mention) for mention in sorted(every_mention) if not mention.is_implied]
    return {"id": record_id, "text": text, "entities": entities, "triples": triples}


def entity_mentions(record: Record) -> list[Mention]:
    return [Mention(entity["start"], entity["end"], entity["type"]) for entity in record["entities"]]


def relations_of(records: Iterable[Record]) -> set[str]:
    return {triple["predicate"] for record in records for triple in record["triples"]}


def places_of(record: Record) -> list[str]:
    return record.get("places") or [str(record["id"])] * len(record["triples"])


def placed_facts(record: Record) -> list[tuple[Mention, str, Mention]]:
    """The subject, predicate and object of each triple that has a place in the text."""
    return [(pair[0], triple["predicate"], pair[1]) for triple in record["triples"] if (pair := mentions_of(triple))]
