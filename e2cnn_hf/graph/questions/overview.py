"""What a graph holds: its reports, and what became of their standard tables."""

from collections.abc import Iterable

from .answers import Answer, AnswerRow
from .stated import Node, Stated

_REPORT = ("name", "stock_code", "year", "document")


def reports_of(stated: Stated, issuers: Iterable[Node]) -> Answer:
    query = "SELECT count(*) FROM shown_facts WHERE report = ?"
    rows = [
        AnswerRow(
            _about(node, filing.year, filing.document) | {"facts": stated.store.value(query, filing.number)},
            {"name": node},
        )
        for node in issuers
        for filing in stated.filings(node)
    ]
    return Answer("reports", "Reports", (*_REPORT, "facts"), rows)


def parts_of(stated: Stated, issuers: Iterable[Node]) -> Answer:
    rows = [
        AnswerRow(_about(node, filing.year, filing.document) | vars(outcome), {"name": node})
        for node in issuers
        for filing in stated.filings(node)
        for outcome in filing.outcomes.values()
    ]
    return Answer("parts", "Standard tables", (*_REPORT, "part", "status", "rows", "page", "note"), rows)


def _about(node: Node, year: int | None, document: str) -> dict[str, object]:
    return dict(zip(_REPORT, (node.name, node.stock_code, year, document), strict=True))
