"""From the decoded windows of a text to its entities and triples, with offsets into that text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ..text.markup import bare_name
from ..text.readings import Reading
from ..text.triples import Entity, Extraction, Mention, Triple, make_entity, make_triple
from ..text.windows import ISSUER_SPAN, Window
from .decoders import Decoded, Span
from .model_settings import ModelSettings

# Two readings of one name's edges cannot both be this likely, so these are two nested names.
CERTAIN = 0.8


class _Link(NamedTuple):
    subject: Mention
    relation: str
    object: Mention
    score: float


def merge_windows(
    text: str, windows: Iterable[tuple[Window, Decoded]], config: ModelSettings, issuer: str | None = None
) -> Extraction:
    """Entities and triples in reading order. A passage gives each fact once, at its best score."""
    reading = config.text_reading
    entities: dict[tuple[Mention, str], float] = {}
    triples: list[Triple] = []
    for _, passage in groupby(windows, key=lambda pair: pair[0].passage):
        links: list[_Link] = []
        for window, decoded in passage:
            for span in decoded.entities:
                mention = _mention(window, span, span.type) if span.type else None
                if (
                    mention
                    and not mention.is_implied
                    and (named := reading.issuer_words.resolve(text, mention, issuer))
                ):
                    entities[named] = max(span.score, entities.get(named, 0.0))
            links += _without_rivals(_links(window, decoded, config))
        triples += _once_each(text, links, issuer, reading)
    scored: list[Entity] = [
        {**make_entity(text, mention), "text": name, "score": score}
        for (mention, name), score in sorted(entities.items())
    ]
    return {"entities": scored, "triples": triples}


def _mention(window: Window, span: Span, entity_type: str) -> Mention | None:
    """`None` if it may be half of a name, or is only symbols."""
    first, last = span.first, span.last
    if window.has_issuer_token and (first, last) == ISSUER_SPAN:
        return Mention(window.offsets[0], window.offsets[0], entity_type)
    if window.touches_cut(first, last):
        return None
    if window.has_issuer_token:
        first = max(first, ISSUER_SPAN[1] + 1)
        start, end = bare_name(window.characters[first - 1 : last])
        first, last = first + start, first + end - 1
    return Mention(*window.text_span(first, last), entity_type) if first <= last else None


def _links(window: Window, decoded: Decoded, config: ModelSettings) -> Iterator[_Link]:
    for subject_span, relation, object_span, score in decoded.links:
        # Pointers can find a name that no span head typed. It gets the relation's commonest type.
        subject_type, object_type = config.pairs_for(relation)[0]
        subject = _mention(window, subject_span, subject_span.type or subject_type)
        object_ = _mention(window, object_span, object_span.type or object_type)
        if subject and object_:
            if subject.is_implied:
                subject = _on_nearest_word(subject, object_, window, config.text_reading)
            elif object_.is_implied:
                object_ = _on_nearest_word(object_, subject, window, config.text_reading)
            yield _Link(subject, relation, object_, score)


def _on_nearest_word(issuer: Mention, other: Mention, window: Window, reading: Reading) -> Mention:
    found = reading.issuer_words.find(window.characters, certain=True)
    words = (Mention(*window.text_span(word.start + 1, word.end), issuer.type) for word in found)
    return min((w for w in words if not w.overlaps(other)), key=lambda w: abs(w.start - other.start), default=issuer)


def _without_rivals(links: Iterable[_Link]) -> list[_Link]:
    """Of several readings of one fact that differ only in where its names end, keeps the best."""

    def meet(one: Mention, other: Mention) -> bool:
        return one == other or one.overlaps(other)

    kept: dict[str, list[_Link]] = defaultdict(list)
    for link in sorted(links, key=lambda link: -link.score):
        better = kept[link.relation]
        if link.score >= CERTAIN or not any(
            meet(link.subject, other.subject) and meet(link.object, other.object) for other in better
        ):
            better.append(link)
    return [link for group in kept.values() for link in group]


def _once_each(text: str, links: list[_Link], issuer: str | None, reading: Reading) -> list[Triple]:
    best: dict[tuple[str, str, str], tuple[tuple[Mention, Mention, str], Triple]] = {}
    for link in sorted(links, key=lambda link: -link.score):
        subject, object_ = (reading.issuer_words.resolve(text, end, issuer) for end in (link.subject, link.object))
        if subject and object_ and (subject_key := reading.fold(subject[1])) != (key := reading.fold(object_[1])):
            triple = make_triple(text, subject[0], link.relation, object_[0])
            triple |= {"subject": subject[1], "object": object_[1], "score": link.score}
            best.setdefault((subject_key, link.relation, key), ((subject[0], object_[0], link.relation), triple))
    return [triple for _, triple in sorted(best.values(), key=lambda placed: placed[0])]
