"""The second stage: typed markers (section 2.2) and pointers to subjects and objects (section 2.3)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .configuration_e2cnn import E2CNNConfig
from .layers import IGNORED, ContextLayer, PriorLinear


class TypeMarkers(nn.Module):
    """The `[e:type]` and `[/e:type]` embeddings, placed at each entity's first and last token."""

    def __init__(self, type_count: int, size: int) -> None:
        super().__init__()
        self.opening = nn.Embedding(type_count, size)
        self.closing = nn.Embedding(type_count, size)

    def forward(self, entities: Tensor) -> Tensor:
        """Booleans (batch, length, max_width, types) -> (batch, length, size)."""
        rows, firsts, extra_tokens, types = entities.nonzero(as_tuple=True)
        opens = self.opening.weight.new_zeros(*entities.shape[:2], entities.size(-1))
        closes = torch.zeros_like(opens)
        opens[rows, firsts, types] = 1
        closes[rows, firsts + extra_tokens, types] = 1
        return opens @ self.opening.weight + closes @ self.closing.weight


def subject_vectors(states: Tensor, subjects: Tensor) -> Tensor:
    """(subjects, length, size) and their first and last tokens (subjects, 2) -> (subjects, 1, size)."""
    return states.gather(1, subjects[..., None].expand(-1, -1, states.size(2))).mean(1, keepdim=True)  # Eq. 7


class AdditiveObjectHead(nn.Module):
    """The paper's head. The subject only shifts a bias, so it cannot tell whose clause a token is in."""

    def __init__(self, config: E2CNNConfig, size: int) -> None:
        super().__init__()
        self.pointers = PriorLinear(size, 2 * len(config.relations))

    def forward(self, states: Tensor, mask: Tensor, subjects: Tensor) -> Tensor:
        return self.pointers(states + subject_vectors(states, subjects))  # Eq. 8


class InteractingObjectHead(nn.Module):
    """Mixes each token with the subject and its distance, then reads what stands between the two."""

    DISTANCE_STEPS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)

    def __init__(self, config: E2CNNConfig, size: int) -> None:
        super().__init__()
        self.token = nn.Linear(size, config.head_size)
        self.subject = nn.Linear(size, 2 * config.head_size)
        self.distances = nn.Embedding(2 * len(self.DISTANCE_STEPS) + 1, config.head_size)
        self.context = ContextLayer(config.head_size, config.head_dropout / 2)
        self.pointers = PriorLinear(config.head_size, 2 * len(config.relations), prior=-5.0)

    def forward(self, states: Tensor, mask: Tensor, subjects: Tensor) -> Tensor:
        scale, shift = self.subject(subject_vectors(states, subjects)).chunk(2, dim=-1)
        mixed = self.token(states) * (1 + scale) + shift + self.distances(self._distance_ids(mask, subjects))
        return self.pointers(self.context(functional.gelu(mixed), mask))

    def _distance_ids(self, mask: Tensor, subjects: Tensor) -> Tensor:
        positions = torch.arange(mask.size(1), device=mask.device)
        distance = positions - positions.clamp(subjects[:, :1], subjects[:, 1:])
        steps = (distance.abs()[..., None] >= distance.new_tensor(self.DISTANCE_STEPS)).sum(-1)
        return len(self.DISTANCE_STEPS) + distance.sign() * steps


OBJECT_HEADS = {"additive": AdditiveObjectHead, "interacting": InteractingObjectHead}


def pointer_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Binary cross-entropy, summed over starts, ends and relations (Eq. 10)."""
    return functional.binary_cross_entropy_with_logits(
        logits.float(), (labels == 1).float(), weight=(labels != IGNORED).float(), reduction="sum"
    )
