"""Triples as the demo hands them out. A download is a link that holds its file, so the server keeps no text."""

import csv
import io
import json
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from ..files import as_spreadsheet_text
from ..text.triples import Triple

COLUMNS = ("subject", "subject_type", "predicate", "object", "object_type", "score")


def spreadsheet_rows(triples: Sequence[Triple], dialect: str) -> str:
    rows = io.StringIO()
    writer = csv.DictWriter(rows, COLUMNS, extrasaction="ignore", dialect=dialect)
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in triple.items()} for triple in triples)
    return rows.getvalue()


def download_links(triples: Sequence[Triple]) -> dict[str, str]:
    """By file type. Excel needs the byte-order mark to read UTF-8."""
    files = {
        "csv": ("text/csv", "\ufeff" + spreadsheet_rows(triples, "excel")),
        "json": ("application/json", json.dumps(triples, ensure_ascii=False, indent=2)),
    }
    return {
        suffix: f"data:{kind};base64,{b64encode(text.encode(errors='replace')).decode()}"
        for suffix, (kind, text) in files.items()
    }


def _inert(value: Any) -> Any:
    if isinstance(value, str):
        return as_spreadsheet_text(value)
    return round(value, 3) if isinstance(value, float) else value
