"""The nodes, reports and facts of a store, as the questions take them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from sqlite3 import Row
from typing import Any, NamedTuple

from ...reports.facts import MODEL, Outcome, Status
from ..linking.strengths import Strength
from ..linking.ties import code_of
from ..store.database import Store, as_json
from ..store.saved_reports import CORRECTIONS, outcomes_of


class Node(NamedTuple):
    number: int
    id: str
    name: str
    type: str
    is_issuer: bool
    strength: int | None

    @property
    def stock_code(self) -> str | None:
        return code_of(self.id) or None

    @property
    def is_party(self) -> bool:
        """A company or a person, and no place, business or product."""
        return not self.id.startswith("term:")

    @property
    def is_person(self) -> bool:
        return self.id.startswith("person:")

    @property
    def is_nominee(self) -> bool:
        return self.strength == Strength.NOMINEE


@dataclass(frozen=True)
class Filing:
    """One report of an issuer."""

    number: int
    document: str
    year: int | None
    outcomes: dict[str, Outcome]

    @property
    def parts_read(self) -> int:
        return sum(outcome.status is Status.READ for outcome in self.outcomes.values())

    def is_whole(self, part: str) -> bool:
        """Whether all that the part lists is known. That there is no controller must be said, not left blank."""
        is_none = self.status(part) is Status.NOT_APPLICABLE
        is_blank = is_none and part in ("controller", "parent") and self.outcomes[part].note is None
        return self.status(part) is Status.READ or (is_none and not is_blank)

    def status(self, part: str) -> Status:
        return self.outcomes[part].status if part in self.outcomes else Status.NOT_FOUND


@dataclass
class Statement:
    """A fact between two nodes. `issuer` is the node whose report states it."""

    number: int
    subject: Node
    predicate: str
    object: Node
    source: str
    score: float
    report: int
    issuer: int | None
    document: str
    year: int | None
    page: int | None
    sentence_number: int
    sentence: str
    stored_attributes: str

    @cached_property
    def attributes(self) -> dict[str, Any]:
        return json.loads(self.stored_attributes)

    def other(self, node: Node) -> Node:
        return self.object if self.subject.number == node.number else self.subject

    @property
    def merit(self) -> tuple[int, bool, float, str, int]:
        """Lower for the better of two: the user's, the later, the table's, the surer, the first."""
        lateness = 10_000 if self.report == CORRECTIONS else self.year or 0
        return -lateness, self.source == MODEL, -self.score, self.document, self.sentence_number


_STATEMENTS = """
    SELECT facts.id, subject_node, predicate, object_node, source, score, report, issuer, document, year, page,
        sentence_number, sentence, attributes
    FROM shown_facts AS facts JOIN reports ON reports.id = facts.report
"""


class Stated:
    """Keeps the nodes that it has looked up, so it serves one question or one set of views."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._nodes: dict[int, Node] = {}

    def nodes(self, numbers: Iterable[int]) -> list[Node]:
        numbers = list(numbers)
        if new := [number for number in numbers if number not in self._nodes]:
            query = f"SELECT {', '.join(Node._fields)} FROM nodes WHERE number IN (SELECT value FROM json_each(?))"
            self._nodes |= {row[0]: Node(*row) for row in self.store.execute(query, (as_json(new),))}
        return [self._nodes[number] for number in numbers]

    def node(self, number: int) -> Node:
        return self._nodes.get(number) or self.nodes([number])[0]

    def issuers(self) -> list[Node]:
        numbers = self.store.column("SELECT DISTINCT issuer FROM reports WHERE issuer")
        return sorted(self.nodes(numbers), key=lambda node: node.id)

    def filings(self, issuer: Node) -> list[Filing]:
        """The latest first, and within a year the one with the most tables."""
        rows = self.store.execute(
            "SELECT id, document, year FROM reports WHERE issuer = ?", (issuer.number,)
        ).fetchall()
        filings = [
            Filing(number, document, year, {each.part: each for each in outcomes_of(self.store, number)})
            for number, document, year in rows
        ]
        return sorted(filings, key=lambda each: (-(each.year or 0), -each.parts_read, each.document))

    def where(self, condition: str, *parameters: object) -> list[Statement]:
        """In the order of their documents and sentences."""
        rows: list[Row] = self.store.execute(f"{_STATEMENTS} WHERE {condition}", parameters).fetchall()
        self.nodes({row[end] for row in rows for end in ("subject_node", "object_node")})
        found = [Statement(row[0], self._nodes[row[1]], row[2], self._nodes[row[3]], *row[4:]) for row in rows]
        return sorted(found, key=lambda each: (each.document, each.sentence_number, each.number))

    def about(self, node: Node) -> list[Statement]:
        return self.where("subject_node = ?1 OR object_node = ?1", node.number)

    def is_superseded(self, statement: Statement, up_to: int | None = None) -> bool:
        """Whether a later table of the same kind and issuer was read whole, and does not have this fact."""
        part = "officers" if statement.source == "officer_pay" else statement.source
        filings = self.filings(self.node(statement.issuer)) if statement.issuer else []
        years = range((statement.year or 0) + 1, (up_to or 10_000) + 1)
        latest = next((each for each in filings if each.year in years and each.is_whole(part)), None)
        query = "SELECT 1 FROM shown_facts WHERE subject_node = ? AND predicate = ? AND object_node = ? AND +report = ?"
        fact = statement.subject.number, statement.predicate, statement.object.number
        return latest is not None and not self.store.value(query, *fact, latest.number)

    def between(self, first: int, second: int) -> list[Statement]:
        """In either direction."""
        return self.where(
            "(subject_node = ?1 AND object_node = ?2) OR (subject_node = ?2 AND object_node = ?1)", first, second
        )
