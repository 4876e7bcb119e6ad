"""What was found under a part's titles: its rows as they are printed, and the pages of those that could not be told."""

from dataclasses import dataclass, field

from .declaration import Part
from .lines import Line
from .units import Unit, unit_in_caption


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
    unit: Unit | None
    given: dict[str, str] = field(default_factory=dict)

    def read(self, line: Line) -> None:
        self.unit = unit_in_caption(line.folded) or self.unit
        for key, values in self.part.captions.items():
            value = next((value for value, words in values.items() if words.are_in(line.folded)), None)
            self.given = self.given if value is None else self.given | {key: value}
