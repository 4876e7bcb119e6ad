"""From printed rows to their values, and from those to facts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from ...documents.figures import is_figure
from ...text.folding import fold
from ...text.issuer_words import ISSUER_TYPE
from ...text.names import is_full_name, is_issuer_word
from ..facts import ATTRIBUTES, BUSINESS_TYPE, PERSON_TYPE, PLACE_TYPE, Attributes, Evidence, Fact, Named
from .cell_values import BUSINESS, FIGURES, NAMES, ORGANISATION, PARTY, PERCENT, PERSON, PLACE, is_blank
from .declaration import ISSUER, Part
from .parties import Parties, is_a_note, is_broken, names_in
from .printed_rows import Found, PrintedRow
from .units import unit_in_header, unit_of

_TOTALS = ("合计", "小计", "总计")
_TYPES = {PLACE: PLACE_TYPE, BUSINESS: BUSINESS_TYPE}


@dataclass
class Row:
    printed: PrintedRow
    values: dict[str, Any]


def read_values(found: Found, part: Part) -> list[Row]:
    """The rows that state something. The page of each that should, but cannot be read, joins `found.doubts`."""
    rows: list[Row] = []
    above = None
    for printed in (each for row in found.rows for each in _by_line(row, part)):
        is_a_label = _is_a_label(printed, part)
        if above and above.places == printed.places and not is_a_label:
            _fill_from_above(printed, above, part)
        above = printed if printed[part.name_key] or not is_a_label else above
        if is_a_label:
            continue
        try:
            values = _values(printed, part)
        except ValueError:
            found.doubts.append(printed.page)
            continue
        if values is not None and not any(is_blank(printed[key]) or values.get(key) == 0 for key in _decisive(part)):
            rows.append(Row(printed, values))
    return rows


def _by_line(printed: PrintedRow, part: Part) -> list[PrintedRow]:
    """One row may list a person's employers line by line, each beside its post and its term."""
    employers = [key for key in printed.places if part.columns[key].kind is ORGANISATION]
    count = max((len(names_in(printed[key])) for key in employers if "\n" in printed[key]), default=1)
    cells = [(label, text.split("\n")) for label, text in printed.cells]
    if count < 2 or sum(len(lines) == count for _, lines in cells) < 2:
        return [printed]
    return [
        replace(
            printed, cells=[(label, lines[n] if len(lines) == count else "\n".join(lines)) for label, lines in cells]
        )
        for n in range(count)
    ]


def _decisive(part: Part) -> list[str]:
    return [key for key, column in part.columns.items() if column.if_blank == "no fact"]


def _is_a_label(printed: PrintedRow, part: Part) -> bool:
    """As is 一、合营企业 above its group of rows, or a total, which may have its word in any cell or nowhere."""
    filled = [text for _, text in printed.cells if not is_blank(text)]
    names = [printed[key] for key in printed.places if part.columns[key].kind in NAMES and printed[key]]
    is_a_total = any(fold(text) in _TOTALS or (not names and "总额" in text) for text in filled)
    is_alone = len(printed.cells) > 2 and len(filled) == 1 and not (part.is_form or is_full_name(filled[0]))
    figures = [printed[key] for key in printed.places if part.columns[key].kind in FIGURES]
    is_a_remark = not names and (all(map(is_figure, filled)) or (bool(figures) and all(map(is_blank, figures))))
    return is_a_total or is_alone or is_a_remark


def _fill_from_above(printed: PrintedRow, above: PrintedRow, part: Part) -> None:
    is_same_party = printed[part.name_key] in ("", above[part.name_key])
    for key, column in part.columns.items():
        repeats = column.if_blank == "as above" or (is_same_party and column.if_blank.startswith("as above"))
        if repeats and key in printed.places and not printed[key]:
            printed[key] = above[key]


