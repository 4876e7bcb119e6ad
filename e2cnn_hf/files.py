"""Text and JSON Lines files, however they were saved."""

import json
import re
from codecs import BOM_UTF8, BOM_UTF16_LE
from collections.abc import Iterator
from typing import Any, BinaryIO

from bs4 import UnicodeDammit

MAX_FILE_BYTES = 512 * 2**20
_ENCODINGS = ["utf-8", "gb18030"]
_ACCEPTED = [*_ENCODINGS, "utf-16le", "utf-16be"]


def read_text(file: BinaryIO, name: str) -> str:
    content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"{name} is larger than {MAX_FILE_BYTES // 2**20} MB. Split it into smaller files.")
    return decode(content, name)


def decode(content: bytes, name: str) -> str:
    if content in (b"", BOM_UTF8, BOM_UTF16_LE):
        return ""
    # In a fixed order, after any byte-order mark: statistical detectors misread short Chinese texts.
    decoded = UnicodeDammit(content, user_encodings=_ENCODINGS)
    text = decoded.unicode_markup or ""
    if decoded.original_encoding not in _ACCEPTED or decoded.contains_replacement_characters or "\0" in text:
        raise ValueError(f"{name} is not plain text in UTF-8, GBK or UTF-16. Save it as UTF-8 text.")
    return text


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
