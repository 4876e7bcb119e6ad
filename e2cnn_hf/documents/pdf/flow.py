"""Joins lines into paragraphs and fragments into tables, across columns and pages."""

from typing import NamedTuple

from ..cleaning import HAN
from ..document import Heading, Paragraph, Role, Table
from ..headings import heading_level
from ..wrapping import Line, is_ended, joined_paragraph
from .continuation import GrowingTable
from .fragments import Fragment, first_word_width
from .geometry import Run
from .roles import SMALL, begins_note, level_of, role_of_line
from .wording import begins_item, has_prose_marks

# In ems.
_RAGGED = 1.1
_INDENT = 1.2
_WIDEST_LEADING = 2.9
_EXTRA_LEADING = 0.45
# Of the column's width: a sentence that breaks off beyond this goes on, as beside a picture.
_MOSTLY_FULL = 0.6
_OPENING, _CLOSING = tuple("，、（《“「"), tuple("，。、；）”》」")


class Frame(NamedTuple):
    """A column of one page, or its whole width: the margins of its text, and the size of its prose."""

    page: int
    left: float
    right: float
    body_size: float


class _Set(NamedTuple):
    """A line as it is set in its frame."""

    run: Run
    frame: Frame

    @property
    def indent(self) -> float:
        return (self.run.left - self.frame.left) / self.run.size


class Flow:
    """Takes lines and fragments in reading order. What interrupts a paragraph or a table comes out after it."""

    def __init__(self) -> None:
        self._blocks: list[Heading | Paragraph | Table] = []
        self._waiting: list[Paragraph] = []
        self._lines: list[_Set] = []
        self._note: list[_Set] = []
        self._table: GrowingTable | None = None
        self._table_frame: Frame | None = None
        self._was_interrupted = False

    def add_line(self, run: Run, frame: Frame, *, is_footnote: bool = False) -> None:
        line = _Set(run, frame)
        if self._note and self._note[-1].frame == frame and _goes_on(self._note, line, interrupted=False):
            self._note.append(line)
            return
        self._end_note()
        role = role_of_line(run)
        if is_footnote or begins_note(run, frame.body_size):
            self._note = [line]
        elif role == "caption":
            self._set_aside([line], role)
        elif role:
            self._end_block()
            self._set_aside([line], role)
            self._end_block()
        else:
            if not (self._lines and _goes_on(self._lines, line, interrupted=self._was_interrupted)):
                self._end_block()
            self._lines.append(line)
            self._was_interrupted = False

    def add_table(self, fragment: Fragment, frame: Frame) -> None:
        self._end_note()
        if not (self._table and self._table_frame != frame and self._table.extend(fragment)):
            self._end_block()
            self._table = GrowingTable(fragment)
        self._table_frame = frame

    def finished(self) -> list[Heading | Paragraph | Table]:
        self._end_note()
        self._end_block()
        return self._blocks

    def _set_aside(self, lines: list[_Set], role: Role) -> None:
        self._waiting.append(_paragraph(lines, role))
        self._was_interrupted = True

    def _end_note(self) -> None:
        if self._note:
            self._set_aside(self._note, "footnote")
            self._note = []

    def _end_block(self) -> None:
        if self._table:
            self._blocks.append(_table_or_row(self._table))
        elif self._lines:
            paragraph, (first, frame) = _paragraph(self._lines, "prose"), self._lines[0]
            level = level_of(paragraph.text, first, frame.body_size)
            self._blocks.append(Heading(paragraph.text, level, page=frame.page) if level else paragraph)
        self._blocks += self._waiting
        self._table, self._lines, self._waiting = None, [], []


def _paragraph(lines: list[_Set], role: Role) -> Paragraph:
    return joined_paragraph([Line(line.run.text, line.frame.page) for line in lines], role)


def _table_or_row(growing: GrowingTable) -> Table | Paragraph:
    """One line with gaps in it is no table, unless rules make it one."""
    table = growing.finished()
    if growing.is_ruled or table.cells[-1].row > 0:
        return table
    return Paragraph("\t".join(cell.text for cell in table.cells), "row", page=table.page)


def _goes_on(paragraph: list[_Set], following: _Set, *, interrupted: bool) -> bool:
    line = paragraph[-1]
    last, run = line.run, following.run
    if min(last.size, run.size) < SMALL * max(last.size, run.size):
        return False
    is_adjacent = line.frame == following.frame and not interrupted
    ended = is_ended(last.text)
    if is_adjacent and _is_spaced_off(paragraph, run, ended):
        return False
    if not is_adjacent and bool(HAN.search(last.text)) != bool(HAN.search(run.text)) and has_prose_marks(run.text):
        return False  # A translation stands beside the text.
    if run.text.startswith(_CLOSING):
        return True
    is_full = line.frame.right - last.right < first_word_width(run) + _RAGGED * last.size
    if begins_item(run.text) and (ended or not is_full or heading_level(paragraph[0].run.text) or run.is_bold):
        return False
    if last.text.endswith(_OPENING):
        return True
    if last.is_bold != run.is_bold and not has_prose_marks(last.text) and len(paragraph) == 1:
        return is_full and not last.is_bold
    hangs = len(paragraph) == 1 and not ended
    if following.indent - (line.indent if len(paragraph) > 1 or not ended else 0) > _INDENT and not hangs:
        return is_full and not ended and not is_adjacent and has_prose_marks(run.text) and not begins_item(run.text)
    if is_full:
        return last.width > _MOSTLY_FULL / 2 * (line.frame.right - line.frame.left)
    is_sentence = not ended and (has_prose_marks(last.text) or len(paragraph) > 1) and not heading_level(last.text)
    is_as_wide = abs(last.right - run.right) < _RAGGED * last.size and has_prose_marks(run.text)
    is_as_wide |= len(paragraph) > 1 and abs(last.right - paragraph[-2].run.right) < _RAGGED * last.size
    return is_sentence and (is_as_wide or last.width > _MOSTLY_FULL * (line.frame.right - line.frame.left))


def _is_spaced_off(paragraph: list[_Set], run: Run, ended: bool) -> bool:
    last = paragraph[-1]
    leading = (run.middle - last.run.middle) / run.size
    if len(paragraph) > 1 and paragraph[-2].frame == last.frame and ended:
        return leading > (last.run.middle - paragraph[-2].run.middle) / run.size + _EXTRA_LEADING
    # A picture may stand in the middle of a sentence.
    return leading > _WIDEST_LEADING and (ended or not (has_prose_marks(last.run.text) and has_prose_marks(run.text)))
