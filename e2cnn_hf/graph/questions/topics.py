"""The sections of a profile that list one kind of fact, one declaration each."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from ...reports import facts
from .stated import Node, Statement

POST_COLUMNS = ("post", "status", "term_start", "term_end")
_POSTS = (facts.WORKS_AT, facts.FORMERLY_AT)
_CONTROL = (facts.CONTROLS, facts.OWNS)
_OPPOSITE = {"purchase": "sale", "sale": "purchase"}


@dataclass(frozen=True)
class Topic:
    """
    Attributes:
        end: Which end of the fact the one asked about is.
        distinct: The columns in which two rows about the same party must differ.
        part: The standard table that lists these. Of a year's reports, one's is taken.
        is_closed: Once that table is read, prose adds nobody to it.
        fits: Whether a fact belongs here, given its other end.
        extra: Further columns, from the fact and the one asked about.
    """

    name: str
    title: str
    end: Literal["subject", "object", "either"]
    predicates: tuple[str, ...]
    columns: tuple[str, ...] = ("name", "stock_code")
    distinct: tuple[str, ...] = ()
    part: str | None = None
    is_closed: bool = False
    fits: Callable[[Statement, Node], bool] = lambda _, other: other.is_party
    extra: Callable[[Statement, Node], dict[str, object]] = field(default=lambda statement, node: {})

    def takes(self, statement: Statement, node: Node) -> bool:
        is_at_end = self.end == "either" or getattr(statement, self.end).number == node.number
        return is_at_end and statement.predicate in self.predicates and self.fits(statement, statement.other(node))


def tenure(statement: Statement, _: Node) -> dict[str, object]:
    return {"status": "current" if statement.predicate == facts.WORKS_AT else "former"}


def _guarantee(statement: Statement, node: Node) -> dict[str, object]:
    return {"role": "guaranteed" if statement.subject == node else "guarantor"}


def _deal(statement: Statement, node: Node) -> dict[str, object]:
    """The report says which way the goods went for its issuer, and that may be the other party."""
    direction = statement.attributes.get("direction")
    return {"direction": direction if statement.subject == node else _OPPOSITE.get(direction or "")}


CONTROLLER = Topic(
    "controller",
    "Actual controller",
    "object",
    (facts.CONTROLS,),
    part="controller",
    fits=lambda statement, _: statement.source != "parent",
    is_closed=True,
    extra=lambda *_: {"role": "controller"},
)
PARENT = Topic(
    "parent",
    "Controlling shareholder",
    "object",
    _CONTROL,
    part="parent",
    # A person 控制 as a parent too, so only its table tells that from a controller.
    fits=lambda statement, _: statement.source == "parent" or statement.predicate == facts.OWNS,
    is_closed=True,
    extra=lambda *_: {"role": "parent"},
)
SHAREHOLDERS = Topic(
    "shareholders",
    "Shareholders",
    "object",
    (facts.INVESTS_IN, facts.OWNS),
    ("name", "stock_code", "stake", "indirect_stake", "shares", "pledged_shares", "share_status"),
    distinct=("stake",),
    part="shareholders",
    fits=lambda statement, _: statement.predicate == facts.INVESTS_IN or statement.source == "subsidiaries",
    is_closed=True,
)
_HELD = ("name", "stock_code", "stake", "indirect_stake")
SUBSIDIARIES = Topic(
    "subsidiaries",
    "Subsidiaries and companies controlled",
    "subject",
    _CONTROL,
    (*_HELD, "place", "business"),
    part="subsidiaries",
)
ASSOCIATES = Topic(
    "associates", "Associates and other holdings", "subject", (facts.INVESTS_IN,), _HELD, part="associates"
)
OFFICERS = Topic(
    "officers",
    "Officers",
    "object",
    _POSTS,
    ("name", *POST_COLUMNS, "sex", "age", "birth_year"),
    distinct=("post", "status"),
    part="officers",
    is_closed=True,
    extra=tenure,
)
POSTS = Topic(
    "posts",
    "Posts",
    "subject",
    _POSTS,
    ("name", "stock_code", *POST_COLUMNS, "caution"),
    ("post", "status"),
    extra=tenure,
)
RELATED_PARTIES = Topic(
    "related_parties",
    "Related parties",
    "either",
    (facts.RELATED_TO,),
    ("name", "stock_code", "relationship"),
    part="related_parties",
)
# No two rows of these are the same deal unless all their columns are.
GUARANTEES = Topic(
    "guarantees",
    "Guarantees",
    "either",
    (facts.GUARANTEES_FOR,),
    ("name", "role", "amount", "term_start", "term_end", "fulfilled"),
    distinct=("sentence_number", "document"),
    part="guarantees",
    extra=_guarantee,
)
DEALS = Topic(
    "deals",
    "Related purchases and sales",
    "either",
    (facts.DEALS_WITH,),
    ("name", "direction", "goods", "amount"),
    distinct=("sentence_number", "document"),
    part="related_deals",
    extra=_deal,
)
AUDITOR = Topic("auditor", "Auditor", "object", (facts.AUDITS,), ("name",), part="auditor", is_closed=True)
BUSINESSES = Topic(
    "businesses", "Businesses and industries", "subject", (facts.RUNS, "属于"), ("name",), fits=lambda *_: True
)
PRODUCTS = Topic("products", "Products", "subject", (facts.OWNS,), ("name",), fits=lambda _, other: not other.is_party)
PARTNERS = Topic("partners", "Partners", "either", (facts.WORKS_WITH,))
PLACES = Topic("places", "Places", "subject", (facts.IS_IN,), ("name",), fits=lambda *_: True)
