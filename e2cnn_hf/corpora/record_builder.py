"""Builds a record from spans and links that a tool exported, and notes each one that does not fit its text."""

from typing import Any, NamedTuple

from ..text.triples import Mention, Triple, make_triple
from .checks import offset_fault, require_label, whole_number
from .placing import occurrences, unplaced_triple
from .problems import Problems
from .records import Record, make_record

# Offsets drift when a text is edited, or counted in other units. Further off, a name is another mention.
MAX_DRIFT = 100

MOVED = "Offsets that do not match their name (moved to its nearest occurrence)"
NOT_FOUND = "Offsets that do not match their name (not near them either: never trained on, but counted as gold)"
OUTSIDE = "Entities that are blank or outside their text (left out)"
DANGLING = "Relations to an entity that is missing (left out)"
# brat and doccano export nothing that tells a text without a fact from one that nobody has read, so this type does.
NO_FACT = "NO_FACT"
NOT_ANNOTATED = f"Texts without any label (left out as not yet annotated; mark one that states no fact as {NO_FACT})"


class Span(NamedTuple):
    name: str
    type: str
    mention: Mention | None


class RecordBuilder:
    def __init__(self, text: Any, place: str, problems: Problems) -> None:
        if not isinstance(text, str):
            raise ValueError(f"text must be a string, not {text!r:.40}.")
        self.text, self.place, self.problems = text, place, problems
        self._mentions: list[Mention] = []
        self._triples: list[Triple] = []
        self._places: list[str] = []

    def span(self, start: Any, end: Any, label: Any, name: str | None = None, place: str = "") -> Span | None:
        """Adds an entity. `name` is the text that the tool says stands at the offsets, if it says."""
        start, end, place = whole_number(start), whole_number(end), place or self.place
        require_label(label, "an entity's type")
        if label.strip().upper() == NO_FACT:
            return None
        if fault := offset_fault(self.text, name, start, end):
            if not name or not name.strip():
                self.problems.add(OUTSIDE, place, fault)
                return None
            nearest = self._nearest(name, start)
            self.problems.add(MOVED if nearest else NOT_FOUND, place, fault)
            if nearest is None:
                return Span(name, label, None)
            start, end = nearest
        self._mentions.append(Mention(start, end, label))
        return Span(self.text[start:end], label, self._mentions[-1])

    def link(self, subject: Span | None, predicate: Any, object_: Span | None, place: str = "") -> None:
        require_label(predicate, "predicate")
        if subject is None or object_ is None:
            self.problems.add(DANGLING, place or self.place, predicate)
            return
        if subject.mention and object_.mention and not (subject.mention.is_implied and object_.mention.is_implied):
            self._triples.append(make_triple(self.text, subject.mention, predicate, object_.mention))
        else:
            self._triples.append(unplaced_triple(subject.name, subject.type, predicate, object_.name, object_.type))
        self._places.append(place or self.place)

    def record(self, record_id: str = "") -> Record:
        record = make_record(record_id or self.place, self.text, self._triples, self._mentions)
        return {**record, "places": self._places}

    def _nearest(self, name: str, start: Any) -> tuple[int, int] | None:
        start = min(max(start, 0), len(self.text)) if isinstance(start, int) else 0
        first = max(start - MAX_DRIFT, 0)
        nearby = occurrences(self.text[first : start + MAX_DRIFT + len(name)], name)
        return min(((first + a, first + b) for a, b in nearby), key=lambda span: abs(span[0] - start), default=None)
