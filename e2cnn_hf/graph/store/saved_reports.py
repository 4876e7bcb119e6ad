"""A report's facts, into the store and out of it."""

import json
from dataclasses import asdict, astuple, dataclass
from sqlite3 import Row
from typing import Any

from ...reports.facts import Fact, FactRow, Outcome, Status
from ...reports.issuer import Issuer
from ...reports.report_facts import ReportFacts
from .database import Store, as_json

# The report that holds the facts which the user has added.
CORRECTIONS = 0
OFFSETS = ("subject_start", "subject_end", "object_start", "object_end")


@dataclass(frozen=True)
class Stamp:
    """Which file a report came from, and how it was read. `model` is `None` if only its tables were.

    `origin` has the digest of its path, and after it those of its copies' paths.
    """

    document: str
    content: str | None = None
    origin: str | None = None
    reading: int | None = None
    model: str | None = None
    given_issuer: str | None = None
    is_prose_read: bool = False

    @property
    def origins(self) -> list[str]:
        return (self.origin or "").split()


_STAMP = ", ".join(Stamp.__annotations__)


def stamps(store: Store) -> dict[int, Stamp]:
    rows = store.execute(f"SELECT id, {_STAMP} FROM reports WHERE id != {CORRECTIONS} ORDER BY document")
    return {row[0]: Stamp(*row[1:]) for row in rows}


def add_report(store: Store, stamp: Stamp, report: ReportFacts, number: int | None = None) -> int:
    names = {"issuer": asdict(report.issuer), "former_names": report.former_names, "period": report.period}
    others = {"glossary": report.glossary, "stock_codes": report.stock_codes}
    if number is None:
        number = store.value(f"SELECT coalesce(max(id), {CORRECTIONS}) + 1 FROM reports")
    store.execute(
        f"INSERT INTO reports (id, {_STAMP}, year, issuer_names, other_names, passages_read) VALUES (?{', ?' * 11})",
        (number, *astuple(stamp), report.year, as_json(names), as_json(others), " ".join(report.passages_read)),
    )
    store.executemany("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?)", ((number, *astuple(x)) for x in report.outcomes))
    ends = dict.fromkeys((end.name, end.type) for fact in report.facts for end in (fact.subject, fact.object))
    first = store.value("SELECT coalesce(max(id), 0) + 1 FROM mentions")
    mentions = {end: mention for mention, end in enumerate(ends, first)}
    store.executemany(
        "INSERT INTO mentions (id, report, name, type) VALUES (?, ?, ?, ?)",
        ((mention, number, *end) for end, mention in mentions.items()),
    )
    store.executemany(
        "INSERT INTO facts (report, subject, predicate, object, source, score, page, sentence_number, sentence,"
        f" offsets, attributes) VALUES (?{', ?' * 10})",
        ((number, *_columns(fact, mentions)) for fact in report.facts),
    )
    return number


def _columns(fact: Fact, mentions: dict[tuple[str, str], int]) -> tuple[object, ...]:
    subject, object_, evidence = fact.subject, fact.object, fact.evidence
    return (
        *(mentions[subject.name, subject.type], fact.predicate, mentions[object_.name, object_.type]),
        *(fact.source, fact.score, evidence.page, evidence.sentence_number, evidence.sentence),
        as_json([subject.start, subject.end, object_.start, object_.end]),
        as_json({name: value for name, value in vars(fact.attributes).items() if value is not None}),
    )


def remove_report(store: Store, number: int) -> None:
    """Its issuer's other reports are linked anew, since its glossary served them too."""
    family = store.value("SELECT family FROM reports WHERE id = ?", number)
    store.execute("DELETE FROM reports WHERE id = ?", (number,))
    forget_family(store, family)


def forget_family(store: Store, family: str | None) -> None:
    store.execute("UPDATE reports SET linking = 0 WHERE family = ?", (family,))
    for table in ("ties", "people"):
        store.execute(f"DELETE FROM {table} WHERE family = ?", (family,))


def report_without_facts(row: Row) -> ReportFacts:
    """From a row of `reports`, which may have only the names of its issuer."""
    names = json.loads(row["issuer_names"])
    others = json.loads(row["other_names"]) if "other_names" in row.keys() else {}  # noqa: SIM118
    glossary, codes = others.get("glossary", {}), [(words, code) for words, code in others.get("stock_codes", ())]
    issuer = Issuer(**names.pop("issuer"))
    return ReportFacts(issuer, row["year"], glossary, codes, [], **names)


WRITTEN_FACTS = """
    SELECT facts.*, document, year, subjects.name AS subject_name, subjects.type AS subject_type,
        objects.name AS object_name, objects.type AS object_type
    FROM {facts} AS facts JOIN reports ON reports.id = facts.report
    JOIN mentions AS subjects ON subjects.id = facts.subject JOIN mentions AS objects ON objects.id = facts.object
"""


def fact_of(row: Row) -> Fact:
    """From a row of `WRITTEN_FACTS`."""
    offsets = dict(zip(OFFSETS, json.loads(row["offsets"]), strict=True))
    names = {"subject": row["subject_name"], "object": row["object_name"]}
    return Fact.of_row(dict(row) | names | offsets | json.loads(row["attributes"]))


def load_report(store: Store, number: int) -> ReportFacts:
    row = store.execute("SELECT * FROM reports WHERE id = ?", (number,)).fetchone()
    report = report_without_facts(row)
    query = f"{WRITTEN_FACTS.format(facts='facts')} WHERE facts.report = ? ORDER BY facts.id"
    report.facts = list(map(fact_of, store.execute(query, (number,))))
    report.outcomes, report.passages_read = outcomes_of(store, number), row["passages_read"].split()
    return report


def outcomes_of(store: Store, number: int) -> list[Outcome]:
    rows = store.execute("SELECT part, status, rows, page, note FROM parts WHERE report = ? ORDER BY rowid", (number,))
    return [Outcome(part, Status(status), *rest) for part, status, *rest in rows]


def keep_finished(store: Store, stamp: Stamp, report: ReportFacts) -> None:
    """Until the run adds it. A later reading of the same file takes its place."""
    stored = vars(report) | {
        "issuer": asdict(report.issuer),
        "facts": [{key: value for key, value in fact.row().items() if value is not None} for fact in report.facts],
        "outcomes": list(map(astuple, report.outcomes)),
    }
    with store.transaction():
        store.execute("DELETE FROM finished WHERE json_extract(stamp, '$.origin') = ?", (stamp.origin,))
        store.execute(
            "REPLACE INTO finished VALUES (?, ?, ?)", (stamp.content, as_json(asdict(stamp)), as_json(stored))
        )


def finished_stamps(store: Store) -> list[Stamp]:
    stored = (Stamp(**json.loads(stamp)) for stamp in store.column("SELECT stamp FROM finished"))
    return sorted(stored, key=lambda stamp: stamp.document)


def load_finished(store: Store, stamp: Stamp) -> ReportFacts:
    stored: dict[str, Any] = json.loads(store.value("SELECT report FROM finished WHERE content = ?", stamp.content))
    empty: FactRow = dict.fromkeys((*OFFSETS, "page", "year"))
    stored["facts"] = [Fact.of_row(empty | row) for row in stored["facts"]]
    stored["outcomes"] = [Outcome(part, Status(status), *rest) for part, status, *rest in stored["outcomes"]]
    stored["issuer"] = Issuer(**stored["issuer"])
    return ReportFacts(**stored)
