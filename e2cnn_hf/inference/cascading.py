"""Runs a network's three stages on a batch of windows, each only where the one before leaves a triple possible."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from .decoders import DECODERS, ENTITY_PROBABILITY, Decoded, Span
from .model_settings import ModelSettings

CANDIDATE_LOG_ODDS = -3.0
# More names than a window can hold. It bounds the work on an untrained model, which may accept every span.
MAX_CANDIDATES = 256
SUBJECTS_PER_PASS = 64


class NetworkPass(Protocol):
    """A network at work on one batch. Its stages are called in this order, and give logits in single precision."""

    def spans(self) -> np.ndarray | None:
        """(batch, first token, width - 1, type), or `None` without a span head."""

    def subjects(self, rows: list[int]) -> np.ndarray:
        """(rows, length, 2), for these rows of the batch."""

    def objects(self, places: list[int], subjects: list[tuple[int, int]]) -> np.ndarray:
        """(subjects, length, relations, 2). A subject is its first and last token, at its row's place in `rows`."""


def run_cascade(network: NetworkPass, lengths: Sequence[int], config: ModelSettings, threshold: float) -> list[Decoded]:
    """`lengths` count the opening and closing tokens. It takes no labels, so none can reach a prediction."""
    decoder = DECODERS[config.decoding](config, threshold)
    span_logits = network.spans()
    spans = [[] for _ in lengths] if span_logits is None else [_candidates(config, row) for row in span_logits]
    decoded = [Decoded([span for span in row if span.score >= ENTITY_PROBABILITY]) for row in spans]

    rows = [row for row, found in enumerate(spans) if decoder.may_link(found)]
    if not rows:  # Most of a report's sentences end here.
        return decoded
    subjects = [
        (place, subject)
        for place, (row, logits) in enumerate(zip(rows, network.subjects(rows), strict=True))
        for subject in decoder.subjects(_pointers(logits, lengths[row]), spans[row])
    ]
    for start in range(0, len(subjects), SUBJECTS_PER_PASS):
        group = subjects[start : start + SUBJECTS_PER_PASS]
        found = network.objects([place for place, _ in group], [(span.first, span.last) for _, span in group])
        for (place, subject), logits in zip(group, found, strict=True):
            row = rows[place]
            decoded[row].links.extend(decoder.links(subject, _pointers(logits, lengths[row]), spans[row]))
    return decoded


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.maximum(logits, -80)))  # Any lower would overflow.


def _pointers(logits: np.ndarray, length: int) -> np.ndarray:
    probabilities = _sigmoid(logits[:length])
    probabilities[[0, -1]] = -1  # Below any threshold, so that only the text can be pointed at.
    return probabilities


def _candidates(config: ModelSettings, logits: np.ndarray) -> list[Span]:
    """A window's likeliest spans, each with its best type."""
    by_span = logits.reshape(-1, logits.shape[-1])
    places = np.unique(np.flatnonzero(by_span > CANDIDATE_LOG_ODDS) // by_span.shape[1])
    places = places[np.argsort(-by_span[places].max(1), kind="stable")[:MAX_CANDIDATES]]
    firsts, extra_tokens = np.divmod(places, config.max_span_length)
    columns = firsts, firsts + extra_tokens, by_span[places].argmax(1), _sigmoid(by_span[places].max(1))
    return [
        Span(first, last, config.entity_types[type_id], score)
        for first, last, type_id, score in zip(*(column.tolist() for column in columns), strict=True)
    ]
