"""The texts that `extract` reads, each as a row with a `text`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..files import json_lines, numbered_lines, read_file, read_text
from ..graph.documents import files_in
from ..reports.formats import DOCUMENT_SUFFIXES, REFUSED_SUFFIXES, text_lines
from ..reports.lines import without_blanks
from ..reports.prose import is_hard_wrapped
from ..reports.report import Report, read_report, report_of

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
SPREADSHEET_SUFFIXES = (".xls", ".xlsx")

Rows = list[dict[str, Any]]


def file_names(names: list[str]) -> list[str]:
    """With each folder replaced by the reports in it."""
    return [str(file) for name in names for file in (files_in(Path(name)) if Path(name).is_dir() else [name])]


def is_document(name: str) -> bool:
    return Path(name).suffix.lower() in DOCUMENT_SUFFIXES + REFUSED_SUFFIXES + SPREADSHEET_SUFFIXES


def read_rows(name: str, issuer: str | None, text_as: str | None) -> tuple[Rows, str | None]:
    """A report's sentences, a JSON Lines file's objects or a text's lines, and their issuer. `-` is standard input."""
    suffix, origin = Path(name).suffix.lower(), {} if name == "-" else {"file": name}
    if is_document(name):
        return _report_rows(read_report(name, issuer), origin)
    content = read_file(Path(name)) if origin else read_text(sys.stdin.buffer, name := "standard input")
    if suffix in JSON_SUFFIXES or (suffix != ".txt" and content.lstrip().startswith("{")):
        return list(_json_rows(content, name)), issuer
    lines = [] if text_as == "lines" else list(without_blanks(text_lines(content)))
    if text_as == "report" or is_hard_wrapped(lines):
        return _report_rows(report_of(lines, name, issuer), origin)
    return [{**origin, "line": number, "text": line} for number, line in numbered_lines(content)], issuer


def _report_rows(report: Report, origin: dict[str, str]) -> tuple[Rows, str | None]:
    rows = [{**origin, "page": page, "line": line, "text": text} for text, page, line in report.sentences]
    return rows, report.issuer.name


def _json_rows(content: str, name: str) -> Iterator[dict[str, Any]]:
    for number, row in json_lines(content, name):
        if not isinstance(row.get("text"), str):
            raise ValueError(f'{name}, line {number}: there is no "text" that is a string.')
        # A row's own labels must neither be lost nor pass for predictions.
        for key in ("triples", "entities"):
            if key in row:
                row[f"input_{key}"] = row.pop(key)
        yield row
