"""A fact, with the place in a report that states it."""

from dataclasses import dataclass
from typing import NotRequired

from ..text.triples import Triple


class FactRow(Triple):
    """A fact as every export has it. Linking adds the ids of its nodes."""

    document: str
    year: int | None
    page: int | None
    sentence_number: int
    sentence: str
    subject_id: NotRequired[str]
    object_id: NotRequired[str]


@dataclass(frozen=True)
class Named:
    """A name as written. Its offsets index the evidence's sentence, and are `None` for an implied issuer."""

    name: str
    type: str
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True)
class Evidence:
    document: str
    page: int | None
    sentence_number: int
    sentence: str


@dataclass(frozen=True)
class Fact:
    """`year` is the report's."""

    subject: Named
    predicate: str
    object: Named
    score: float
    year: int | None
    evidence: Evidence

    @classmethod
    def of(cls, triple: Triple, year: int | None, evidence: Evidence) -> "Fact":
        subject = Named(triple["subject"], triple["subject_type"], triple["subject_start"], triple["subject_end"])
        object_ = Named(triple["object"], triple["object_type"], triple["object_start"], triple["object_end"])
        return cls(subject, triple["predicate"], object_, round(triple["score"], 4), year, evidence)

    def row(self) -> FactRow:
        return {
            "document": self.evidence.document,
            "year": self.year,
            "subject": self.subject.name,
            "subject_type": self.subject.type,
            "subject_start": self.subject.start,
            "subject_end": self.subject.end,
            "predicate": self.predicate,
            "object": self.object.name,
            "object_type": self.object.type,
            "object_start": self.object.start,
            "object_end": self.object.end,
            "score": self.score,
            "page": self.evidence.page,
            "sentence_number": self.evidence.sentence_number,
            "sentence": self.evidence.sentence,
        }
