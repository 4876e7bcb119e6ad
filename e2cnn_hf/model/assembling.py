"""From the decoded windows of a text to its entities and triples, with offsets into that text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from ..text.folding import fold
from ..text.issuer_words import resolve
from ..text.triples import Entity, Extraction, Mention, Triple, make_entity, make_triple, mentions_of
from ..text.windows import Window
from .configuration_e2cnn import E2CNNConfig
from .decoding import Decoded

# Two readings of one name's edges cannot both be this likely, so these are two nested names.
CERTAIN = 0.8


class _Fact(NamedTuple):
    subject: Mention
    relation: str
    object: Mention
    score: float


def merge_windows(
    text: str, windows: Iterable[tuple[Window, Decoded]], config: E2CNNConfig, issuer: str | None = None
) -> Extraction:
    """Entities and triples in reading order. A sentence gives each fact once, at its best score."""
    entities: dict[tuple[Mention, str], float] = {}
    triples: list[Triple] = []
    for _, sentence in groupby(windows, key=lambda pair: pair[0].sentence):
        facts: list[_Fact] = []
        for window, decoded in sentence:
            for span in decoded.entities:
                if span.type is None or window.touches_cut(span.first, span.last):
                    continue
                if named := resolve(text, Mention(*window.text_span(span.first, span.last), span.type), issuer):
                    entities[named] = max(span.score, entities.get(named, 0.0))
            facts += _without_rivals(_facts(window, decoded, config))
        triples += sorted(_once_each(_triples(text, facts, issuer)), key=_reading_order)
    scored: list[Entity] = [
        {**make_entity(text, mention), "text": name, "score": score}
        for (mention, name), score in sorted(entities.items())
    ]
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


def _triples(text: str, facts: list[_Fact], issuer: str | None) -> Iterator[Triple]:
    for fact in facts:
        subject, object_ = resolve(text, fact.subject, issuer), resolve(text, fact.object, issuer)
        if subject and object_:
            triple = make_triple(text, subject[0], fact.relation, object_[0])
            yield {**triple, "subject": subject[1], "object": object_[1], "score": fact.score}


def _once_each(triples: Iterable[Triple]) -> Iterable[Triple]:
    best: dict[tuple[str, str, str], Triple] = {}
    for triple in sorted(triples, key=lambda triple: -triple["score"]):
        subject, object_ = fold(triple["subject"]), fold(triple["object"])
        if subject != object_:
            best.setdefault((subject, triple["predicate"], object_), triple)
    return best.values()


def _reading_order(triple: Triple) -> Any:
    return mentions_of(triple), triple["predicate"]
