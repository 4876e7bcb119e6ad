"""brat's standoff format: a `.txt` and an `.ann` for each document."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ..files import numbered_lines, read_file, with_plain_line_ends
from ..text.names import name_key
from .problems import Problems
from .record_builder import NOT_ANNOTATED, RecordBuilder
from .records import Record

_ENTITY = re.compile(r"(?P<id>T\S*)\s+(?P<type>\S+) (?P<offsets>\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)\s(?P<name>.*)")
_RELATION = re.compile(r"R\S*\s+(?P<type>\S+) [^\s:]+:(?P<subject>\S+) [^\s:]+:(?P<object>\S+)\s*")
_NOT_TRIPLES = {"*": "Equivalences", "E": "Events", "A": "Attributes", "M": "Attributes", "N": "Normalisations"}


class _Entity(NamedTuple):
    id: str
    type: str
    start: int
    end: int
    name: str
    place: str
    has_gaps: bool


def read_brat(annotation_files: list[Path], problems: Problems) -> list[Record]:
    return [record for path in annotation_files if (record := _read_document(path, problems))]


def _read_document(path: Path, problems: Problems) -> Record | None:
    """`None` for a text that nobody has annotated: brat makes its .ann as soon as it is opened."""
    if not (text_file := path.with_suffix(".txt")).is_file():
        raise FileNotFoundError(f"{path} has no {text_file.name} beside it.")
    text = with_plain_line_ends(saved := read_file(text_file))
    entities, relations = [], []
    for number, line in numbered_lines(read_file(path)):
        place, line = f"{path}, line {number}", line.strip()
        if match := _ENTITY.fullmatch(line):
            start, *gaps, end = map(int, re.split("[ ;]", match["offsets"]))
            entities.append(_Entity(match["id"], match["type"], start, end, match["name"], place, bool(gaps)))
        elif match := _RELATION.fullmatch(line):
            relations.append((match, place))
        elif line[0] in _NOT_TRIPLES:
            problems.add(f"{_NOT_TRIPLES[line[0]]}, which are not triples (left out)", place, line)
        elif line[0] != "#":
            problems.add("Lines that are not brat annotations (left out)", place, line[:60])
    if not entities:
        problems.add(NOT_ANNOTATED, str(path))
        return None

    builder = RecordBuilder(text, str(path), problems)
    spans = {}
    for entity in max(
        _readings(text, entities, "\r\n" in saved), key=lambda reading: sum(_fits(text, each) for each in reading)
    ):
        if entity.has_gaps and not _fits(text, entity):
            problems.add("Entities with words between their parts (left out)", entity.place, entity.name)
        else:
            spans[entity.id] = builder.span(entity.start, entity.end, entity.type, entity.name, entity.place)
    for match, place in relations:
        builder.link(spans.get(match["subject"]), match["type"], spans.get(match["object"]), place)
    return builder.record()


def _readings(text: str, entities: list[_Entity], is_crlf: bool) -> Iterator[list[_Entity]]:
    """brat counts a byte-order mark and carriage returns, which a file may have gained or lost since."""
    for has_returns, has_mark in product((is_crlf, not is_crlf), (False, True)):
        offsets = [0] * has_mark
        for offset, character in enumerate(text):
            offsets += [offset] * (1 + (has_returns and character == "\n"))
        offsets.append(len(text))
        yield [
            e._replace(start=offsets[e.start], end=offsets[e.end]) if max(e.start, e.end) < len(offsets) else e
            for e in entities
        ]


def _fits(text: str, entity: _Entity) -> bool:
    return name_key(text[entity.start : entity.end]) == name_key(entity.name)
