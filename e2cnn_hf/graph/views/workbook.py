"""`graph.xlsx`: a sheet for each question, with a row for each answer about each company and year."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ..questions.answers import Answer, heading_of
from ..questions.company import SECTIONS
from ..questions.overview import parts_of, reports_of
from .selection import Selection

Sheet = tuple[str, Sequence[str], Iterable[Sequence[Any]]]
_COMPANY = ("company", "company_code", "company_year")
# Elsewhere in the workbook, or of people and not of companies.
_WITHOUT_A_SHEET = ("unread", "merges", "possible_matches")
_WIDE = {"company", "name", "subject", "object", "organisation", "issuer", "document", "sentence", "through", "same_as"}
_GROUPED = {"amount": "#,##0.00", "shares": "#,##0", "pledged_shares": "#,##0"}
_MOST_ROWS = 1_048_575


def write_workbook(selection: Selection, path: Path) -> None:
    try:
        # In memory, or its parts would pass through the system's folder for temporary files.
        with Workbook(path, {"in_memory": True}) as workbook:
            workbook.set_properties({"created": datetime(2000, 1, 1)})  # The same graph gives the same bytes.
            for sheet in _sheets(selection):
                _write_sheet(workbook, *sheet)
    except FileCreateError as error:
        raise error.args[0] from None


def _sheets(selection: Selection) -> Iterable[Sheet]:
    stated, subjects = selection.stated, selection.subjects
    yield _as_it_is("reports", [reports_of(stated, subjects)])
    for name in (name for name in SECTIONS if name not in _WITHOUT_A_SHEET):
        answers = [(profile, profile.answer(name)) for profile in selection.profiles]
        rows = [
            (profile.name, profile.stock_code, profile.year, *record.values())
            for profile, answer in answers
            for record in answer.records()
        ]
        if answers and (rows or name != "posts"):
            yield name, (*_COMPANY, *answers[0][1].columns), rows
    if changes := selection.changes:
        rows = [
            (node.name, node.stock_code, *record.values()) for node, answer in changes for record in answer.records()
        ]
        yield "changes", (*_COMPANY[:2], *changes[0][1].columns), rows
    yield _as_it_is("shared_parties", [selection.shared_parties])
    yield _as_it_is("standard_tables", [parts_of(stated, subjects)])
    if merges := list(selection.merges.values()):
        yield _as_it_is("merged_names", merges)


def _as_it_is(name: str, answers: Sequence[Answer]) -> Sheet:
    return name, answers[0].columns, (list(record.values()) for answer in answers for record in answer.records())


def _write_sheet(workbook: Workbook, name: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    sheet = workbook.add_worksheet(heading_of(name))
    bold = workbook.add_format({"bold": True})
    for place, column in enumerate(columns):
        style = {"num_format": "@" if column.endswith("code") else _GROUPED.get(column, "General")}
        sheet.set_column(place, place, 36 if column in _WIDE else 16, workbook.add_format(style))
        sheet.write_string(0, place, heading_of(column), bold)
    number = 0
    for number, row in enumerate(rows, 1):
        if number > _MOST_ROWS:
            raise ValueError(f"The sheet {heading_of(name)} has more rows than Excel holds. Export fewer companies.")
        for place, value in enumerate(row):
            if value is not None:
                # `write` would take text that starts with = for a formula.
                (sheet.write_string if isinstance(value, str) else sheet.write_number)(number, place, value)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, number, len(columns) - 1)
