"""Text and JSON Lines files, however they were saved."""

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from charset_normalizer import from_bytes

MAX_FILE_BYTES = 512 * 2**20
_ENCODINGS = ["utf_8", "gb18030", "utf_16", "big5"]


def read_text(file: BinaryIO, name: str) -> str:
    content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"{name} is larger than {MAX_FILE_BYTES // 2**20} MB. Split it into smaller files.")
    return decode(content, name)


def decode(content: bytes, name: str) -> str:
    match = from_bytes(content, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise ValueError(f"{name} is not plain text in UTF-8, UTF-16, GBK or Big5. Save it as UTF-8 text.")
    return str(match)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, counted from 1."""
    # Not `splitlines`, which also breaks at characters that a JSON string may hold.
    return ((number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip())


def json_lines(text: str, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in numbered_lines(text):
        try:
            row = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
            raise ValueError(f"{name}, line {number}: not JSON ({cause}). Each line must be one object.") from None
        if not isinstance(row, dict):
            raise ValueError(f'{name}, line {number}: each line must be one object, such as {{"text": "…"}}.')
        yield number, row
