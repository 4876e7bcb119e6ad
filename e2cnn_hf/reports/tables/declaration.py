"""How a standard table is declared: where it stands, what heads its columns, and which facts a row gives."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from ...text.names import any_of
from .cell_values import TEXT, Kind
from .parties import Parties

# In `Gives`, in place of a column.
ISSUER = "the issuer"
# A caption's word for a party that the table leaves unnamed.
UNNAMED = "unnamed"


@dataclass(frozen=True)
class Words:
    """Text that has one of `wanted` and none of `unless`, or with `whole`, that is one of `wanted`.

    Both are folded, with spaces between. The earlier of `wanted` is the better.
    """

    wanted: str
    unless: str = ""
    whole: bool = False

    @cached_property
    def _patterns(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        wanted, unless = (any_of(words) if words else "(?!)" for words in (self.wanted, self.unless))
        return re.compile(f"^{wanted}$" if self.whole else wanted), re.compile(unless)

    def are_in(self, folded: str) -> bool:
        wanted, unless = self._patterns
        return bool(wanted.search(folded)) and not unless.search(folded)

    def rank(self, folded: str) -> int | None:
        if not self.are_in(folded):
            return None
        return next(rank for rank, word in enumerate(self.wanted.split()) if word in folded)


@dataclass(frozen=True)
class Column:
    """`if_blank` says whether an empty cell is no value, makes its row no fact, or repeats the cell above: always, or
    while the rows are of the same party."""

    header: Words
    kind: Kind = TEXT
    if_blank: Literal["no value", "no fact", "as above", "as above, for the same party"] = "no value"


Values = Mapping[str, Any]


@dataclass(frozen=True)
class Gives:
    """The fact of a row. Its ends are columns' keys or `ISSUER`. The keys that `Attributes` has go with it.

    A predicate may be a function of the row and all the table's rows. They also have the report's `year`, and the
    row has its `printed_name` and whether that `is_person`.

    A `source` marks a fact that is given beside the part's own, and has no attributes.
    """

    subject: str
    predicate: str | Callable[[Values, Sequence[Values]], str | None]
    object: str
    source: str | None = None


@dataclass(frozen=True)
class Part:
    """One standard table.

    Attributes:
        source: What its facts and its outcome are called.
        titles: The headings under which it stands, best first. A later one is tried if the earlier gave nothing.
        columns: By key. The first names the row.
        needs: The keys without which a header is another table's. Of `a|b`, either will do.
        gives: The facts of each row.
        also_stated_under: Further titles, under which only a sentence may state it.
        ends: What ends it before the next heading of its title's rank does.
        totals: The labels of its totals. One above zero shows that a table without rows is not empty.
        captions: The values that a caption gives to the rows below it, for keys that have no column.
        anywhere: Its header tells it apart, under any title.
        repeats: It may stand in several places, and all are read.
        is_form: A label may also stand before its value, in a row or in a line.
        stated: Where there is no table, the names that a sentence gives by a formula.
        denied: Whether a sentence says that there is none.
        check: Why its rows cannot be right, if so.
        completes: The source of the part whose gaps it fills. It has no outcome of its own.
    """

    source: str
    titles: Sequence[Words]
    columns: Mapping[str, Column]
    needs: str
    gives: Sequence[Gives]
    also_stated_under: Sequence[Words] = ()
    ends: Words = Words("")
    totals: Words = Words("")
    captions: Mapping[str, Mapping[str, Words]] = field(default_factory=dict)
    anywhere: bool = False
    repeats: bool = False
    is_form: bool = False
    stated: Callable[[str, Parties], list[str]] | None = None
    denied: Callable[[str], bool] | None = None
    check: Callable[[Sequence[Values]], str | None] | None = None
    completes: str | None = None

    @property
    def name_key(self) -> str:
        return next(iter(self.columns))

    def is_met_by(self, keys: Mapping[str, object]) -> bool:
        return all(any(key in keys for key in either.split("|")) for either in self.needs.split())
