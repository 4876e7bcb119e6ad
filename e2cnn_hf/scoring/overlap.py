"""The ways in which a sentence's triples overlap."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from ..text.names import name_key
from ..text.triples import Triple, mentions_of

OVERLAP_KINDS = ("normal", "seo", "epo", "nested")

TripleKey = tuple[str, str, str]


def triple_key(triple: Triple) -> TripleKey:
    return name_key(triple["subject"]), triple["predicate"], name_key(triple["object"])


def overlap_kinds(triples: Sequence[Triple]) -> set[str]:
    """`epo`: two triples join the same pair. `seo`: two pairs share one entity. `nested`: two names
    share characters. `normal`: there are triples, and none of these."""
    pairs = Counter(frozenset((subject, object_)) for subject, _, object_ in set(map(triple_key, triples)))
    names = Counter(name for pair in pairs for name in pair)
    holds = {
        "epo": any(count > 1 for count in pairs.values()),
        "seo": any(count > 1 for count in names.values()),
        "nested": _has_nested_names(triples),
    }
    return {kind for kind, held in holds.items() if held} or ({"normal"} if triples else set())


def _has_nested_names(triples: Sequence[Triple]) -> bool:
    mentions = {mention for triple in triples for mention in mentions_of(triple) or () if not mention.is_implied}
    if mentions:
        return any(a[:2] != b[:2] and a.overlaps(b) for a, b in combinations(mentions, 2))
    # Labels without offsets: one name inside the other is the only sign.
    return any(a != b and (a in b or b in a) for a, _, b in map(triple_key, triples))
