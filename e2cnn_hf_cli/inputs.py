"""The texts that `extract` reads, each as a row with a `text`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from e2cnn_hf.files import json_lines, numbered_lines, read_text

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
DOCUMENT_SUFFIXES = (".pdf", ".doc", ".docx", ".xls", ".xlsx", ".htm", ".html")


def read_rows(name: str) -> list[dict[str, Any]]:
    """The objects of a JSON Lines file, or the lines of a text file. `-` is standard input."""
    suffix = Path(name).suffix.lower()
    if suffix in DOCUMENT_SUFFIXES:
        raise ValueError(f"{name}: {suffix} files are not read. Save it as plain text.")
    if name == "-":
        name = "standard input"
        content, origin = read_text(sys.stdin.buffer, name), {}
    else:
        with open(name, "rb") as file:
            content, origin = read_text(file, name), {"file": name}
    if suffix in JSON_SUFFIXES or (suffix != ".txt" and content.lstrip().startswith("{")):
        return list(_json_rows(content, name))
    return [{**origin, "line": number, "text": line} for number, line in numbered_lines(content)]


def _json_rows(content: str, name: str) -> Iterator[dict[str, Any]]:
    for number, row in json_lines(content, name):
        if not isinstance(row.get("text"), str):
            raise ValueError(f'{name}, line {number}: there is no "text" that is a string.')
        # A row's own labels must neither be lost nor pass for predictions.
        for key in ("triples", "entities"):
            if key in row:
                row[f"input_{key}"] = row.pop(key)
        yield row
