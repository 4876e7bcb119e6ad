"""The texts that `extract` reads, each as a row with a `text`."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..documents import formats
from ..documents.finding import documents_in
from ..documents.plain_text import is_hard_wrapped
from ..documents.reading import document_of_text
from ..documents.sources import Source
from ..files import decode, json_lines, numbered_lines, read_file, read_text
from ..graph.views.writers import is_view
from ..reports.report import Report, read_report, report_of

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
STANDARD_INPUT = "-"

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Input:
    """`name` is as the user typed it, unless it `was_found` in a folder or an archive."""

    name: str
    source: Source
    was_found: bool = False

    def is_document(self, text_as: str | None) -> bool:
        """As against a text, which may be JSON Lines or separate lines."""
        suffix = self.source.suffix
        if suffix in formats.TEXT or (suffix in formats.MARKDOWN and text_as == "lines"):
            return False
        return self.was_found or suffix in formats.KNOWN

    def read_text(self) -> str:
        if self.name == STANDARD_INPUT:
            return read_text(sys.stdin.buffer, str(self))
        return decode(self.source.read_bytes(), self.name) if self.source.member else read_file(self.source.path)

    def __str__(self) -> str:
        return "standard input" if self.name == STANDARD_INPUT else self.name


def find_inputs(names: list[str]) -> tuple[list[Input], list[str]]:
    """With each folder and archive replaced by the documents in it, and a message for each that gives none."""
    inputs, failures = [], []
    for name in names:
        if (path := Path(name)).is_dir() or path.suffix.lower() in formats.ARCHIVE:
            found = documents_in(path, is_view)
            inputs += [Input(str(source), source, was_found=True) for source in found.sources]
            failures += found.failures
        else:
            inputs.append(Input(name, Source(path)))
    return inputs, failures


def read_rows(given: Input, issuer: str | None, text_as: str | None) -> tuple[Rows, str | None]:
    """A report's passages, a JSON Lines file's objects or a text's lines, and their issuer."""
    name, origin = str(given), {} if given.name == STANDARD_INPUT else {"file": given.name}
    if given.is_document(text_as):
        return _report_rows(read_report(given.source, issuer), origin)
    content, suffix = given.read_text(), given.source.suffix
    if suffix in JSON_SUFFIXES or (suffix not in formats.TEXT and content.lstrip().startswith("{")):
        return list(_json_rows(content, name)), issuer
    if text_as == "report" or (text_as is None and is_hard_wrapped(content)):
        return _report_rows(report_of(document_of_text(content, name), name, issuer), origin)
    return [{**origin, "line": number, "text": line} for number, line in numbered_lines(content)], issuer


def _report_rows(report: Report, origin: dict[str, str]) -> tuple[Rows, str | None]:
    rows = [{**origin, "page": page, "line": line, "text": text} for text, page, line in report.passages]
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
