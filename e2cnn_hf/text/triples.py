"""The shapes that the pipeline, the data sets and the metric share."""

from typing import NamedTuple, NotRequired, TypedDict


class Entity(TypedDict):
    text: str
    type: str
    start: int
    end: int
    score: NotRequired[float]


class Triple(TypedDict):
    """Offsets slice the caller's text. They are `None` only in a label that its text does not hold."""

    subject: str
    subject_type: str
    subject_start: int | None
    subject_end: int | None
    predicate: str
    object: str
    object_type: str
    object_start: int | None
    object_end: int | None
    score: NotRequired[float]


class Extraction(TypedDict):
    entities: list[Entity]
    triples: list[Triple]


class Mention(NamedTuple):
    """A typed slice of a text."""

    start: int
    end: int
    type: str

    def overlaps(self, other: "Mention") -> bool:
        return self.start < other.end and other.start < self.end

    def moved(self, shift: int) -> "Mention":
        return Mention(self.start + shift, self.end + shift, self.type)


def make_entity(text: str, mention: Mention) -> Entity:
    start, end, entity_type = mention
    return {"text": text[start:end], "type": entity_type, "start": start, "end": end}


def make_triple(text: str, subject: Mention, predicate: str, object_: Mention) -> Triple:
    return {
        "subject": text[subject.start : subject.end],
        "subject_type": subject.type,
        "subject_start": subject.start,
        "subject_end": subject.end,
        "predicate": predicate,
        "object": text[object_.start : object_.end],
        "object_type": object_.type,
        "object_start": object_.start,
        "object_end": object_.end,
    }


def mentions_of(triple: Triple) -> tuple[Mention, Mention] | None:
    """The subject and the object, or `None` if either has no place in the text."""
    subject_start, subject_end = triple.get("subject_start"), triple.get("subject_end")
    object_start, object_end = triple.get("object_start"), triple.get("object_end")
    if subject_start is None or subject_end is None or object_start is None or object_end is None:
        return None
    return (
        Mention(subject_start, subject_end, triple["subject_type"]),
        Mention(object_start, object_end, triple["object_type"]),
    )
