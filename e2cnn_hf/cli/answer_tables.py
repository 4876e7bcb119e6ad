"""Answers as tables that fit a terminal. Sentences are left to JSON Lines, and documents are numbered."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import Any

from rich.console import Console

from ..graph.questions.answers import FIGURES, Answer, heading_of, shown_value, stakes_in_words
from ..reports.facts import MODEL
from .terminal import plain, table_of

# They are in the last column, or only in JSON Lines.
_ELSEWHERE = set("sentence source document page steps stock_code share_status birth_year sex issuers".split())
_SHORT_HEADINGS = {
    "indirect_stake": "Indirect (%)",
    "pledged_shares": "Pledged",
    "term_start": "From",
    "term_end": "To",
}
_IN_A_FACT = ("predicate", "object", "stake", "indirect_stake", "post", "step", "issuer")
# Their rows come in groups, whose first two cells are printed once.
_GROUPED = ("links", "shared_parties")
_SIDES = ("", "_before", "_after")


def print_tables(answers: Sequence[Answer], title: str) -> None:
    console = Console()
    documents: dict[str, int] = {}
    if title:
        console.print(plain(title, "bold"), end="\n\n")
    for answer in chain.from_iterable(map(_by_part, answers)):
        records = list(map(_with_one_fact, answer.records()))
        columns = [column for column in records[0] if _is_shown(column, records)]
        cells = [
            [*(shown_value(column, record) for column in columns), _place(record, documents)] for record in records
        ]
        for row, record, above in zip(cells[1:], records[1:], records, strict=False):
            if answer.name in _GROUPED and all(record[key] == above[key] for key in columns[:2]):
                row[:2] = "", ""
        console.print(plain(answer.title, "bold cyan"))
        headings = [*(_SHORT_HEADINGS.get(column) or heading_of(column) for column in columns), "Where"]
        figures = [place for place, column in enumerate(columns) if column in FIGURES]
        table = table_of(headings, ([*map(plain, row)] for row in cells), figures)
        table.show_edge, table.columns[-1].no_wrap = False, True
        console.print(table, "")
    for document, number in documents.items():
        console.print(plain(f"[{number}] {document}", "dim"))


def _by_part(answer: Answer) -> Iterator[Answer]:
    """Changes get a table for each part, since one more column would leave the names no room."""
    if answer.name != "changes":
        yield answer
        return
    columns = [column for column in answer.columns if column != "part"]
    for part, rows in groupby(answer.rows, lambda row: row.values["part"]):
        yield Answer(answer.name, heading_of(part), columns, list(rows))


def _with_one_fact(record: dict[str, Any]) -> dict[str, Any]:
    """A subject, a predicate and an object read better as one cell."""
    if "subject" not in record:
        return record
    details = [stakes_in_words(record), record["post"]]
    words = [record["subject"], record["predicate"], record["object"], *(f"({each})" for each in details if each)]
    merged = {"fact" if key == "subject" else key: value for key, value in record.items() if key not in _IN_A_FACT}
    return merged | {"fact": " ".join(words)}


def _is_shown(column: str, records: Sequence[Mapping[str, Any]]) -> bool:
    values = {record[column] for record in records}
    is_a_place = column.rpartition("_")[0] in ("year", "document", "page")
    says_none = column == "name" and "role" in records[0]
    return not (column in _ELSEWHERE or is_a_place or column == "year") and (values != {None} or says_none)


def _place(record: Mapping[str, Any], documents: dict[str, int]) -> str:
    """As in `2018 [1] p. 55`, with `prose` after it if the model found it."""

    def place(side: str) -> str:
        number = documents.setdefault(record[f"document{side}"], len(documents) + 1)
        year, page = None if side else record.get("year"), record.get(f"page{side}")
        return " ".join(filter(None, [year and str(year), f"[{number}]", page and f"p.{page}"]))

    places = ", ".join(place(side) for side in _SIDES if record.get(f"document{side}"))
    return f"{places} prose" if record.get("source") == MODEL else places
