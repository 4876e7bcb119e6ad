"""Span-type identification (section 2.1): a type, or none, for every span up to a maximum width.

Spans are laid out as (batch, first token, width - 1).
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .configuration_e2cnn import E2CNNConfig
from .layers import IGNORED, PriorLinear

IMPOSSIBLE = -1e4


def span_ends(states: Tensor, max_width: int) -> Tensor:
    """(batch, length, size) -> (batch, length, max_width, size): the state at each span's last token."""
    return functional.pad(states, (0, 0, 0, max_width - 1)).unfold(1, max_width, 1).transpose(2, 3)


class SpanHead(nn.Module):
    def __init__(self, config: E2CNNConfig) -> None:
        super().__init__()
        self.max_width = config.max_span_length
        self.type_count = len(config.entity_types)

    def forward(self, states: Tensor, text_mask: Tensor, labels: Tensor | None) -> tuple[Tensor, Tensor | None]:
        """Log-odds (batch, length, max_width, types), and the summed loss if there are labels.

        A label is 0 for no entity, the type's index plus 1, or `IGNORED`.
        """
        in_text = text_mask[:, :, None] & span_ends(text_mask[:, :, None], self.max_width)[..., 0]
        scores = self.score(states).float()
        loss = None if labels is None else self.loss(scores, labels.masked_fill(~in_text, IGNORED))
        return self.log_odds(scores).masked_fill(~in_text[..., None], IMPOSSIBLE), loss

    def score(self, states: Tensor) -> Tensor:
        """(batch, length, size) -> (batch, length, max_width, 1 + types), "none" first."""
        raise NotImplementedError

    def log_odds(self, scores: Tensor) -> Tensor:
        return scores.softmax(-1)[..., 1:].logit(eps=1e-7)

    def loss(self, scores: Tensor, labels: Tensor) -> Tensor:
        return functional.cross_entropy(scores.flatten(0, 2), labels.flatten(), reduction="sum")  # Eq. 9

    def _classifier(self, size: int) -> PriorLinear:
        return PriorLinear(size, 1 + self.type_count, prior=[0.0] + [-8.0] * self.type_count)


class EndpointSpanHead(SpanHead):
    """A span is its first token, its last token and an embedding of its width."""

    def __init__(self, config: E2CNNConfig, size: int) -> None:
        super().__init__(config)
        self.widths = nn.Embedding(self.max_width, config.head_size)
        self.classifier = self._classifier(2 * size + config.head_size)

    def score(self, states: Tensor) -> Tensor:
        # Eq. 1. The classifier is linear, so it scores each part without building the concatenation.
        first, last, width = self.classifier.weight.split([states.size(-1)] * 2 + [self.widths.embedding_dim], dim=1)
        by_width = functional.linear(self.widths.weight, width, self.classifier.bias)
        return (states @ first.T)[:, :, None] + span_ends(states @ last.T, self.max_width) + by_width


class BiaffineSpanHead(SpanHead):
    """A span is a multi-head biaffine product of its first and last token."""

    HEADS = 4
    FEATURES_PER_HEAD = 8

    def __init__(self, config: E2CNNConfig, size: int) -> None:
        super().__init__(config)
        self.first = nn.Linear(size, config.head_size)
        self.last = nn.Linear(size, config.head_size)
        affine_size = config.head_size // self.HEADS + 1
        self.forms = nn.ModuleList(
            nn.Linear(affine_size, self.FEATURES_PER_HEAD * affine_size, bias=False) for _ in range(self.HEADS)
        )
        self.classifier = self._classifier(self.HEADS * self.FEATURES_PER_HEAD)

    def score(self, states: Tensor) -> Tensor:
        firsts = functional.leaky_relu(self.first(states)).chunk(self.HEADS, dim=-1)  # Eq. 2
        lasts = functional.leaky_relu(self.last(states)).chunk(self.HEADS, dim=-1)  # Eq. 3
        features = []
        for form, first, last in zip(self.forms, firsts, lasts, strict=True):  # Eq. 4
            left = form(functional.pad(first, (0, 1), value=1.0)).unflatten(-1, (-1, self.FEATURES_PER_HEAD))
            features.append(span_ends(functional.pad(last, (0, 1), value=1.0), self.max_width) @ left)
        return self.classifier(torch.cat(features, dim=-1))


class RotarySpanHead(SpanHead):
    """One query-key product a type. Rotary positions let it see the width; it needs no "none" class."""

    KEY_SIZE = 32

    def __init__(self, config: E2CNNConfig, size: int) -> None:
        super().__init__(config)
        self.queries_and_keys = nn.Linear(size, 2 * self.type_count * self.KEY_SIZE)
        self.edges = PriorLinear(size, 2 * self.type_count, prior=-3.0)

    def score(self, states: Tensor) -> Tensor:
        """(batch, length, size) -> (batch, length, max_width, types)."""
        batch, length, _ = states.shape
        projected = self.queries_and_keys(states).view(batch, length, 2, self.type_count, self.KEY_SIZE)
        queries, keys = self._rotate(projected.permute(2, 0, 3, 1, 4))
        products = queries @ keys.transpose(-1, -2) / self.KEY_SIZE**0.5
        positions = torch.arange(length + self.max_width - 1, device=states.device).clamp(max=length - 1)
        last_tokens = positions.unfold(0, self.max_width, 1).expand(batch, self.type_count, -1, -1)
        first, last = self.edges(states).chunk(2, dim=-1)
        banded = products.gather(-1, last_tokens).permute(0, 2, 3, 1)
        return banded + first[:, :, None] + span_ends(last, self.max_width)

    def log_odds(self, scores: Tensor) -> Tensor:
        return scores

    def loss(self, scores: Tensor, labels: Tensor) -> Tensor:
        """Log-sum-exp pushes on the worst spans, so thousands of easy negatives drown nothing."""
        scores, labels = scores.flatten(1, 2), labels.flatten(1, 2)[..., None]
        gold = labels == torch.arange(1, self.type_count + 1, device=labels.device)
        missed = (-scores).masked_fill(~gold, IMPOSSIBLE).logsumexp(1)
        invented = scores.masked_fill(gold | (labels == IGNORED), IMPOSSIBLE).logsumexp(1)
        return (functional.softplus(missed) + functional.softplus(invented)).sum()

    def _rotate(self, vectors: Tensor) -> Tensor:
        half = self.KEY_SIZE // 2
        frequencies = 1000.0 ** (-torch.arange(half, device=vectors.device) / half)
        angles = torch.arange(vectors.size(-2), device=vectors.device)[:, None] * frequencies
        x, y = vectors.float().chunk(2, dim=-1)
        return torch.cat([x * angles.cos() - y * angles.sin(), x * angles.sin() + y * angles.cos()], dim=-1)


SPAN_HEADS = {"endpoints": EndpointSpanHead, "biaffine": BiaffineSpanHead, "rotary": RotarySpanHead}
