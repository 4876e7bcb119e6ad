"""The forms in which a report describes companies, of which one is its issuer's profile (公司信息)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..text.names import leading_full_name, name_key
from .fields import NAMES, Kind, read_fields
from .front_matter import Entry

# How many entries of a form may stand before and after the company's name.
_BEFORE_THE_NAME = 10
_AFTER_THE_NAME = 90


class Form(NamedTuple):
    """`entry` is the place of the company's name, and `kind` that of its label."""

    name: str
    kind: Kind
    entry: int


@dataclass
class Forms:
    entries: Sequence[Entry]
    found: list[Form]

    @classmethod
    def among(cls, entries: Sequence[Entry]) -> "Forms":
        named = (field for field in read_fields(entries) if field.kind in NAMES)
        forms = ((leading_full_name(" ".join(field.values[:2])), field) for field in named if field.value)
        return cls(entries, [Form(name, field.kind, field.entry) for name, field in forms if name])

    def first_name(self, kind: Kind) -> str | None:
        return next((form.name for form in self.found if form.kind is kind), None)

    def profile_of(self, full_name: str | None) -> list[Entry]:
        """The entries of this company's forms, and none that may be another's."""
        places = {place for reach in self._reaches(name_key(full_name or "")) for place in reach}
        return [self.entries[place] for place in sorted(places)]

    def _reaches(self, key: str) -> Iterator[range]:
        starts = [-_AFTER_THE_NAME, *(form.entry for form in self.found), len(self.entries)]
        for form, previous, following in zip(self.found, starts, starts[2:], strict=False):
            if name_key(form.name) == key:
                is_apart = form.entry - previous >= _AFTER_THE_NAME
                start = max(form.entry - _BEFORE_THE_NAME, 0) if is_apart else form.entry
                yield range(start, min(form.entry + _AFTER_THE_NAME, following))
