"""Finds offsets for labels that give only names."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..text.folding import fold, folded_with_offsets
from ..text.readings import PASSAGES
from ..text.triples import IMPLIED_ISSUER, Mention, Triple, make_triple

Offsets = tuple[int, int]


class Label(NamedTuple):
    subject: str
    subject_type: str
    predicate: str
    object: str
    object_type: str


def occurrences(text: str, name: str) -> list[Offsets]:
    """Every place where `name` stands in `text`, whatever its case, width and spacing."""
    (folded, offsets), pattern = folded_with_offsets(text), re.escape(fold(name))
    matches = re.finditer(pattern, folded) if pattern else ()
    return [(offsets[match.start()], offsets[match.end() - 1] + 1) for match in matches]


def place_triples(text: str, labels: Sequence[Label], issuer: str | None = None) -> list[Triple]:
    """Puts each label on the closest pair of its names. One that the text does not hold gets `None` offsets.

    `@` and the name `issuer` stand wherever the text says 公司 or the like. Where it does not, they are implied.
    """
    names = {name for label in labels for name in (label.subject, label.object)}
    places = {name: [] if name == IMPLIED_ISSUER else occurrences(text, name) for name in names}
    words = PASSAGES.issuer_words.find(text) if names & {IMPLIED_ISSUER, issuer} else []
    # 华东 on its own is a likelier mention than the 华东 inside another label, 华东医药.
    outermost = _outermost({*(span for spans in places.values() for span in spans), *(word[:2] for word in words)})
    places = {name: [span for span in spans if span in outermost] or spans for name, spans in places.items()}
    for name in names & {IMPLIED_ISSUER, issuer}:
        certain = PASSAGES.issuer_words.find(text, certain=True)
        free = [[word[:2] for word in found if word[:2] in outermost] for found in (certain, words)]
        places[name] = sorted(places[name] + (free[0] or free[1]))

    triples = []
    for label in labels:
        subjects, objects = places[label.subject], places[label.object]
        if not subjects and label.subject in (IMPLIED_ISSUER, issuer):
            subjects = [(start, start) for start, _ in objects]
        elif not objects and label.object in (IMPLIED_ISSUER, issuer):
            objects = [(start, start) for start, _ in subjects]
        if pair := min(_neighbours(subjects, objects), key=_distance, default=None):
            subject, object_ = Mention(*pair[0], label.subject_type), Mention(*pair[1], label.object_type)
            triples.append(make_triple(text, subject, label.predicate, object_))
        else:
            triples.append(unplaced_triple(*label))
    return triples


def unplaced_triple(subject: str, subject_type: str, predicate: str, object_: str, object_type: str) -> Triple:
    return {
        "subject": subject,
        "subject_type": subject_type,
        "subject_start": None,
        "subject_end": None,
        "predicate": predicate,
        "object": object_,
        "object_type": object_type,
        "object_start": None,
        "object_end": None,
    }


def _outermost(spans: set[Offsets]) -> set[Offsets]:
    outermost, reach = set(), 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if end > reach:
            outermost.add((start, end))
            reach = end
    return outermost


def _neighbours(subjects: list[Offsets], objects: list[Offsets]) -> Iterator[tuple[Offsets, Offsets]]:
    """Each subject with the objects just before and after it."""
    for subject in subjects:
        after = bisect_left(objects, (subject[0], 0))
        yield from ((subject, object_) for object_ in objects[max(after - 1, 0) : after + 1])


def _distance(pair: tuple[Offsets, Offsets]) -> int:
    gap = pair[1][0] - pair[0][0]
    # A subject usually comes first, so looking back counts for more.
    return gap if gap >= 0 else -4 * gap
