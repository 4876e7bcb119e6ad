"""A part's values where each stands after its label: in a form's row, or in a line of text."""

import re
from collections.abc import Iterator, Sequence

from ...documents.headings import without_numbering
from ...text.folding import fold
from .declaration import Part
from .lines import Line
from .printed_rows import Found, PrintedRow

_AFTER_A_LABEL = re.compile("[：: \t]+")


def read_form(section: Sequence[Line], part: Part) -> Found:
    words = part.columns[part.name_key].header
    found = Found()
    for label, value, page in _fields(section):
        if words.are_in(fold(label)):
            found.has_header = True
            found.rows.append(PrintedRow([(label, value)], {part.name_key: 0}, page))
    return found


def _fields(section: Sequence[Line]) -> Iterator[tuple[str, str, int | None]]:
    lines = [each for line in section for each in ([line] if line.cells else line.as_printed())]
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        if line.cells:
            texts = [cell.text for cell in line.cells if cell.text]
            if 2 <= len(texts) <= 3:
                yield "".join(texts[:-1]).replace("\n", ""), texts[-1], line.page
            continue
        label, *value = _AFTER_A_LABEL.split(without_numbering(line.text), 1)
        if any(value):
            yield label, value[0], line.page
        elif below and not below.cells:
            yield label, below.text, below.page
