"""The lines of a profile's ownership chart, as an answer: a row for each, from the top of the chart down."""

from collections.abc import Iterator
from dataclasses import replace

from ..questions.answers import EVIDENCE, Answer, AnswerRow
from ..questions.company import Profile
from ..questions.stated import Node, Stated

_COLUMNS = ("role", "holder", "held", "stake", "indirect_stake", "traced_stake", "steps", *EVIDENCE)


def ownership_chart(stated: Stated, profile: Profile) -> Answer:
    """Each shareholder is followed by the chains above it, depth first, with `steps` as their depth."""
    owners = profile.answer("owners").rows
    control = [_line(row, row.values["role"], profile.node, "holder") for row in profile.answer("control").rows]
    holders = []
    for row in profile.answer("shareholders").rows:
        line = _line(row, "shareholder", profile.node, "holder")
        holders += [line, *_lines_above(stated, row.facts[:1], owners)]
    held = [
        _line(row, role, profile.node, "held")
        for role, section in (("subsidiary", "subsidiaries"), ("associate", "associates"))
        for row in profile.answer(section).rows
    ]
    return Answer("ownership", "Holdings in the chart", _COLUMNS, [*control, *holders, *held])


def _line(row: AnswerRow, role: str, company: Node, end: str) -> AnswerRow:
    """`end` is the one at which the row's party stands. A report's statement that there is none has no party."""
    named = {end: row.nodes["name"]} if "name" in row.nodes else {}
    nodes = {"held" if end == "holder" else "holder": company, **named}
    return replace(row, values=row.values | {"role": role}, nodes=nodes)


def _lines_above(stated: Stated, chain: list[int], owners: list[AnswerRow]) -> Iterator[AnswerRow]:
    """An owner's row has the facts of its chain, from the top step down."""
    for row in (row for row in owners if row.facts[1:] == chain):
        [step] = stated.where("facts.id = ?", row.facts[0])
        ends = {"holder": step.subject, "held": step.object}
        yield AnswerRow.of([step], ends, role="owner", traced_stake=row.values["stake"], steps=len(row.facts))
        yield from _lines_above(stated, row.facts, owners)
