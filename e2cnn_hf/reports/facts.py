"""A fact, with the place in a report that states it."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any, cast

from ..text.triples import Triple

PERSON_TYPE, PLACE_TYPE, BUSINESS_TYPE = "人员", "地域", "业务"
OWNS, CONTROLS, INVESTS_IN = "拥有", "控制", "投资"
RELATED_TO, AUDITS, GUARANTEES_FOR, DEALS_WITH = "关联", "审计", "担保", "交易"
IS_IN, RUNS, WORKS_WITH = "位于", "开展", "合作"
WORKS_AT, FORMERLY_AT = "任职于", "曾任职于"
# The `source` of a fact from prose.
MODEL = "model"

# A fact as every export has it: a triple, its evidence, its source and its attributes, side by side.
FactRow = dict[str, Any]


@dataclass(frozen=True)
class Attributes:
    """What a table's row adds to a fact. Stakes are in percent, `amount` is in yuan, and dates are ISO 8601."""

    stake: float | None = None
    indirect_stake: float | None = None
    shares: int | None = None
    pledged_shares: int | None = None
    share_status: str | None = None
    post: str | None = None
    sex: str | None = None
    age: int | None = None
    birth_year: int | None = None
    term_start: str | None = None
    term_end: str | None = None
    relationship: str | None = None
    amount: float | None = None
    fulfilled: str | None = None
    direction: str | None = None
    goods: str | None = None


ATTRIBUTES = tuple(each.name for each in fields(Attributes))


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
    source: str = MODEL
    attributes: Attributes = Attributes()

    @classmethod
    def of(cls, triple: Triple, year: int | None, evidence: Evidence) -> "Fact":
        subject = Named(triple["subject"], triple["subject_type"], triple["subject_start"], triple["subject_end"])
        object_ = Named(triple["object"], triple["object_type"], triple["object_start"], triple["object_end"])
        return cls(subject, triple["predicate"], object_, round(triple["score"], 4), year, evidence)

    @classmethod
    def of_row(cls, row: FactRow) -> "Fact":
        evidence = Evidence(row["document"], row["page"], row["sentence_number"], row["sentence"])
        attributes = Attributes(**{name: row.get(name) for name in ATTRIBUTES})
        fact = cls.of(cast(Triple, row), row["year"], evidence)
        return replace(fact, source=row.get("source", MODEL), attributes=attributes)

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
            "source": self.source,
            **vars(self.attributes),
        }


class Status(StrEnum):
    READ = "read"
    PARTLY_READ = "partly read"
    NOT_APPLICABLE = "not applicable"
    NOT_FOUND = "not found"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Outcome:
    """What became of one standard part of a report. `note` is the fault, or the sentence that says there is none."""

    part: str
    status: Status
    rows: int = 0
    page: int | None = None
    note: str | None = None
