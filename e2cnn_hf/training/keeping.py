"""The loss that keeps what a trained model knows and the data never uses.

Such data says nothing of them, so a frozen copy of the starting model answers wherever the labels are silent.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..model.layers import IGNORED
from ..model.modeling_e2cnn import E2CNNForTripleExtraction, E2CNNOutput, text_mask
from ..model.span_heads import IMPOSSIBLE, span_ends
from ..model.stages import Stages
from .kept_labels import learnt_relations

# Each relation has its own pointers. Other layers serve the kept labels too, and learn at this share of their rate.
SHARED_PACE = 0.25
# Objects are compared for each name that the starting model thinks this likely to be a subject.
LEAST_SUBJECT_SCORE = 0.1
MOST_SUBJECTS_A_ROW = 3


@dataclass
class Batch:
    """The tensors of the model's `forward`, and which rows are rehearsed (batch,)."""

    input_ids: Tensor
    attention_mask: Tensor
    span_labels: Tensor
    subject_labels: Tensor
    subjects: Tensor
    object_labels: Tensor
    is_rehearsal: Tensor


class KeepingLoss:
    """Cross-entropy with the labels where they speak, and with the starting model's probabilities elsewhere."""

    def __init__(self, model: E2CNNForTripleExtraction, kept: Collection[str]) -> None:
        self.model = model
        self.teacher = deepcopy(model).eval().requires_grad_(False)
        relations, learnt = model.config.relations, learnt_relations(model)
        self.is_kept = torch.tensor([name in kept for name in relations], device=model.device)[:, None]
        self.is_learnt = torch.tensor([name in learnt for name in relations], device=model.device)[:, None]

    def __call__(self, wrapped: nn.Module, batch: Batch, stages: Stages) -> Tensor:
        """`wrapped` is the model as the Trainer runs it."""
        with torch.no_grad():
            old = self.teacher(batch.input_ids, batch.attention_mask)
        new = wrapped(batch.input_ids, batch.attention_mask, span_labels=batch.span_labels, stages=stages)
        config = self.model.config
        loss = config.subject_loss_weight * _subject_loss(new.subject_logits, old.subject_logits, batch.subject_labels)
        loss = loss + config.object_loss_weight * self._object_loss(new, old, batch)
        if config.span_head:
            loss = loss + _span_loss(new.span_logits, old.span_logits, batch.span_labels)
        return loss / len(batch.input_ids)

    def _object_loss(self, new: E2CNNOutput, old: E2CNNOutput, batch: Batch) -> Tensor:
        assert old.marked_states is not None
        assert new.marked_states is not None
        mask = batch.attention_mask
        scores = _subject_scores(old, mask, self.model.config.max_span_length)
        rows, subjects, labels = _subjects_to_compare(scores, batch)
        with torch.no_grad():
            before = self.teacher.point_at_objects(old.marked_states, mask, rows, subjects).float().sigmoid()
        # The labels may make a subject of a name that was none, which must not bring its stray old pointers to life.
        was_subject = scores[rows, subjects[:, 0], subjects[:, 1] - subjects[:, 0]]
        is_subject = (labels == 1).flatten(1).any(1)
        before = before * torch.where(is_subject, was_subject, 1)[:, None, None, None]

        # The data may mean something else by an old relation that it uses, so that is not rehearsed.
        relearnt = batch.is_rehearsal[rows, None, None, None] & self.is_learnt
        counted = text_mask(mask)[rows, :, None, None] & (self.is_kept | ((labels != IGNORED) & ~relearnt))
        logits = self.model.point_at_objects(new.marked_states, mask, rows, subjects)
        return _divergence(logits, torch.where(self.is_kept, before, (labels == 1).float()), counted)


@contextmanager
def without_dropout(model: nn.Module) -> Iterator[None]:
    """The starting model answers without it, and a copy that had it would change in order to agree."""
    rates = {module: module.p for module in model.modules() if isinstance(module, nn.Dropout | nn.Dropout1d)}
    for module in rates:
        module.p = 0.0
    try:
        yield
    finally:
        for module, rate in rates.items():
            module.p = rate


def _span_loss(new: Tensor, old: Tensor, labels: Tensor) -> Tensor:
    """A labelled name has its type, a rival reading of it has none, and any other span stays as it was."""
    gold = labels[..., None] == torch.arange(1, old.size(-1) + 1, device=labels.device)
    target = torch.where(_rivals(labels > 0)[..., None], gold.float(), old.sigmoid())
    return _divergence(new, target, (old > IMPOSSIBLE) & (labels != IGNORED)[..., None])


def _rivals(named: Tensor) -> Tensor:
    """Booleans (batch, length, width): the `named` spans, and those that share their first or their last token."""
    rows, firsts, extra_tokens = named.nonzero(as_tuple=True)
    is_last = torch.zeros_like(named[..., :1])
    is_last[rows, firsts + extra_tokens] = True
    return named.any(-1, keepdim=True) | span_ends(is_last, named.size(-1))[..., 0]


def _subject_loss(new: Tensor, old: Tensor, labels: Tensor) -> Tensor:
    return _divergence(new, torch.where(labels == 1, 1.0, old.float().sigmoid()), labels != IGNORED)


def _subject_scores(output: E2CNNOutput, mask: Tensor, max_width: int) -> Tensor:
    """(batch, length, max_width), as in decoding."""
    assert output.subject_logits is not None
    starts, ends = (output.subject_logits.float().sigmoid() * text_mask(mask)[..., None]).split(1, dim=-1)
    pointed = (starts * span_ends(ends, max_width)[..., 0]).sqrt()
    return pointed if output.span_logits is None else (output.span_logits.amax(-1).sigmoid() * pointed).sqrt()


def _subjects_to_compare(scores: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    """The rows, tokens and object labels of the labelled subjects, and of the starting model's other ones."""
    present = batch.subjects[..., 0] > 0
    present[0, 0] = True  # Distributed training needs a gradient for the head even if no row has a subject.
    rows, labelled = present.nonzero()[:, 0], batch.subjects[present]
    others = scores.clone()
    others[rows, labelled[:, 0], labelled[:, 1] - labelled[:, 0]] = 0
    best, places = others.flatten(1).topk(MOST_SUBJECTS_A_ROW)
    likely = best >= LEAST_SUBJECT_SCORE
    other_rows = likely.nonzero()[:, 0]
    firsts, extra_tokens = torch.unravel_index(places[likely], scores.shape[1:])
    # They have no labelled object, unless they repeat the name of a subject that has.
    is_repeat = (batch.subject_labels[other_rows, firsts, 0] == IGNORED).to(batch.object_labels.dtype)
    other_labels = (IGNORED * is_repeat)[:, None, None, None].expand(-1, *batch.object_labels.shape[2:])
    return (
        torch.cat([rows, other_rows]),
        torch.cat([labelled, torch.stack([firsts, firsts + extra_tokens], dim=1)]),
        torch.cat([batch.object_labels[present], other_labels]),
    )


def _divergence(logits: Tensor, target: Tensor, counted: Tensor) -> Tensor:
    """The Kullback-Leibler divergence of yes-or-no answers, summed."""
    errors = functional.binary_cross_entropy_with_logits(logits.float(), target, reduction="none")
    return ((errors - torch.special.entr(target) - torch.special.entr(1 - target)) * counted).sum()
