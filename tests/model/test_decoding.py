import random

import pytest
import torch

from e2cnn_hf import E2CNNConfig
from e2cnn_hf.model.assembling import merge_windows
from e2cnn_hf.model.decoding import Decoded, Link, NearestEndDecoder, Span, SpanDecoder
from e2cnn_hf.text.readings import SENTENCES
from e2cnn_hf.text.windows import split_windows

CONFIG = E2CNNConfig(entity_types=["a", "b"], relations=["r", "s"], type_pairs={"r": [["a", "b"]]})


def pointers_at(spans, length=30):
    pointers = torch.zeros(length, 2)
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
    pointers = torch.rand(30, 2, generator=torch.Generator().manual_seed(seed)) ** 3
    starts, ends = ([token for token in range(30) if pointers[token, side] >= 0.5] for side in (0, 1))
    expected = [(start, min(e for e in ends if e >= start)) for start in starts if any(e >= start for e in ends)]
    found = NearestEndDecoder(CONFIG, 0.5).subjects(pointers, [])
    assert [(span.first, span.last) for span in found] == expected
    assert [span for span in NearestEndDecoder(CONFIG, 0.1).subjects(pointers, []) if span.score >= 0.5] == found


def test_a_type_pair_that_training_never_showed_is_excluded():
    subject, same_type, other_type = Span(1, 2, "a", 1.0), Span(4, 5, "a", 1.0), Span(7, 8, "b", 1.0)
    pointers = pointers_at([same_type, other_type])[:, None].expand(-1, 2, -1)
    links = SpanDecoder(CONFIG, 0.5).links(subject, pointers, [same_type, other_type])
    assert {(link.relation, link.object) for link in links} == {("r", other_type), ("s", same_type), ("s", other_type)}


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
