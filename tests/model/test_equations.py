"""The heads against the paper's equations, computed one span or token at a time."""

from itertools import product

import pytest
import torch
from torch.nn.functional import leaky_relu

from e2cnn_hf import E2CNNConfig
from e2cnn_hf.model.cascade import AdditiveObjectHead
from e2cnn_hf.model.span_heads import BiaffineSpanHead, EndpointSpanHead

CONFIG = E2CNNConfig(entity_types=["甲", "乙"], relations=["子", "丑", "寅"], head_size=8, max_span_length=3)
LENGTH, SIZE = 5, 6
SPANS = [(first, last) for first, last in product(range(LENGTH), repeat=2) if 0 <= last - first < 3]


@pytest.fixture
def states():
    torch.manual_seed(0)
    return torch.randn(LENGTH, SIZE)


def test_equation_1_joins_the_two_ends_and_the_width(states):
    head = EndpointSpanHead(CONFIG, SIZE)
    scores = head.score(states[None])[0]
    for first, last in SPANS:
        span = torch.cat([states[first], states[last], head.widths.weight[last - first]])
        torch.testing.assert_close(scores[first, last - first], head.classifier(span))


def test_equations_2_to_4_are_a_multi_head_biaffine_product(states):
    head = BiaffineSpanHead(CONFIG, SIZE)
    scores, one = head.score(states[None])[0], torch.ones(1)
    for first, last in SPANS:
        starts = leaky_relu(head.first(states[first])).chunk(head.HEADS)
        ends = leaky_relu(head.last(states[last])).chunk(head.HEADS)
        features = [
            torch.cat([end, one]) @ matrix @ torch.cat([start, one])
            for form, start, end in zip(head.forms, starts, ends, strict=True)
            for matrix in form.weight.unflatten(0, (-1, head.FEATURES_PER_HEAD)).unbind(1)
        ]
        torch.testing.assert_close(scores[first, last - first], head.classifier(torch.stack(features)))


def test_equation_8_adds_the_subject_to_each_token(states):
    head = AdditiveObjectHead(CONFIG, SIZE)
    logits = head(states[None], torch.ones(1, LENGTH), torch.tensor([[1, 3]]))[0]
    subject = (states[1] + states[3]) / 2
    for token in range(LENGTH):
        expected = head.pointers.weight @ (states[token] + subject) + head.pointers.bias
        torch.testing.assert_close(logits[token], expected)
