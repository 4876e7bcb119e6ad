"""Opens the labelled data that a user names."""

import re
from pathlib import Path

from datasets import load_dataset

from ..files import json_lines, read_text
from .checks import checked_record, checked_records
from .records import Record

_HUB_NAME = re.compile(r"\w[\w.-]*/[\w.-]+")


def load_splits(data: str) -> dict[str, list[Record]]:
    """The splits of a data set folder or Hub data set. A JSON Lines file is one split, named after the file."""
    path = Path(data)
    if path.is_file():
        return {path.stem: _read_records(path)}
    if path.is_dir() and (files := sorted(path.glob("*.jsonl"))):
        # `load_dataset` would turn names such as 2020-01-01 into timestamps, and reads UTF-8 only.
        return {file.stem: _read_records(file) for file in files}
    if not path.is_dir() and (path.suffix in (".json", ".jsonl") or not _HUB_NAME.fullmatch(data)):
        raise FileNotFoundError(f"{data} is not a file, a folder or a Hub data set (OWNER/NAME).")
    return {str(split): checked_records(rows, f"{data}, {split}") for split, rows in load_dataset(data).items()}


def choose_split(splits: dict[str, list[Record]], name: str | None, default: str) -> str:
    """`name`, or else the only split, or else `default`."""
    name = name or (next(iter(splits)) if len(splits) == 1 else default)
    if name not in splits:
        raise ValueError(f"The data has no split {name!r}; it has {', '.join(splits)}.")
    if not splits[name]:
        raise ValueError(f"The split {name!r} is empty.")
    return name


def _read_records(path: Path) -> list[Record]:
    with path.open("rb") as file:
        text = read_text(file, str(path))
    return [checked_record(row, f"{path}, line {number}") for number, row in json_lines(text, str(path))]
