"""Reads `corrections.csv`, however a spreadsheet has saved it."""

import csv
import hashlib
import io
from dataclasses import dataclass, field
from pathlib import Path

from ..documents.cleaning import visible
from ..files import read_file, with_plain_line_ends
from ..text.names import name_key

CORRECTIONS_FILE = "corrections.csv"
COLUMNS = ("action", "subject", "predicate", "object")
REJECT, ADD, SAME, DIFFERENT = ACTIONS = ("reject", "add", "same", "different")
_DELIMITERS = ",;\t，|"
_MOST_ROWS = 100_000


@dataclass(frozen=True)
class Correction:
    line: int
    action: str
    subject: str
    predicate: str
    object: str


@dataclass
class Corrections:
    """`problems` has, by line, why a row is not applied."""

    rows: list[Correction] = field(default_factory=list)
    problems: dict[int, str] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()

    def of(self, action: str) -> list[Correction]:
        return [row for row in self.rows if row.action == action]


def offer_corrections_file(folder: Path) -> None:
    """An empty one, so that its columns need not be looked up."""
    if not (folder / CORRECTIONS_FILE).exists():
        with (folder / CORRECTIONS_FILE).open("x", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerow(COLUMNS)


def read_corrections(folder: Path) -> Corrections:
    path = folder / CORRECTIONS_FILE
    text = with_plain_line_ends(read_file(path)) if path.exists() else ""
    corrections = Corrections()
    if not visible(text):
        return corrections
    lines = text.split("\n")
    if len(lines) > _MOST_ROWS:
        raise ValueError(f"{path} has over {_MOST_ROWS:,} lines.")
    start, delimiter, header = _header(lines, path)
    reader = csv.reader(io.StringIO("\n".join(lines[start + 1 :])), delimiter=delimiter, skipinitialspace=True)
    line = start + 2
    try:
        for cells in reader:
            _add_row(corrections, line, dict(zip(header, map(visible, cells), strict=False)))
            line = start + 2 + reader.line_num
    except csv.Error as error:
        raise ValueError(f"{path}, line {line}: {error}. Check its quotation marks.") from None
    return corrections


def _header(lines: list[str], path: Path) -> tuple[int, str, list[str]]:
    for index, line in enumerate(lines):
        for delimiter in _DELIMITERS if COLUMNS[0] in name_key(line[:200]) else "":
            header = [name_key(cell) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
            if set(COLUMNS) <= set(header):
                return index, delimiter, header
    raise ValueError(f"{path} has no header. Its first line must be {','.join(COLUMNS)}.")


def _add_row(corrections: Corrections, line: int, cells: dict[str, str]) -> None:
    action, subject, predicate, object_ = (cells.get(column, "") for column in COLUMNS)
    action = name_key(action)
    if not any((action, subject, predicate, object_)) or action == COLUMNS[0] or action.startswith("#"):
        return
    if action in (SAME, DIFFERENT) and not object_:
        predicate, object_ = "", predicate
    if action not in ACTIONS:
        corrections.problems[line] = f"the action must be {', '.join(ACTIONS[:-1])} or {ACTIONS[-1]}, not {action!r}"
    elif not (subject and object_) or (action == ADD and not predicate):
        corrections.problems[line] = f"it needs a subject{', a predicate' * (action == ADD)} and an object"
    else:
        corrections.rows.append(Correction(line, action, subject, predicate, object_))
