"""From the network's logits to scored entities and triples, in token positions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor

from .configuration_e2cnn import E2CNNConfig
from .modeling_e2cnn import E2CNNForTripleExtraction, text_mask
from .stages import OWN_STAGES, Stages

CANDIDATE_LOG_ODDS = -3.0
# More names than a window can hold. It bounds the work on an untrained model, which may accept every span.
MAX_CANDIDATES = 256
ENTITY_PROBABILITY = 0.5
SUBJECTS_PER_PASS = 64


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

    def __init__(self, config: E2CNNConfig, threshold: float) -> None:
        self.config = config
        self.threshold = threshold

    def subjects(self, pointers: Tensor, spans: list[Span]) -> list[Span]:
        """`pointers` are probabilities (length, 2)."""
        if len(spans) < 2:  # Most of a report's sentences end here.
            return []
        scores = self._agreement(pointers[:, None], spans)[:, 0].tolist()
        return [span._replace(score=s) for span, s in zip(spans, scores, strict=True) if s >= self.threshold]

    def links(self, subject: Span, pointers: Tensor, spans: list[Span]) -> Iterator[Link]:
        """`pointers` are probabilities (length, relations, 2)."""
        scores = subject.score * self._agreement(pointers, spans)
        for index, relation_id in (scores >= self.threshold).nonzero().tolist():
            span, relation = spans[index], self.config.relations[relation_id]
            if [subject.type, span.type] in self.config.pairs_for(relation):
                yield Link(subject, relation, span, scores[index, relation_id].item())

    @staticmethod
    def _agreement(pointers: Tensor, spans: list[Span]) -> Tensor:
        """(spans, relations): the geometric mean of each span's own probability and its pointers'."""
        pointed = (pointers[[s.first for s in spans], :, 0] * pointers[[s.last for s in spans], :, 1]).sqrt()
        return (torch.tensor([span.score for span in spans])[:, None] * pointed).sqrt()


class NearestEndDecoder(SpanDecoder):
    """The paper's decoding: each start takes the nearest end. At a threshold of 0.5 it is exactly that."""

    def subjects(self, pointers: Tensor, spans: list[Span]) -> list[Span]:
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

    def links(self, subject: Span, pointers: Tensor, spans: list[Span]) -> Iterator[Link]:
        for relation, relation_pointers in zip(self.config.relations, pointers.unbind(1), strict=True):
            for span in self.subjects(relation_pointers, spans):
                yield Link(subject, relation, span, min(subject.score, span.score))


DECODERS = {"spans": SpanDecoder, "nearest": NearestEndDecoder}


@torch.no_grad()
def decode_batch(
    model: E2CNNForTripleExtraction,
    input_ids: Tensor,
    attention_mask: Tensor,
    threshold: float,
    stages: Stages = OWN_STAGES,
) -> list[Decoded]:
    """Runs both stages on a batch of windows. It takes no labels, so none can reach a prediction."""
    output = model(input_ids=input_ids, attention_mask=attention_mask, stages=stages)
    decoder = DECODERS[model.config.decoding](model.config, threshold)
    in_text = text_mask(attention_mask)
    spans = [[] for _ in input_ids] if output.span_logits is None else _candidates(model.config, output.span_logits)
    decoded = [Decoded([span for span in row if span.score >= ENTITY_PROBABILITY]) for row in spans]

    subjects = [
        (row, subject)
        for row, pointers in enumerate(_probabilities(output.subject_logits, in_text[..., None]))
        for subject in decoder.subjects(pointers, spans[row])
    ]
    for start in range(0, len(subjects), SUBJECTS_PER_PASS):
        group = subjects[start : start + SUBJECTS_PER_PASS]
        rows = input_ids.new_tensor([row for row, _ in group])
        tokens = input_ids.new_tensor([(subject.first, subject.last) for _, subject in group])
        logits = model.point_at_objects(output.marked_states, attention_mask, rows, tokens)
        for (row, subject), pointers in zip(group, _probabilities(logits, in_text[rows, :, None, None]), strict=True):
            decoded[row].links.extend(decoder.links(subject, pointers, spans[row]))
    return decoded


def _probabilities(logits: Tensor, in_text: Tensor) -> Tensor:
    # Below any threshold, 0 included, so that padding can never be pointed at.
    return logits.float().sigmoid().masked_fill(~in_text, -1.0).cpu()


def _candidates(config: E2CNNConfig, span_logits: Tensor) -> list[list[Span]]:
    """For each row, its likeliest spans, each with its best type."""
    logits, type_ids = span_logits.flatten(1, 2).max(-1)
    best, places = logits.topk(min(MAX_CANDIDATES, logits.size(1)))
    candidates: list[list[Span]] = [[] for _ in logits]
    likely = best > CANDIDATE_LOG_ODDS
    columns = (likely.nonzero()[:, 0], places[likely], type_ids.gather(1, places)[likely], best[likely].sigmoid())
    for row, place, type_id, score in zip(*(column.tolist() for column in columns), strict=True):
        first, extra_tokens = divmod(place, config.max_span_length)
        candidates[row].append(Span(first, first + extra_tokens, config.entity_types[type_id], score))
    return candidates
