"""Joins lines into paragraphs and fragments into tables, across columns and pages."""

from typing import NamedTuple

from ..cleaning import HAN
from ..document import Heading, Paragraph, Role, Table
from ..headings import heading_level, without_numbering
from ..limits import Budget
from ..prose_marks import MOST_LINES_OF_A_TITLE, is_title_above
from ..wrapping import Line, is_ended, joined_paragraph
from .continuation import GrowingTable
from .fragments import Fragment
from .geometry import Run
from .phrases import gap_between
from .roles import SMALL, begins_note, level_of, role_of_line
from .wording import begins_item, first_word_width, is_punctuated, is_value

# In ems.
_RAGGED = 1.1
_INDENT = 1.2
_WIDEST_GAP = 1.9
_EXTRA_GAP = 0.45
# Of the frame's width. Narrower text at the right margin is a date or a signature.
_NARROWEST = 0.3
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

    @property
    def share(self) -> float:
        """Of its frame's width."""
        return self.run.width / max(self.frame.right - self.frame.left, self.run.size)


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
        self._cells = Budget().cells

    def add_line(self, run: Run, frame: Frame, *, is_footnote: bool = False) -> None:
        line = _Set(run, frame)
        if self._note and self._note[-1].frame == frame and _goes_on(self._note, line, interrupted=False):
            self._note.append(line)
            return
        is_next_note = bool(self._note) and self._note[-1].frame == frame and run.size < SMALL * frame.body_size
        self._end_note()
        role = role_of_line(run)
        if is_footnote or is_next_note or begins_note(run, frame.body_size):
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
        self._cells.spend(len(fragment.slots))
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
            first, frame = self._lines[0]
            paragraph = _paragraph(self._lines, "row" if len(self._lines) == 1 and is_value(first.text) else "prose")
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
    if _is_spaced_off(paragraph, run) if is_adjacent else _is_translation(last, run):
        return False
    if without_numbering(run.text).startswith(_CLOSING):
        return True
    if len(paragraph) <= MOST_LINES_OF_A_TITLE and is_title_above([each.run.text for each in paragraph], run.text):
        return False
    is_full = line.frame.right - last.right < first_word_width(run) + _RAGGED * last.size
    if is_ended(last.text):
        is_indented = following.indent - (line.indent if len(paragraph) > 1 else 0) > _INDENT
        return is_full and not is_indented and not begins_item(run.text) and is_punctuated(run.text)
    is_title = len(paragraph) == 1 and not is_punctuated(last.text)
    if begins_item(run.text) and (is_title or run.is_bold or not is_full):
        return False
    if last.text.endswith(_OPENING):
        return True
    if is_title and last.is_bold and not run.is_bold:
        return False
    if is_adjacent and len(paragraph) > 1 and following.indent - line.indent > _INDENT:
        return False
    return line.share > _NARROWEST if is_full else _breaks_off(paragraph, run)


def _breaks_off(paragraph: list[_Set], following: Run) -> bool:
    """Whether a sentence stops short of the margin only because the text is narrower here, as beside a picture."""
    line = paragraph[-1]
    if heading_level(line.run.text) or not (is_punctuated(line.run.text) or len(paragraph) > 1):
        return False
    neighbours = [before.run for before in paragraph[-2:-1]] + ([following] if is_punctuated(following.text) else [])
    return line.share > _MOSTLY_FULL or any(abs(run.right - line.run.right) < _RAGGED * run.size for run in neighbours)


def _is_spaced_off(paragraph: list[_Set], following: Run) -> bool:
    last = paragraph[-1]
    gap, ended = gap_between(last.run, following), is_ended(last.run.text)
    if ended and len(paragraph) > 1 and paragraph[-2].frame == last.frame:
        return gap > gap_between(paragraph[-2].run, last.run) + _EXTRA_GAP
    # A picture may stand in the middle of a sentence.
    return gap > _WIDEST_GAP and (ended or not (is_punctuated(last.run.text) and is_punctuated(following.text)))


def _is_translation(last: Run, following: Run) -> bool:
    """A report in two languages has a column for each."""
    return bool(HAN.search(last.text)) != bool(HAN.search(following.text)) and any(
        word.isascii() and word.islower() and word.isalpha() for word in f"{last.text} {following.text}".split()
    )
