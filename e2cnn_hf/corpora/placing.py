"""Finds offsets for labels that give only names."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..text.issuer_words import issuer_words
from ..text.triples import Mention, Triple, make_triple

Offsets = tuple[int, int]


class Label(NamedTuple):
    subject: str
    subject_type: str
    predicate: str
    object: str
    object_type: str


def occurrences(text: str, name: str) -> list[Offsets]:
    """Every place where `name` stands in `text`, whatever its case and spacing."""
    pattern = r"\s*".join(map(re.escape, "".join(name.split())))
    return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)] if pattern else []


def place_triples(text: str, labels: Sequence[Label], issuer: str | None = None) -> list[Triple]:
    """Puts each label on the closest pair of its names. One that the text does not hold gets `None` offsets.

    The name `issuer` also stands wherever the text says 公司 or the like.
    """
    places = {name: occurrences(text, name) for name in {n for label in labels for n in (label.subject, label.object)}}
    if issuer in places:
        places[issuer] = sorted(places[issuer] + [(word.start, word.end) for word in issuer_words(text)])
    # 华东 on its own is a likelier mention than the 华东 inside another label, 华东医药.
    outermost = _outermost({span for spans in places.values() for span in spans})
    places = {name: [span for span in spans if span in outermost] or spans for name, spans in places.items()}

    triples = []
    for label in labels:
        if pair := min(_neighbours(places[label.subject], places[label.object]), key=_distance, default=None):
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