def _values(printed: PrintedRow, part: Part) -> dict[str, Any] | None:
    """None if the row names nobody."""
    values: dict[str, Any] = {key: value for key, value in printed.given.items() if key not in printed.places}
    is_one = any(column.kind is PERCENT for column in part.columns.values())  # A stake is one party's.
    names = {key: names_in(printed[key], is_one) for key in printed.places if part.columns[key].kind in NAMES}
    if nameless := [key for key, each in names.items() if not each]:
        # Where a column may have either people or companies, it may also have groups of them.
        if all(part.columns[key].kind is not PARTY and not is_a_note(printed[key]) for key in nameless):
            raise ValueError("a name cannot be told")
        return None
    if any(is_broken(name) for each in names.values() for name in each):
        raise ValueError("a name is cut")
    currency = "".join(fold(text) for label, text in printed.cells if label.endswith(("币种", "幣種")))
    for key, place in printed.places.items():
        label, text = printed.cells[place]
        kind = part.columns[key].kind
        try:
            unit = unit_of(currency, unit_in_header(fold(label), printed.unit))
            values[key] = names.get(key) or (None if is_blank(text) else kind.read(text, unit))
        except ValueError:
            if kind.is_vital:
                raise
    if "term" in values:
        values["term_end"] = values.get("term_end") or values["term"]
    if values.get("frozen_shares"):
        values["pledged_shares"] = max(values.get("pledged_shares") or 0, values["frozen_shares"])
    return values


@dataclass
class FactMaker:
    parties: Parties
    issuer: str
    document: str
    year: int | None
    next_number: int

    def facts(self, rows: Sequence[Row], part: Part, found: Found) -> Iterator[Fact]:
        table = [row.values for row in rows]
        for row in rows:
            evidence = Evidence(self.document, row.printed.page, self.next_number, row.printed.sentence)
            self.next_number += 1
            for gives in part.gives:
                subjects, objects = (self._ends(key, row, part, evidence) for key in (gives.subject, gives.object))
                if not (subjects and objects) and gives.source is None:
                    found.doubts.append(row.printed.page)
                attributes = Attributes(**{key: row.values.get(key) for key in ATTRIBUTES if gives.source is None})
                for subject, object_ in product(subjects, objects):
                    name, is_person = row.printed[part.name_key], subject.type == PERSON_TYPE
                    values = {**row.values, "year": self.year, "printed_name": name, "is_person": is_person}
                    if said := gives.predicate if isinstance(gives.predicate, str) else gives.predicate(values, table):
                        yield Fact(
                            subject, said, object_, 1.0, self.year, evidence, gives.source or part.source, attributes
                        )

    def _ends(self, key: str, row: Row, part: Part, evidence: Evidence) -> list[Named]:
        value = ISSUER if key == ISSUER else row.values.get(key)
        if value == ISSUER:
            return [Named(self.issuer, ISSUER_TYPE)]
        if not value or key not in row.printed.places:
            return []
        names = value if isinstance(value, list) else [value]
        return [self._named(name, key, row, part, evidence.sentence) for name in names]

    def _named(self, name: str, key: str, row: Row, part: Part, sentence: str) -> Named:
        kind = part.columns[key].kind
        label, text = row.printed.cells[row.printed.places[key]]
        nature = "自然人" if label.endswith("姓名") and "名称" not in label else row.values.get("nature")
        is_person = kind is PERSON or (kind is not ORGANISATION and self.parties.is_person(name, nature))
        if is_person and kind in NAMES:
            self.parties.add_person(name)
        if kind is PARTY and "stake" in row.values:
            self.parties.add_holder(name)
        entity_type = _TYPES.get(kind) or (PERSON_TYPE if is_person else ISSUER_TYPE)
        cell_start = max(sentence.find(f"{label}：{text[:1]}"), 0)
        start = sentence.find(name, cell_start)
        offsets = (start, start + len(name)) if start >= 0 else (None, None)
        return Named(self.issuer if is_issuer_word(name) else name, entity_type, *offsets)
