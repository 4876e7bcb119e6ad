"""What changed between two of an issuer's reports. Only tables that were read whole in both are compared."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ...reports.facts import MODEL, WORKS_AT
from . import topics
from .answers import Answer, AnswerRow, stakes_in_words
from .company import Profile
from .stated import Node, Stated, Statement
from .topics import Topic

_SIDES = ("before", "after")
_PLACE = ("year", "document", "page")
_COLUMNS = ("part", "change", "name", *_SIDES, *(f"{column}_{side}" for side in _SIDES for column in _PLACE))


def _stakes(statements: Sequence[Statement]) -> str:
    return ", ".join(dict.fromkeys(stakes_in_words(each.attributes) for each in statements))


def _posts(statements: Sequence[Statement]) -> str:
    posts = {post for each in statements for post in re.split("[、，,/；;兼 ]", each.attributes.get("post", ""))}
    return "、".join(sorted(posts - {""}))


@dataclass(frozen=True)
class Compared:
    """`detail` says what a party's facts come to."""

    topic: Topic
    detail: Callable[[Sequence[Statement]], str] = lambda statements: ""


_COMPARED = (
    Compared(topics.CONTROLLER),
    Compared(topics.PARENT),
    Compared(topics.SHAREHOLDERS, _stakes),
    Compared(topics.SUBSIDIARIES, _stakes),
    Compared(topics.ASSOCIATES, _stakes),
    Compared(topics.OFFICERS, _posts),
    Compared(topics.AUDITOR),
)


def compared_years(stated: Stated, node: Node) -> list[int]:
    """Those of its reports with tables, or else of all its reports."""
    filings = [each for each in stated.filings(node) if each.year is not None]
    with_tables = {each.year for each in filings if each.parts_read > 1}
    return sorted(filter(None, with_tables if len(with_tables) > 1 else {each.year for each in filings}))


def changes_of(stated: Stated, node: Node, years: Sequence[int] | None = None) -> Answer:
    known = sorted({each.year for each in stated.filings(node) if each.year is not None})
    if years is not None and len(set(years)) != 2:
        raise ValueError("Give two different years to compare, or none for the two latest.")
    years = compared_years(stated, node)[-2:] if years is None else sorted(years)
    if len(years) != 2 or not set(years) <= set(known):
        has = f"reports of {', '.join(map(str, known))}" if known else "no report"
        raise ValueError(f"It takes reports of two years to compare, and the graph has {has} of {node.name}.")
    profiles = [Profile(stated, node, year) for year in years]
    rows = [row for compared in _COMPARED for row in _changes(compared, profiles)]
    return Answer("changes", f"{node.name}: changes from {years[0]} to {years[1]}", _COLUMNS, rows)


def _changes(compared: Compared, profiles: Sequence[Profile]) -> Iterator[AnswerRow]:
    part = compared.topic.part or ""
    places: dict[str, object] = {}
    statuses, listed, is_comparable = [], [], True
    for side, profile in zip(_SIDES, profiles, strict=True):
        filing = profile.filing_for(part) or profile.filings[0]
        page = filing.outcomes[part].page if part in filing.outcomes else None
        places |= {f"year_{side}": filing.year, f"document_{side}": filing.document, f"page_{side}": page}
        statuses.append(filing.status(part))
        is_comparable &= filing.is_whole(part)
        listed.append(_by_party(profile, compared.topic))
    if not is_comparable:
        yield AnswerRow({"part": part, "change": "not compared", **dict(zip(_SIDES, statuses, strict=True)), **places})
        return
    before, after = listed
    for party in dict.fromkeys([*after, *before]):
        details = [compared.detail(each[party]) or None if party in each else None for each in listed]
        change = "added" if party not in before else "removed" if party not in after else "changed"
        if change != "changed" or details[0] != details[1]:
            pages = {
                f"page_{side}": each[party][0].page for side, each in zip(_SIDES, listed, strict=True) if party in each
            }
            values = {"part": part, "change": change, "name": party.name, **dict(zip(_SIDES, details, strict=True))}
            facts = [statement.number for each in listed for statement in each.get(party, ())]
            yield AnswerRow(values | places | pages, {"name": party}, facts)


def _by_party(profile: Profile, topic: Topic) -> dict[Node, list[Statement]]:
    """Of officers, those in office."""
    found: dict[Node, list[Statement]] = {}
    for each in profile.statements(topic):
        is_own_table = each.source != MODEL and each.issuer == profile.node.number
        if is_own_table and (topic is not topics.OFFICERS or each.predicate == WORKS_AT):
            found.setdefault(each.other(profile.node), []).append(each)
    return found
