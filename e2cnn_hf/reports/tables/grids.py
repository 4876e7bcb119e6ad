"""A part's rows, from the tables of a section."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ...documents.document import Cell
from ...documents.figures import is_figure
from ...text.names import has_place, is_full_name
from .cell_values import AGE, FIGURES, NAMES, SEX, STATUS, is_blank
from .declaration import Part
from .header import Header, Slot, header_at, is_a_header
from .lines import Line
from .parties import Parties, is_an_ending, names_in
from .printed_rows import Captions, Found, PrintedRow

# Of the cells in a list without a header, so many are registered names.
_NAMES_SHARE = 0.8
# A table that goes on may begin with the rest of a row, and a header that a converter made up.
_ROWS_TRIED = 3


class GridReader:
    def __init__(self, part: Part, parties: Parties, year: int | None, captions: Captions) -> None:
        self.part, self.parties, self.year, self.captions = part, parties, year, captions
        self.found = Found()
        # The last header, while a further table may still go on under it, and the one over the present row.
        self._open: Header | None = None
        self._header: Header | None = None
        self._above: list[list[Cell]] = []

    def read(self, section: Sequence[Line]) -> Found:
        index = 0
        while index < len(section):
            line = section[index]
            header = header_at(section, index, self.part, self.year)
            if header:
                self._open, self._header, self._above = header, header, []
                self.found.has_header = True
            elif not line.cells:
                self.captions.read(line)
                if line.level is not None or line.folded.endswith(("：", "如下")):
                    self._open = None
            else:
                if line.row == 0:
                    self._header = self._header_for_table(section, index)
                elif self._begins_another_table(line, section[index - 1]):
                    self._open = self._header = None
                self._read_row(line)
            index += header.height if header else 1
        return self.found

    def _header_for_table(self, section: Sequence[Line], start: int) -> Header | None:
        """A table without the part's header may go on with the last, from which a footnote or a page parted it."""
        below = (section[index] for index in range(start, len(section)))
        rows = [line for line in takewhile(lambda line: line.block is section[start].block, below) if not line.text]
        if self._open is None or self.part.is_form:
            return None if self.found.has_header else _of_a_list(rows, self.part)
        header = _continued(self._open, rows, self.part)
        is_alike = rows and len(rows[0].cells) + 1 >= len(self._open.slots) > 2
        if header is None and is_alike and not is_a_header(rows[0]):
            self.found.doubts.append(rows[0].page)
        return header

    def _begins_another_table(self, line: Line, above: Line) -> bool:
        """Tables share a grid, as the two of shareholders do. A converter also makes up a header for each page."""
        if self._header is None:
            return False
        return is_a_header(line) and (bool(above.text) or len(line.cells) != len(self._header.slots))

    def _read_row(self, line: Line) -> None:
        if (header := self._header) is None:
            self.captions.read(line)
            return
        cells = header.cells_of(line)
        texts = ["\n".join(cell.text for cell in stack if cell.text) for stack in cells]
        labelled = [(slot.label, text) for slot, text in zip(header.slots, texts, strict=True)]
        row = self.captions.row(labelled, header.places, line.page)
        if not (self._above and (self._adds_to_last(row, cells, header) or self._completes_last(row, line))):
            if line.text:
                self.captions.read(line)
            if any(texts) and not self.captions.is_a_repeat:
                self.found.rows.append(row)
        self._above = cells

    def _adds_to_last(self, row: PrintedRow, cells: list[list[Cell]], header: Header) -> bool:
        """As when a holder's cells are merged down over one row for pledged shares and one for frozen ones."""
        vital = [place for key, place in header.places.items() if self.part.columns[key].kind in (*NAMES, *FIGURES)]
        needed = [header.places[key] for key in self.part.needs.split() if key in header.places]
        if not self.found.rows or len(cells) != len(self._above):
            return False
        if any(cells[place] != self._above[place] for place in {*vital, *needed}):
            return False
        last = self.found.rows[-1]
        for place, (label, text) in enumerate(row.cells[: len(last.cells)]):
            if text and cells[place] != self._above[place]:
                last.cells[place] = (label, f"{last.cells[place][1]}\n{text}".strip())
        return True

    def _completes_last(self, row: PrintedRow, line: Line) -> bool:
        """As when a page's end, or the want of rules, has cut a row in two."""
        last = self.found.rows[-1] if self.found.rows else row
        keys = [key for key in row.places if key in last.places and self.part.columns[key].kind in NAMES and row[key]]
        is_on_another_page = line.row == 0 or row.page != last.page
        is_a_piece = self._is_a_piece(row) or (is_on_another_page and self._is_a_piece(last))
        if last is row or not keys or not (is_a_piece or self._only_ends_a_name(row, keys)):
            return False
        if not all(self._is_cut(last[key], row[key]) for key in keys):
            return False
        for key in {place: key for key, place in row.places.items() if key in last.places}.values():
            last[key] += row[key]
        return True

    def _is_a_piece(self, row: PrintedRow) -> bool:
        """Whether it lacks what a row of its own would have: its figures, or else a cell that is needed."""
        others = {key: self.part.columns[key].kind for key in row.places if self.part.columns[key].kind not in NAMES}
        if figures := [key for key, kind in others.items() if kind in FIGURES]:
            return not any(row[key] for key in figures)
        return any(not row[key] for key in others if key in self.part.needs.split())

    def _only_ends_a_name(self, row: PrintedRow, keys: Sequence[str]) -> bool:
        has_figures = any(row[key] for key in row.places if self.part.columns[key].kind in FIGURES)
        return not has_figures and all(is_an_ending(row[key]) for key in keys)

    def _is_cut(self, start: str, end: str) -> bool:
        starts, whole = names_in(start), names_in(start + end)
        if len(starts) != 1 or len(whole) != 1 or (is_full_name(end) and has_place(end[:3])):
            return False
        return whole == starts or (not self.parties.is_whole(starts[0]) and self.parties.is_whole(whole[0]))


