"""Finds offsets for labels that give only names."""

import re
from collections.abc import Mapping, Sequence
from itertools import product

from ..model.triples import Mention, Triple, make_triple


def occurrences(text: str, name: str) -> list[tuple[int, int]]:
    """Every place where `name` stands in `text`, whatever its case and spacing."""
    pattern = r"\s*".join(map(re.escape, "".join(name.split())))
    return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)] if pattern else []


def place_triples(text: str, labels: Sequence[Mapping[str, str]]) -> list[Triple]:
    """Puts each label on the closest pair of its names. One that the text does not hold gets `None` offsets.

    A label has `subject`, `subject_type`, `predicate`, `object` and `object_type`.
    """
    places = {label[role]: occurrences(text, label[role]) for label in labels for role in ("subject", "object")}
    taken = {span for spans in places.values() for span in spans}

    def mentions(label: Mapping[str, str], role: str) -> list[Mention]:
        spans = places[label[role]]
        # 华东 on its own is a likelier mention than the 华东 inside another label, 华东医药.
        alone = [span for span in spans if not any(_is_inside(span, other) for other in taken)]
        return [Mention(*span, label[f"{role}_type"]) for span in alone or spans]

    triples = []
    for label in labels:
        pair = min(product(mentions(label, "subject"), mentions(label, "object")), key=_distance, default=None)
        triples.append(make_triple(text, pair[0], label["predicate"], pair[1]) if pair else _unplaced(label))
    return triples


def _is_inside(span: tuple[int, int], other: tuple[int, int]) -> bool:
    return span != other and other[0] <= span[0] and span[1] <= other[1]


def _distance(pair: tuple[Mention, Mention]) -> int:
    subject, object_ = pair
    gap = object_.start - subject.start
    # A subject usually comes first, so looking back counts for more.
    return gap if gap >= 0 else -4 * gap


def _unplaced(label: Mapping[str, str]) -> Triple:
    return {
        "subject": label["subject"],
        "subject_type": label["subject_type"],
        "subject_start": None,
        "subject_end": None,
        "predicate": label["predicate"],
        "object": label["object"],
        "object_type": label["object_type"],
        "object_start": None,
        "object_end": None,
    }
