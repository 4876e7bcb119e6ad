"""Reads text and JSON however they were saved, and writes files whole."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO
from uuid import uuid4

MAX_FILE_BYTES = 512 * 2**20
_LINE_END = re.compile(r"\r\n?|\n")
_BETWEEN_ITEMS = re.compile(r"\s*,?\s*")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_ASCII = bytes(range(128))
_ENCODINGS = ["utf-8", "utf-8-sig", "gb18030", "big5hkscs", "utf-16"]
# A text may hold a stray NUL, or be padded with them. More than this share are a binary file's.
_NUL_SHARE = 0.05


def require_new_folder(folder: Path) -> None:
    if folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
        raise FileExistsError(f"{folder} is not empty. Choose a new folder for --output.")


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A path to write to, which then takes the place of `path`. Nobody ever sees half a file under that name."""
    partial = path.with_name(f".{path.name}.{uuid4().hex[:8]}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def as_spreadsheet_text(cell: str) -> str:
    """For a CSV file. With a ' before it, no spreadsheet runs it as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def read_file(path: Path) -> str:
    with path.open("rb") as file:
        return read_text(file, str(path))


def read_text(file: BinaryIO, name: str) -> str:
    content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"{name} is larger than {MAX_FILE_BYTES // 2**20} MB. Split it into smaller files.")
    return decode(content, name)


def decode(content: bytes, name: str) -> str:
    import chardet

    # chardet judges by how a text begins, and would take one stray NUL for a binary file's.
    sample = content.lstrip(_ASCII).replace(b"\0", b" ")
    found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False)
    try:
        text = content.decode(found["encoding"] or "utf-8").rstrip("\0")
    except UnicodeDecodeError:
        text = None
    if text is None or text.count("\0") > max(1, _NUL_SHARE * len(text)):
        raise ValueError(f"{name} is not plain text in UTF-8, GBK, Big5 or UTF-16. Save it as UTF-8 text.")
    return text.replace("\0", "")


def with_plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, counted from 1."""
    # Not `splitlines`, which also breaks at characters that a JSON string may hold.
    return ((number, line) for number, line in enumerate(_LINE_END.split(text), 1) if line.strip())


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


def json_rows(text: str, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The objects of JSON Lines or of one JSON array, each after its place in the file."""
    if text.lstrip().startswith("["):
        return _array_items(with_plain_line_ends(text).rstrip(), name)
    return ((f"{name}, line {number}", row) for number, row in json_lines(text, name))


def _array_items(text: str, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    # One item at a time, because `json.loads` does not say where each began.
    decoder = json.JSONDecoder()
    line, counted_to, end = 1, 0, text.index("[") + 1
    for number in count(1):
        start = separator.end() if (separator := _BETWEEN_ITEMS.match(text, end)) else end
        if start == len(text) - 1 and text[start] == "]":
            return
        line, counted_to = line + text.count("\n", counted_to, start), start
        place = f"{name}, line {line}, item {number}"
        try:
            row, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"{place}: not JSON ({error}). The file may be cut short.") from None
        if not isinstance(row, dict):
            raise ValueError(f'{place}: each item must be one object, such as {{"text": "…"}}.')
        yield place, row
