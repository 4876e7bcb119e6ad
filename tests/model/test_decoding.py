import random

import numpy as np
import pytest

from e2cnn_hf import E2CNNConfig
from e2cnn_hf.inference.assembling import merge_windows
from e2cnn_hf.inference.cascading import run_cascade
from e2cnn_hf.inference.decoders import Decoded, Link, NearestEndDecoder, Span, SpanDecoder
from e2cnn_hf.text.readings import SENTENCES
from e2cnn_hf.text.windows import split_windows

CONFIG = E2CNNConfig(entity_types=["a", "b"], relations=["r", "s"], type_pairs={"r": [["a", "b"]]})


def pointers_at(spans, length=30):
    pointers = np.zeros((length, 2))
    for span in spans:
        pointers[span.first, 0] = pointers[span.last, 1] = 1
    return pointers


@pytest.mark.parametrize("seed", range(20))
def test_sure_pointers_decode_to_their_spans_even_when_nested(seed):
    rng = random.Random(seed)
    spans = [Span(*sorted(rng.choices(range(30), k=2)), "a", 1.0) for _ in range(5)]
    assert SpanDecoder(CONFIG, 0.5).subjects(pointers_at(spans), spans) == spans


@pytest.mark.parametrize("seed", range(20))
def test_at_one_half_each_start_takes_the_nearest_end(seed):
    pointers = np.random.default_rng(seed).random((30, 2)) ** 3
    starts, ends = ([token for token in range(30) if pointers[token, side] >= 0.5] for side in (0, 1))
    expected = [(start, min(e for e in ends if e >= start)) for start in starts if any(e >= start for e in ends)]
    found = NearestEndDecoder(CONFIG, 0.5).subjects(pointers, [])
    assert [(span.first, span.last) for span in found] == expected
    assert [span for span in NearestEndDecoder(CONFIG, 0.1).subjects(pointers, []) if span.score >= 0.5] == found


def test_a_type_pair_that_training_never_showed_is_excluded():
    subject, same_type, other_type = Span(1, 2, "a", 1.0), Span(4, 5, "a", 1.0), Span(7, 8, "b", 1.0)
    pointers = pointers_at([same_type, other_type])[:, None].repeat(2, axis=1)
    links = SpanDecoder(CONFIG, 0.5).links(subject, pointers, [same_type, other_type])
    assert {(link.relation, link.object) for link in links} == {("r", other_type), ("s", same_type), ("s", other_type)}


class RandomNetwork:
    """Rows of several lengths, each with a few spans of any probability and mostly sure pointers."""

    def __init__(self, seed):
        rng = np.random.default_rng(seed)
        self.rows = []
        self.lengths = rng.integers(4, 12, size=8).tolist()
        self.span_logits = np.full((8, 12, CONFIG.max_span_length, 2), -9, np.float32)
        for row, length in enumerate(self.lengths):
            for _ in range(rng.integers(4)):
                self.span_logits[row, rng.integers(1, length - 1), 0, rng.integers(2)] = rng.normal(0, 2)
        self.subject_logits, self.object_logits = rng.normal(3, 2, (8, 12, 2)), rng.normal(3, 2, (8, 12, 12, 2, 2))

    def spans(self):
        return self.span_logits

    def subjects(self, rows):
        self.rows = rows
        return self.subject_logits[rows]

    def objects(self, places, subjects):
        return self.object_logits[np.take(self.rows, places), [first for first, _ in subjects]]


@pytest.mark.parametrize("seed", range(10))
def test_skipping_stages_loses_no_link_between_two_spans(seed, monkeypatch):
    def links():
        network = RandomNetwork(seed)
        decoded = run_cascade(network, network.lengths, CONFIG, 0.5)
        return [[link for link in row.links if link.subject[:2] != link.object[:2]] for row in decoded], network.rows

    found, rows = links()
    monkeypatch.setattr(SpanDecoder, "_has_partner", lambda *arguments: True)
    expected, all_rows = links()
    assert found == expected
    assert len(rows) < len(all_rows)


def merged_objects(text, objects_by_window, size=20):
    windows = split_windows(text, size, size // 2, SENTENCES)
    decoded = [
        Decoded([], [Link(Span(2, 2, "a", 1.0), "r", Span(first, last, "b", 1.0), score) for first, last, score in row])
        for row in objects_by_window
    ]
    triples = merge_windows(text, zip(windows, decoded, strict=True), CONFIG)["triples"]
    return [(triple["object"], triple["score"]) for triple in triples]


def test_of_two_readings_of_a_name_the_better_stays_unless_both_are_sure():
    assert merged_objects("，甲做芯片设计", [[(4, 5, 0.6), (4, 7, 0.7)]]) == [("芯片设计", 0.7)]
    assert merged_objects("，甲在江苏苏州", [[(4, 5, 0.9), (4, 7, 0.95)]]) == [("江苏", 0.9), ("江苏苏州", 0.95)]


def test_a_fact_stands_once_in_a_sentence_and_again_in_the_next():
    text = "，甲做物流和物流。，甲做物流。"
    assert merged_objects(text, [[(4, 5, 0.6), (7, 8, 0.7)], [(4, 5, 0.5)]]) == [("物流", 0.7), ("物流", 0.5)]


def test_a_name_cut_by_a_window_is_left_to_the_next_window():
    assert merged_objects("一二三四五芯片设", [[(6, 6, 0.9)], [(4, 6, 0.6)]], size=6) == [("芯片设", 0.6)]
