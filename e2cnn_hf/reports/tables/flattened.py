"""A part's rows, from a table that was flattened into lines of text. Only those that read beyond doubt are taken.

A line break there may end a cell or wrap one, and an empty cell leaves no trace. So a row counts only if it has every
cell up to the last that is needed, in the header's order, and each name is whole.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from .cell_values import NAMES, PERCENT, PERSON, START, TEXT, Kind
from .declaration import Part
from .flattened_header import FlattenedHeader, flattened_header_at
from .lines import Line
from .parties import Parties, names_in
from .printed_rows import Captions, Found
from .units import unit_in_caption

_MOST_ROW_LINES = 10
_ROW_END = re.compile(r"(?:[\d%日]|(?<!\S)[是否无-]|至今|不适用)$")
_NAME = r"[^\n]+?(?:\n[^\n]+?){0,4}?"
# A form's name is followed by its legal representative and the date of its founding.
_FORM_ROW = re.compile(r"(\S+(?:\n\S+){0,2}?)\s(?=\S{2,4}\s\d{4}\s?年)")


@dataclass
class FlattenedReader:
    part: Part
    parties: Parties
    year: int | None
    captions: Captions
    found: Found = field(default_factory=Found)

    def read(self, section: Sequence[Line]) -> Found:
        lines = [printed for line in section if not line.cells for printed in line.as_printed()]
        headers = [each for at in range(len(lines)) if (each := flattened_header_at(lines, at, self.part, self.year))]
        for line in lines[: headers[0].start] if headers else ():
            self.captions.read(line)
        for header, end in zip(headers, [*(each.start for each in headers[1:]), len(lines)], strict=False):
            self.found.has_header = True
            self._read_rows(lines[header.end : end], header)
        return self.found

    def _read_rows(self, lines: Sequence[Line], header: FlattenedHeader) -> None:
        kinds, width = self._leading_kinds(header), len(header.labels)
        pattern = _FORM_ROW if self.part.is_form else self._row_pattern(kinds, width)
        # Of a date, only the beginning is matched.
        told = {key: at for key, at in header.places.items() if at < len(kinds) and kinds[at] is not START}
        # If every line has a word for every column, nothing wraps.
        is_regular = not self.part.is_form and all(len(line.text.split()) == width for line in lines)
        index, rows, is_at_a_row = 0, [], True
        while index < len(lines):
            text = "\n".join(line.text for line in lines[index : index + _MOST_ROW_LINES])
            match = pattern.match(text) if pattern and is_at_a_row else None
            if match and (is_regular or all(map(self._is_whole, match.groups(), kinds))):
                cells = list(zip(header.labels, (cell.replace("\n", "") for cell in match.groups()), strict=False))
                rows.append(self.captions.row(cells, told, lines[index].page))
                index += match[0].count("\n")
                is_at_a_row = len(kinds) == width
            else:
                # Any wrapped cell looks like a caption here, so only one that says something counts.
                if any(
                    words.are_in(lines[index].folded) for each in self.part.captions.values() for words in each.values()
                ):
                    self.captions.read(lines[index])
                self.captions.unit = unit_in_caption(lines[index].folded) or self.captions.unit
                is_at_a_row = len(lines[index].text.split()) == width
            is_at_a_row = is_at_a_row or bool(_ROW_END.search(lines[index].text))
            index += 1
        self.found.rows += rows[:1] if self.part.is_form else rows
        # Nothing tells how many rows there are, unless each line was one.
        if len(rows) != len(lines) and not self.part.is_form:
            self.found.doubts.append(lines[0].page)

    def _leading_kinds(self, header: FlattenedHeader) -> list[Kind]:
        """Of the cells that a row must have. A date after them shows where the last one ends."""
        kinds = {at: self.part.columns[key].kind for key, at in reversed(header.places.items())}
        needs = (either.split("|") for either in self.part.needs.split())
        last = max(min(header.places[key] for key in keys if key in header.places) for keys in needs)
        count = 1 if self.part.is_form else last + 1 + (kinds.get(last + 1) is START)
        return [kinds.get(at, TEXT) for at in range(count)]

    def _row_pattern(self, kinds: Sequence[Kind], width: int) -> re.Pattern[str] | None:
        """None where a lone figure could be of either of two columns."""
        if sum(column.kind is PERCENT for column in self.part.columns.values()) > 1:
            return None
        cells = [
            _NAME if kind in NAMES else "[^\n]+" if at == width - 1 else kind.flattened for at, kind in enumerate(kinds)
        ]
        if kinds[-1] is PERCENT and TEXT in kinds:  # After cells that may be empty, only its sign shows a stake.
            cells[-1] = r"\d+(?:\.\d+)?%"
        return re.compile(r"\s".join(f"({cell})" for cell in cells) + ("" if kinds[-1] is START else r"(?!\S)"))

    def _is_whole(self, cell: str, kind: Kind) -> bool:
        if kind not in NAMES:
            return True
        *wrapped, _ = cell.split("\n")
        names = names_in(cell.replace("\n", ""))
        is_a_name = self.parties.is_person if kind is PERSON else self.parties.is_whole
        return len(names) == 1 and is_a_name(names[0]) and not any(map(_ROW_END.search, wrapped))
