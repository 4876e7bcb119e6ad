"""An answer: rows under fixed columns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .stated import Node, Statement

if TYPE_CHECKING:
    import pandas

EVIDENCE = ("year", "source", "document", "page", "sentence")
FACT_COLUMNS = ("subject", "predicate", "object", "stake", "indirect_stake", "post")
_WHOLE_NUMBERS = set("year page shares pledged_shares age birth_year rows path step issuers steps facts".split())
_NUMBERS = {"stake", "indirect_stake", "amount"}
FIGURES = {"stake": "g", "indirect_stake": "g", "shares": ",", "pledged_shares": ",", "amount": ",.0f"}
_HEADINGS = {
    "stake": "Stake (%)",
    "indirect_stake": "Indirect stake (%)",
    "amount": "Amount (yuan)",
    "pledged_shares": "Pledged or frozen shares",
    "birth_year": "Year of birth",
    "company_code": "Company's stock code",
    "company_year": "Report year",
    "sentence": "Sentence or row",
}


@dataclass
class AnswerRow:
    """`nodes` has the node that each column of names stands for, and `facts` the numbers of those behind the row."""

    values: dict[str, Any]
    nodes: dict[str, Node] = field(default_factory=dict)
    facts: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, statements: Sequence[Statement], nodes: dict[str, Node], **values: object) -> "AnswerRow":
        """With the attributes and the evidence of the first of `statements`."""
        first = statements[0]
        names = {column: node.name for column, node in nodes.items()}
        code = {"stock_code": nodes["name"].stock_code} if "name" in nodes else {}
        evidence = {column: getattr(first, column) for column in EVIDENCE}
        return cls(first.attributes | names | code | evidence | values, nodes, [each.number for each in statements])

    @classmethod
    def of_fact(cls, statements: Sequence[Statement], nodes: dict[str, Node], **values: object) -> "AnswerRow":
        """Also with the `FACT_COLUMNS` of the first."""
        first = statements[0]
        ends = {"subject": first.subject, "object": first.object}
        return cls.of(statements, nodes | ends, predicate=first.predicate, **values)


@dataclass
class Answer:
    name: str
    title: str
    columns: Sequence[str]
    rows: list[AnswerRow]

    def records(self) -> Iterator[dict[str, Any]]:
        return ({column: row.values.get(column) for column in self.columns} for row in self.rows)

    def to_dataframe(self) -> "pandas.DataFrame":
        import pandas

        types = {column: _column_type(column) for column in self.columns}
        return pandas.DataFrame(list(self.records()), columns=list(self.columns)).astype(types)


def heading_of(column: str) -> str:
    """In plain words."""
    return _HEADINGS.get(column, column.replace("_", " ").capitalize())


def shown_value(column: str, record: Mapping[str, Any]) -> str:
    """For a reader. A controller without a name is the report's word that there is none."""
    value = record[column]
    if column == "name" and "role" in record and value is None:
        return "none"
    if column == "name" and record.get("stock_code"):
        return f"{value} ({record['stock_code']})"
    return "" if value is None else format(value, FIGURES.get(column, ""))


def stakes_in_words(values: Mapping[str, Any]) -> str:
    """As in `51% + 9% indirect`."""
    forms = {"stake": "{:g}%", "indirect_stake": "{:g}% indirect"}
    return " + ".join(form.format(values[key]) for key, form in forms.items() if values.get(key))


def _column_type(column: str) -> str:
    name = column.removesuffix("_before").removesuffix("_after")
    return "Int64" if name in _WHOLE_NUMBERS else "float64" if name in _NUMBERS else "object"
