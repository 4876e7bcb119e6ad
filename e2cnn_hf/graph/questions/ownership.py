"""Who owns a company through others: each chain of stakes above it, multiplied."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from math import prod

from ...reports.facts import INVESTS_IN, OWNS
from .answers import EVIDENCE, Answer, AnswerRow
from .stated import Node, Stated, Statement

# In percent. Thinner chains are left out, which also bounds their number.
SMALLEST_STAKE = 0.05
_LONGEST_CHAIN = 10
_COLUMNS = ("name", "stock_code", "stake", "through", "stakes", "steps", "caution", *EVIDENCE)
# A report states an indirect stake as its subsidiary holds it, however little of that subsidiary it owns.
AT_MOST = "at most, since an indirect stake may be held through a partly owned subsidiary"


def trace_owners(stated: Stated, node: Node, year: int | None, shareholders: Sequence[Statement]) -> Answer:
    """Chains of two steps or more. A row's evidence is that of its top step; the rows below it have the others'."""
    holders = cache(partial(_holders, stated, year))
    first_steps = list(filter(_stake, shareholders)) if node.is_issuer else holders(node)
    rows = [_row(chain) for step in first_steps for chain in _chains_above([step], holders)]
    return Answer("owners", "Owners through others", _COLUMNS, sorted(rows, key=lambda row: -row.values["stake"]))


def _stake(statement: Statement) -> float:
    return statement.attributes.get("stake", 0) + statement.attributes.get("indirect_stake", 0)


def _holders(stated: Stated, year: int | None, node: Node) -> list[Statement]:
    """As last stated up to `year`: in its own table of shareholders, or else by its holders' reports."""
    found = stated.where("object_node = ? AND predicate IN (?, ?)", node.number, INVESTS_IN, OWNS)
    known = sorted((x for x in found if _stake(x) and (x.year or 0) <= (year or x.year or 0)), key=lambda x: x.merit)
    latest = next((each for each in known if each.source == "shareholders"), None)
    own = [each for each in known if latest and each.source == latest.source and each.report == latest.report]
    # Whoever a later table of shareholders leaves out has sold.
    is_current = (
        x for x in known if x.source != "shareholders" and (not latest or (x.year or 0) >= (latest.year or 0))
    )
    others: dict[Node, Statement] = {}
    for each in (each for each in is_current if not stated.is_superseded(each, year)):
        others.setdefault(each.subject, each)
    later = {holder for holder, each in others.items() if not latest or (each.year or 0) > (latest.year or 0)}
    own = [each for each in own if each.subject not in later]
    return own + [each for holder, each in others.items() if all(holder != listed.subject for listed in own)]


def _chains_above(
    chain: list[Statement], holders: Callable[[Node], list[Statement]], counted: frozenset[Node] = frozenset()
) -> Iterator[list[Statement]]:
    """No chain passes a company twice, so a cross-holding ends it.

    A stake that is stated as indirect already has all the owner's ways up from there, so that owner is `counted`.
    """
    top = chain[-1].subject
    if len(chain) == _LONGEST_CHAIN or top.is_nominee or top.is_person:
        return
    passed = {each.object for each in chain} | counted
    above = [each for each in holders(top) if each.subject not in passed]
    whole = {each.subject for each in above if each.attributes.get("indirect_stake")}
    for step in above:
        if _product([*chain, step]) >= SMALLEST_STAKE:
            yield [*chain, step]
            yield from _chains_above([*chain, step], holders, counted | (whole - {step.subject}))


def _product(chain: Sequence[Statement]) -> float:
    return 100 * prod(_stake(each) / 100 for each in chain)


def _row(chain: list[Statement]) -> AnswerRow:
    downward = chain[::-1]
    row = AnswerRow.of(
        downward,
        {"name": downward[0].subject},
        stake=round(_product(chain), 4),
        through=" → ".join(each.object.name for each in downward[:-1]),
        stakes=" × ".join(f"{_stake(each):g}%" for each in downward),
        steps=len(chain),
        caution=AT_MOST if any(each.attributes.get("indirect_stake") for each in chain) else None,
    )
    row.values.pop("indirect_stake", None)
    return row
