"""Pads examples into the tensors that the model's `forward` takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from ..model.batching import pad_batch
from ..model.configuration_e2cnn import E2CNNConfig
from ..model.layers import IGNORED
from .examples import Example, TokenSpan


@dataclass
class ExampleCollator:
    config: E2CNNConfig

    def __call__(self, examples: Sequence[Example]) -> dict[str, Tensor]:
        batch = pad_batch([example.input_ids for example in examples], self.config)
        rows, length = batch["input_ids"].shape
        most_subjects = max(1, *(len(example.objects) + len(example.bystanders) for example in examples))
        span_labels = torch.zeros(rows, length, self.config.max_span_length, dtype=torch.long)
        subject_labels = torch.full((rows, length, 2), IGNORED, dtype=torch.int8)
        subjects = torch.zeros(rows, most_subjects, 2, dtype=torch.long)
        object_labels = torch.full(
            (rows, most_subjects, length, len(self.config.relations), 2), IGNORED, dtype=torch.int8
        )
        for row, example in enumerate(examples):
            for first, last in (span for repeats in example.repeats.values() for span in repeats):
                span_labels[row, first, last - first] = IGNORED
            for (first, last), type_id in example.entities.items():
                span_labels[row, first, last - first] = type_id + 1
            characters = slice(1, len(example.input_ids) - 1)
            subject_labels[row, characters] = 0
            _point(subject_labels[row], example.objects, example)
            for slot, subject in enumerate([*example.objects, *example.bystanders]):
                subjects[row, slot] = torch.tensor(subject)
                object_labels[row, slot, characters] = 0
                # What is true of the name where it stands again is not wrong here.
                for namesake in example.repeats.get(subject, ()):
                    for relation, (first, last) in example.objects.get(namesake, ()):
                        object_labels[row, slot, first, relation, 0] = IGNORED
                        object_labels[row, slot, last, relation, 1] = IGNORED
                objects = example.objects.get(subject, set())
                for relation in {relation for relation, _ in objects}:
                    spans = [span for other, span in objects if other == relation]
                    _point(object_labels[row, slot, :, relation], spans, example)
        return {
            **batch,
            "span_labels": span_labels,
            "subject_labels": subject_labels,
            "subjects": subjects,
            "object_labels": object_labels,
        }


class RehearsalCollator(ExampleCollator):
    """Also says which rows are rehearsed, for `KeepingLoss`."""

    def __call__(self, examples: Sequence[Example]) -> dict[str, Tensor]:
        return super().__call__(examples) | {"is_rehearsal": torch.tensor([each.is_rehearsal for each in examples])}


def _point(labels: Tensor, spans: Iterable[TokenSpan], example: Example) -> None:
    """Sets `labels` (length, 2) at the starts and ends of `spans`, and excuses their names' repeats."""
    for first, last in (repeat for span in spans for repeat in example.repeats[span]):
        labels[first, 0] = labels[last, 1] = IGNORED
    for first, last in spans:
        labels[first, 0] = labels[last, 1] = 1