def _continued(header: Header, rows: Sequence[Line], part: Part) -> Header | None:
    """The header, if its columns fit the rows. Of a table with more or fewer, only the first ones can be told."""
    filled = [row for row in rows if sum(bool(cell.text) for cell in row.cells) > 1]
    vital = {key: place for key, place in header.places.items() if part.columns[key].kind in (*NAMES, *FIGURES)}
    if (body := next((row for row in filled[:_ROWS_TRIED] if _fits(row, vital, part)), None)) is None:
        return None
    # Cells of some kinds show that they are under the right column. Without any, it must be a table of words.
    told = [at for key, at in header.places.items() if at < len(body.cells) and _shows_its_kind(body, at, key, part)]
    is_as_wide = len(body.cells) == len(header.slots)
    if not told and (not is_as_wide or any(is_figure(row.cells[1].text) for row in filled)):
        return None
    reach = len(header.slots) if is_as_wide else max(*vital.values(), *told) + 1
    labels = [slot.label for slot in header.slots[:reach]] + [""] * len(body.cells)
    slots = [Slot(label, c.column, c.column + c.column_span) for label, c in zip(labels, body.cells, strict=False)]
    return replace(header, slots=slots, places={key: at for key, at in header.places.items() if at < reach})


def _fits(row: Line, vital: dict[str, int], part: Part) -> bool:
    if max(vital.values()) >= len(row.cells):
        return False
    texts = {key: row.cells[place].text for key, place in vital.items()}
    names = [text for key, text in texts.items() if part.columns[key].kind in NAMES]
    figures = [text for key, text in texts.items() if part.columns[key].kind not in NAMES]
    filled = [text for text in figures if not is_blank(text)]
    return any(map(names_in, names)) and bool(filled) == bool(figures) and all(map(is_figure, filled))


def _shows_its_kind(row: Line, place: int, key: str, part: Part) -> bool:
    kind = part.columns[key].kind
    return kind in (*FIGURES, SEX, AGE, STATUS) and bool(re.fullmatch(kind.flattened, row.cells[place].text))


def _of_a_list(rows: Sequence[Line], part: Part) -> Header | None:
    """Registered names, each with a remark beside it, need no header to tell the two apart."""
    pairs = [row.cells for row in rows if any(cell.text for cell in row.cells)]
    if len(part.columns) != 2 or part.is_form or not pairs or any(len(cells) != 2 for cells in pairs):
        return None
    is_named = sum(is_full_name(cells[0].text) for cells in pairs) >= _NAMES_SHARE * len(pairs)
    if not is_named or any(is_figure(cells[1].text) for cells in pairs):
        return None
    slots = [Slot("", cell.column, cell.column + cell.column_span) for cell in pairs[0]]
    return Header(slots, {key: place for place, key in enumerate(part.columns)}, 0)
