"""Reads each declared part of a report, and says what became of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from ...documents.cleaning import HAN
from ...documents.figures import is_figure
from ...text.folding import fold
from ...text.names import name_key
from ...text.sentences import split_sentences
from ..facts import Fact, Outcome, Status
from ..report import Report
from .cell_values import is_blank
from .declaration import Part, Words
from .flattened import FlattenedReader
from .forms import read_form
from .grids import GridReader
from .lines import Line, lines_of
from .misprinted_units import in_conflict, without_amount
from .parties import Parties
from .printed_rows import Captions, Found, PrintedRow
from .row_facts import FactMaker, Row, read_values
from .sections import headed_sections, titled_sections
from .standard import PARTS
from .units import unit_for_the_notes, unit_in_caption

Section = Sequence[Line]
_TICK_BOXES = re.compile("适用.{0,3}不适用")


@dataclass
class Reading:
    """Of one part, or of one of its sections."""

    outcome: Outcome
    facts: list[Fact] = field(default_factory=list)


def read_parts(report: Report, document: str, issuer: str, parts: Iterable[Part] = PARTS) -> list[Reading]:
    """`document` and `issuer` are what the facts call the report and its issuer."""
    reader = PartReader(report, document, issuer)
    readings: dict[str, Reading] = {}
    for part in parts:
        reading = reader.read(part)
        if part.completes is None:
            readings[part.source] = reading
        else:
            known = {name_key(fact.subject.name) for fact in readings[part.completes].facts}
            readings[part.completes].facts += [f for f in reading.facts if name_key(f.subject.name) not in known]
    return list(readings.values())


class PartReader:
    def __init__(self, report: Report, document: str, issuer: str) -> None:
        self.report = report
        self.lines = lines_of(report.document)
        self.titles = [index for index, line in enumerate(self.lines) if HAN.search(line.text) and line.title]
        self.parties = Parties(report.glossary)
        self.maker = FactMaker(self.parties, issuer, document, report.year, len(report.passages) + 1)
        texts = [*report.document.furniture, *(line.text for line in self.lines if "元" in line.text)]
        self.notes_unit = next(filter(None, (unit_for_the_notes(fold(text)) for text in texts)), None)

    def read(self, part: Part) -> Reading:
        readings: list[Reading] = []
        for sections in self._places(part):
            tried = []
            for section in sections:
                tried.append(self._read_section(section, part))
                if tried[-1].facts and not part.repeats:
                    return tried[-1]
            if any(each.facts for each in tried):
                return _joined(_without_misprinted_units(tried), part)
            readings += tried
            if _joined(tried, part).outcome.status is Status.NOT_APPLICABLE:
                readings = tried
                break
        return self._stated_elsewhere(part) or _joined(readings, part)

    def _places(self, part: Part) -> Iterator[Iterable[Section]]:
        if part.anywhere:
            yield (each for each in headed_sections(self.lines, part) if self._find(each, part).has_header)
        yield from (titled_sections(self.lines, self.titles, part, title) for title in part.titles)

    def _find(self, section: Section, part: Part) -> Found:
        """In tables, or else in flattened text, or else as a form. A part with one column can only be a form."""
        # The unit that the notes state holds only within them.
        is_in_the_notes = any("关联" in heading for heading in (*section[0].block.headings, section[0].text))
        for reader in (GridReader, FlattenedReader) if len(part.columns) > 1 else ():
            captions = Captions(part, self.report.year, self.notes_unit if is_in_the_notes else None)
            found = reader(part, self.parties, self.report.year, captions).read(section)
            if found.has_header or found.rows:
                return found
        return read_form(section, part) if part.is_form else Found()

    def _read_section(self, section: Section, part: Part) -> Reading:
        found = self._find(section, part)
        rows = read_values(found, part)
        if len(part.columns) == 1:
            rows = [_with_first_name(row, part) for row in rows if row.values[part.name_key]][:1]
        # A form below the word that there is none describes the largest holder.
        is_named_as_such = any("控" in row.printed.cells[0][0] for row in rows)
        if not is_named_as_such and (denial := self._denial(section, found, part)):
            return denial
        page = found.rows[0].page if found.rows else section[0].page
        if fault := part.check and part.check([row.values for row in rows]):
            return Reading(Outcome(part.source, Status.UNREADABLE, page=page, note=fault))
        if facts := list(self.maker.facts(rows, part, found)):
            return _reading(facts, found, part)
        return (
            self._denial(section, found, part)
            or self._stated(section, part)
            or Reading(_without_rows(section, found, part))
        )

    def _denial(self, section: Section, found: Found, part: Part) -> Reading | None:
        said = chain(_sentences(section), ((row[part.name_key], row.page) for row in found.rows)) if part.denied else ()
        for sentence, page in said:
            if part.denied and part.denied(sentence):
                return Reading(Outcome(part.source, Status.NOT_APPLICABLE, page=page, note=sentence))
        return None

    def _stated(self, section: Section, part: Part) -> Reading | None:
        for sentence, page in _sentences(section) if part.stated else ():
            if part.stated and (names := part.stated(sentence, self.parties)):
                found = Found([PrintedRow([("", name)], {part.name_key: 0}, page, wording=sentence) for name in names])
                if facts := list(self.maker.facts(read_values(found, part), part, found)):
                    return _reading(facts, found, part)
        return None

    def _stated_elsewhere(self, part: Part) -> Reading | None:
        titles: Sequence[Words] = part.also_stated_under
        sections = (section for title in titles for section in titled_sections(self.lines, self.titles, part, title))
        return next(
            filter(None, (self._denial(section, Found(), part) or self._stated(section, part) for section in sections)),
            None,
        )


def _with_first_name(row: Row, part: Part) -> Row:
    """A domestic auditor stands before a foreign one."""
    value = row.values[part.name_key]
    return Row(row.printed, {part.name_key: value[:1] if isinstance(value, list) else value})


def _sentences(section: Section) -> Iterator[tuple[str, int | None]]:
    """A heading counts as one if the box under it is ticked, as 公司不存在实际控制人情况的特别说明 may be."""
    for line, below in zip(section, [*section[1:], section[-1]], strict=True):
        if line.title.endswith("情况的特别说明") and _TICK_BOXES.search(below.folded) and "□不适用" in below.folded:
            yield line.title.removesuffix("情况的特别说明").lstrip("0123456789"), line.page
        elif line.text and line.level is None:
            yield from ((line.text[start:end], line.page) for start, end in split_sentences(line.text))


def _reading(facts: list[Fact], found: Found, part: Part) -> Reading:
    rows = len({fact.evidence.sentence_number for fact in facts})
    if found.doubts:
        note = "some of its rows could not be read"
        return Reading(Outcome(part.source, Status.PARTLY_READ, rows, found.doubts[0], note), facts)
    return Reading(Outcome(part.source, Status.READ, rows, facts[0].evidence.page), facts)


def _without_rows(section: Section, found: Found, part: Part) -> Outcome:
    page = section[0].page
    if part.is_form:
        found.doubts += [row.page for row in found.rows if not is_blank(row[part.name_key])]
    if found.doubts:
        return Outcome(part.source, Status.UNREADABLE, page=found.doubts[0], note="its rows could not be read")
    if totals := [line for line in section if _is_a_total_above_zero(line, part)]:
        return Outcome(part.source, Status.UNREADABLE, page=totals[0].page, note="it gives totals, and names nobody")
    below = [line for line in section[1:] if line.level is None and not unit_in_caption(line.folded)]
    boxes = [line.folded for line in below if _TICK_BOXES.search(line.folded)]
    is_ticked_off = bool(boxes) and all("□适用" in box for box in boxes)
    has_table = any(line.cells or (line.is_flattened and line.folded not in boxes) for line in below)
    says_none = not has_table and any(is_blank(line.text) for line in below)
    if found.has_header or is_ticked_off or says_none:
        is_denied = part.denied and [line.folded.rstrip("。") for line in below] == ["无"]
        return Outcome(
            part.source, Status.NOT_APPLICABLE, page=page, note=f"{section[0].text}：无" if is_denied else None
        )
    # Under the prescribed title, a table that is missing may be a picture.
    points_elsewhere = any(word in line.text for line in below[:2] for word in ("详见", "参见", "请见"))
    is_expected = part.titles and part.titles[0].are_in(section[0].title) and not points_elsewhere
    if not (has_table or (is_expected and below)):
        return Outcome(part.source, Status.NOT_FOUND)
    return Outcome(part.source, Status.UNREADABLE, page=page, note="no table with its columns stands under its title")


def _is_a_total_above_zero(line: Line, part: Part) -> bool:
    figures = (cell.text for label, cell in pairwise(line.cells) if part.totals.are_in(fold(label.text)))
    return any(is_figure(text) and re.search("[1-9]", text) for text in figures)


def _without_misprinted_units(readings: Sequence[Reading]) -> list[Reading]:
    """Which of two tables is right cannot be told, so neither gives its amounts."""
    doubted = in_conflict([each.facts for each in readings])
    note = "two of its tables give one sum in different units, so their amounts are left out"
    return [
        Reading(replace(each.outcome, status=Status.PARTLY_READ, note=note), list(map(without_amount, each.facts)))
        if place in doubted
        else each
        for place, each in enumerate(readings)
    ]


def _gist(fact: Fact) -> tuple[object, ...]:
    return fact.subject.name, fact.predicate, fact.object.name, fact.attributes


def _joined(readings: Sequence[Reading], part: Part) -> Reading:
    """A fault in one section shows in the whole."""
    facts: list[Fact] = []
    for each in readings:  # The parent's own notes list its subsidiaries again.
        known = {_gist(fact) for fact in facts if fact.attributes.amount is None}
        facts += [fact for fact in each.facts if _gist(fact) not in known]
    by_status = {each.outcome.status: each.outcome for each in reversed(readings)}
    if not facts:
        denials = [
            each.outcome for each in readings if each.outcome.status is Status.NOT_APPLICABLE and each.outcome.note
        ]
        best = (*denials, by_status.get(Status.UNREADABLE), by_status.get(Status.NOT_APPLICABLE))
        return Reading(next(filter(None, best), Outcome(part.source, Status.NOT_FOUND)))
    rows = len({fact.evidence.sentence_number for fact in facts})
    if faulty := by_status.get(Status.PARTLY_READ) or by_status.get(Status.UNREADABLE):
        return Reading(replace(faulty, status=Status.PARTLY_READ, rows=rows), facts)
    return Reading(replace(by_status[Status.READ], rows=rows), facts)
