"""What was found under a part's titles: its rows as they are printed, and the pages of those that could not be told."""

import re
from dataclasses import dataclass, field

from .declaration import Part
from .lines import Line
from .units import Unit, unit_in_caption

_YEAR = re.compile(r"(20\d\d)年度?(?:12月31日)?")


@dataclass
class PrintedRow:
    """`cells` has each column's label and text, `places` which of them each key is, and `given` what captions add."""

    cells: list[tuple[str, str]]
    places: dict[str, int]
    page: int | None
    given: dict[str, str] = field(default_factory=dict)
    unit: Unit | None = None
    # If it was not a row of cells.
    wording: str | None = None

    def __getitem__(self, key: str) -> str:
        return self.cells[self.places[key]][1] if key in self.places else ""

    def __setitem__(self, key: str, text: str) -> None:
        self.cells[self.places[key]] = (self.cells[self.places[key]][0], text)

    @property
    def sentence(self) -> str:
        filled = ((label, text.replace("\n", " ")) for label, text in self.cells if text)
        return self.wording or "；".join(f"{label}：{text}" if label else text for label, text in filled)


@dataclass
class Found:
    rows: list[PrintedRow] = field(default_factory=list)
    doubts: list[int | None] = field(default_factory=list)
    has_header: bool = False


@dataclass
class Captions:
    """What the lines above a row have said of it."""

    part: Part
    year: int | None
    unit: Unit | None
    given: dict[str, str] = field(default_factory=dict)
    # Under last year's caption, or under 本公司 after 本集团, the rows repeat others.
    is_a_repeat: bool = False
    _is_of_the_group: bool = False
    _has_had_rows: bool = False

    def read(self, line: Line) -> None:
        unit = unit_in_caption(line.folded)
        self.unit = unit or self.unit
        said = {
            key: value
            for key, values in self.part.captions.items()
            for value, words in reversed(list(values.items()))
            if words.are_in(line.folded)
        }
        self._is_of_the_group |= line.title == "本集团"
        if year := _YEAR.fullmatch(line.title):
            self.is_a_repeat = self.year is not None and int(year[1]) < self.year
        elif line.title in ("本集团", "本公司", "本行"):
            self.is_a_repeat = self._is_of_the_group and line.title != "本集团"
        elif said or (line.title and not (line.cells or line.is_flattened or line.is_repeated or unit)):
            # A caption holds for its own table, and no further than the next caption.
            self.given = ({} if self._has_had_rows else self.given) | said
            self.is_a_repeat &= not self._has_had_rows
            self._has_had_rows = False

    def row(self, cells: list[tuple[str, str]], places: dict[str, int], page: int | None) -> PrintedRow:
        self._has_had_rows = True
        return PrintedRow(cells, places, page, self.given, self.unit)
