"""The shapes that the pipeline, the data sets and the metric share."""

from typing import NamedTuple, NotRequired, TypedDict

# How a label names the issuer where no word of its text does.
IMPLIED_ISSUER = "@"


class Entity(TypedDict):
    text: str
    type: str
    start: int
    end: int
    score: NotRequired[float]


class Triple(TypedDict):
    """Offsets slice the caller's text. They are `None` for an implied issuer, and for a label that its text lacks."""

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
    """A typed slice of a text. An empty one is the issuer, where the text implies it."""

    start: int
    end: int
    type: str

    @property
    def is_implied(self) -> bool:
        return self.start == self.end

    def overlaps(self, other: "Mention") -> bool:
        return self.start < other.end and other.start < self.end

    def moved(self, shift: int) -> "Mention":
        return Mention(self.start + shift, self.end + shift, self.type)


def make_entity(text: str, mention: Mention) -> Entity:
    start, end, entity_type = mention
    return {"text": text[start:end], "type": entity_type, "start": start, "end": end}


def make_triple(text: str, subject: Mention, predicate: str, object_: Mention) -> Triple:
    return {
        "subject": text[subject.start : subject.end] or IMPLIED_ISSUER,
        "subject_type": subject.type,
        "subject_start": None if subject.is_implied else subject.start,
        "subject_end": None if subject.is_implied else subject.end,
        "predicate": predicate,
        "object": text[object_.start : object_.end] or IMPLIED_ISSUER,
        "object_type": object_.type,
        "object_start": None if object_.is_implied else object_.start,
        "object_end": None if object_.is_implied else object_.end,
    }


def mentions_of(triple: Triple) -> tuple[Mention, Mention] | None:
    """The subject and the object, or `None` if either has no place in the text. `@` is placed at the other's start."""
    subject_start, subject_end = triple.get("subject_start"), triple.get("subject_end")
    object_start, object_end = triple.get("object_start"), triple.get("object_end")
    if subject_start is None and triple["subject"] == IMPLIED_ISSUER:
        subject_start = subject_end = object_start
    elif object_start is None and triple["object"] == IMPLIED_ISSUER:
        object_start = object_end = subject_start
    if subject_start is None or subject_end is None or object_start is None or object_end is None:
        return None
    return (
        Mention(subject_start, subject_end, triple["subject_type"]),
        Mention(object_start, object_end, triple["object_type"]),
    )
