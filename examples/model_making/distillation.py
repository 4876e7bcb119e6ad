"""Teaches a model to give what its teachers give. It reads no label, so unlabelled text serves too."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import PreTrainedModel

from e2cnn_hf import E2CNNForTripleExtraction, E2CNNTrainer
from e2cnn_hf.model.batching import pad_batch
from e2cnn_hf.model.modeling_e2cnn import text_mask
from e2cnn_hf.model.span_heads import IMPOSSIBLE, span_ends
from e2cnn_hf.model.stages import Stages
from e2cnn_hf.training.examples import Example

TEMPERATURE = 1.5
STATE_WEIGHT = 5.0
# Objects are compared for each name that the teachers think this likely to be a subject.
LEAST_SUBJECT_SCORE = 0.1
MOST_SUBJECTS_A_ROW = 3


class _Pass(NamedTuple):
    spans: Tensor
    pointers: Tensor
    marked_states: Tensor
    layers: Sequence[Tensor]


class DistillingTrainer(E2CNNTrainer):
    """The teachers' log-odds are averaged. Layer `n` also imitates layer `imitated[n]` of the first teacher."""

    def __init__(
        self, *args: Any, teachers: list[E2CNNForTripleExtraction], imitated: Sequence[int] = (), **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self.teachers = [teacher.to(self.args.device).eval() for teacher in teachers]
        self.imitated = imitated
        self.data_collator = self._pad
        for module in self.model.modules():
            if isinstance(module, nn.Dropout | nn.Dropout1d):
                module.p = 0.0  # A student that is too small to overfit gains nothing from it.

    def compute_loss(self, model: Any, inputs: dict[str, Tensor], *args: Any, **options: Any) -> Tensor:
        mask = inputs["attention_mask"]
        in_text = text_mask(mask)
        with self.accelerator.autocast():
            with torch.no_grad():
                taught = [_run(teacher, inputs) for teacher in self.teachers]
                spans = _mean([each.spans for each in taught])
                pointers = _mean([each.pointers for each in taught])
                rows, subjects = _likely_subjects(spans, pointers)
                objects = _mean(
                    [
                        teacher.point_at_objects(each.marked_states, mask, rows, subjects)
                        for teacher, each in zip(self.teachers, taught, strict=True)
                    ]
                )
            learnt = _run(self.model, inputs)
            own_objects = self.model.point_at_objects(learnt.marked_states, mask, rows, subjects)
        loss = (
            _divergence(learnt.spans, spans, spans > IMPOSSIBLE / 2)
            + _divergence(learnt.pointers, pointers, in_text[..., None])
            + _divergence(own_objects, objects, in_text[rows, :, None, None])
        ) / len(mask)
        for own, layer in zip(learnt.layers, self.imitated, strict=False):
            errors = (own.float() - taught[0].layers[layer].float()).square().mean(-1)
            loss = loss + STATE_WEIGHT / len(self.imitated) * (errors * mask).sum() / mask.sum()
        return loss

    def _pad(self, examples: Sequence[Example]) -> dict[str, Tensor]:
        return pad_batch([example.input_ids for example in examples], self.model.config)


def _run(model: E2CNNForTripleExtraction, inputs: dict[str, Tensor]) -> _Pass:
    layers: list[Tensor] = []

    def keeping_layers(encoder: PreTrainedModel, embeddings: Tensor, mask: Tensor) -> Tensor:
        layers.extend(encoder(inputs_embeds=embeddings, attention_mask=mask, output_hidden_states=True).hidden_states)
        return model.pool(layers)

    output = model(**inputs, stages=Stages(run_encoder=keeping_layers))
    return _Pass(output.span_logits, output.subject_logits, output.marked_states, layers[1:])


def _mean(logits: list[Tensor]) -> Tensor:
    return torch.stack(logits).float().mean(0)


def _likely_subjects(spans: Tensor, pointers: Tensor) -> tuple[Tensor, Tensor]:
    """Their rows, and their first and last tokens. They are scored as in decoding, and there is always one."""
    starts, ends = pointers.sigmoid().unbind(-1)
    pointed = (starts[..., None] * span_ends(ends[..., None], spans.size(2))[..., 0]).sqrt()
    scores = (spans.amax(-1).sigmoid() * pointed).sqrt()
    best, places = scores.flatten().topk(MOST_SUBJECTS_A_ROW * len(scores))
    rows, firsts, extra_tokens = torch.unravel_index(
        places[best >= best[0].clamp(max=LEAST_SUBJECT_SCORE)], scores.shape
    )
    return rows, torch.stack([firsts, firsts + extra_tokens], dim=1)


def _divergence(logits: Tensor, taught: Tensor, counted: Tensor) -> Tensor:
    """The Kullback-Leibler divergence of softened yes-or-no answers, summed."""
    logits, taught = logits.float() / TEMPERATURE, taught / TEMPERATURE
    entropy = functional.binary_cross_entropy_with_logits
    errors = entropy(logits, taught.sigmoid(), reduction="none") - entropy(taught, taught.sigmoid(), reduction="none")
    return TEMPERATURE * (errors * counted).sum()
