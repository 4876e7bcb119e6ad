"""From the decoded windows of a text to its entities and triples, with offsets into that text."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from .characters import fold
from .configuration_e2cnn import E2CNNConfig
from .decoding import Decoded
from .triples import Entity, Extraction, Mention, Triple, make_entity, make_triple
from .windows import Window

# Two readings of one name's edges cannot both be this likely, so these are two nested names.
CERTAIN = 0.8


class _Fact(NamedTuple):
    subject: Mention
    relation: str
    object: Mention
    score: float


def merge_windows(text: str, windows: Iterable[tuple[Window, Decoded]], config: E2CNNConfig) -> Extraction:
    """Entities and triples in reading order. A sentence gives each fact once, at its best score."""
    entities: dict[Mention, float] = {}
    triples: list[Triple] = []
    for _, sentence in groupby(windows, key=lambda pair: pair[0].sentence):
        facts: list[_Fact] = []
        for window, decoded in sentence:
            for span in decoded.entities:
                if span.type is not None and not window.touches_cut(span.first, span.last):
                    mention = Mention(*window.text_span(span.first, span.last), span.type)
                    entities[mention] = max(span.score, entities.get(mention, 0.0))
            facts += _without_rivals(_facts(window, decoded, config))
        for fact in sorted(_once_each(text, facts), key=lambda fact: (fact.subject, fact.object, fact.relation)):
            triples.append({**make_triple(text, fact.subject, fact.relation, fact.object), "score": fact.score})
    scored: list[Entity] = [{**make_entity(text, mention), "score": entities[mention]} for mention in sorted(entities)]
    return {"entities": scored, "triples": triples}


def _facts(window: Window, decoded: Decoded, config: E2CNNConfig) -> Iterable[_Fact]:
    for subject, relation, object_, score in decoded.links:
        if not any(window.touches_cut(span.first, span.last) for span in (subject, object_)):
            # Pointers can find a name that no span head typed. It gets the relation's commonest type.
            subject_type, object_type = config.pairs_for(relation)[0]
            yield _Fact(
                Mention(*window.text_span(subject.first, subject.last), subject.type or subject_type),
                relation,
                Mention(*window.text_span(object_.first, object_.last), object_.type or object_type),
                score,
            )


def _without_rivals(facts: Iterable[_Fact]) -> list[_Fact]:
    """Of several readings of one fact that differ only in where its names end, keeps the best."""
    kept: dict[str, list[_Fact]] = defaultdict(list)
    for fact in sorted(facts, key=lambda fact: -fact.score):
        better = kept[fact.relation]
        if fact.score >= CERTAIN or not any(
            fact.subject.overlaps(other.subject) and fact.object.overlaps(other.object) for other in better
        ):
            better.append(fact)
    return [fact for group in kept.values() for fact in group]


def _once_each(text: str, facts: list[_Fact]) -> Iterable[_Fact]:
    best: dict[tuple[str, str, str], _Fact] = {}
    for fact in sorted(facts, key=lambda fact: -fact.score):
        subject, object_ = (fold(text[mention.start : mention.end]) for mention in (fact.subject, fact.object))
        if subject != object_:
            best.setdefault((subject, fact.relation, object_), fact)
    return best.values()
