"""From pointers' probabilities to scored subjects and triples, in token positions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from .model_settings import ModelSettings

ENTITY_PROBABILITY = 0.5


class Span(NamedTuple):
    first: int
    last: int
    type: str | None
    score: float


class Link(NamedTuple):
    subject: Span
    relation: str
    object: Span
    score: float


@dataclass
class Decoded:
    entities: list[Span]
    links: list[Link] = field(default_factory=list)


class SpanDecoder:
    """Chooses subjects and objects among the predicted spans, which gives types and nested names."""

    def __init__(self, config: ModelSettings, threshold: float) -> None:
        self.config = config
        self.threshold = threshold

    def may_link(self, spans: list[Span]) -> bool:
        """Whether any pointers at all could make a triple of these spans."""
        return any(self._has_partner(span, spans) for span in spans)

    def subjects(self, pointers: np.ndarray, spans: list[Span]) -> list[Span]:
        """`pointers` are probabilities (length, 2)."""
        scores = self._agreement(pointers[:, None], spans)[:, 0].tolist()
        return [
            span._replace(score=score)
            for span, score in zip(spans, scores, strict=True)
            if score >= self.threshold and self._has_partner(span, spans)
        ]

    def links(self, subject: Span, pointers: np.ndarray, spans: list[Span]) -> Iterator[Link]:
        """`pointers` are probabilities (length, relations, 2)."""
        scores = subject.score * self._agreement(pointers, spans)
        for index, relation_id in np.argwhere(scores >= self.threshold).tolist():
            span, relation = spans[index], self.config.relations[relation_id]
            if [subject.type, span.type] in self.config.pairs_for(relation):
                yield Link(subject, relation, span, scores[index, relation_id].item())

    def _has_partner(self, subject: Span, spans: list[Span]) -> bool:
        """With sure pointers a triple scores the geometric mean of its two spans' probabilities, and else less."""
        return any(
            span is not subject
            and subject.score * span.score >= self.threshold**2
            and any([subject.type, span.type] in self.config.pairs_for(name) for name in self.config.relations)
            for span in spans
        )

    @staticmethod
    def _agreement(pointers: np.ndarray, spans: list[Span]) -> np.ndarray:
        """(spans, relations): the geometric mean of each span's own probability and its pointers'."""
        pointed = np.sqrt(pointers[[s.first for s in spans], :, 0] * pointers[[s.last for s in spans], :, 1])
        return np.sqrt(np.array([span.score for span in spans], np.float32)[:, None] * pointed)


class NearestEndDecoder(SpanDecoder):
    """The paper's decoding: each start takes the nearest end. At a threshold of 0.5 it is exactly that."""

    def may_link(self, spans: list[Span]) -> bool:
        return True

    def subjects(self, pointers: np.ndarray, spans: list[Span]) -> list[Span]:
        types = {(span.first, span.last): span.type for span in spans if span.score >= ENTITY_PROBABILITY}
        starts, ends = pointers.T.tolist()
        found = []
        for first, start in enumerate(starts):
            if start >= self.threshold:
                reach = ends[first : first + self.config.max_span_length]
                # The bar does not depend on the threshold, so a lower threshold only ever adds triples.
                bar = min(0.5, start, max(reach))
                last = first + next(distance for distance, end in enumerate(reach) if end >= bar)
                found.append(Span(first, last, types.get((first, last)), min(start, ends[last])))
        return [span for span in found if span.score >= self.threshold]

    def links(self, subject: Span, pointers: np.ndarray, spans: list[Span]) -> Iterator[Link]:
        for relation, relation_pointers in zip(self.config.relations, pointers.swapaxes(0, 1), strict=True):
            for span in self.subjects(relation_pointers, spans):
                yield Link(subject, relation, span, min(subject.score, span.score))


DECODERS = {"spans": SpanDecoder, "nearest": NearestEndDecoder}
