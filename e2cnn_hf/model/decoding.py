"""The network in torch, stage by stage, for the decoding that all backends share."""

import numpy as np
import torch
from torch import Tensor

from ..inference.cascading import run_cascade
from ..inference.decoders import Decoded
from .modeling_e2cnn import E2CNNForTripleExtraction
from .stages import OWN_STAGES, Stages


class _TorchPass:
    def __init__(self, model: E2CNNForTripleExtraction, input_ids: Tensor, mask: Tensor, stages: Stages) -> None:
        self.model, self.input_ids, self.mask, self.stages = model, input_ids, mask, stages

    def spans(self) -> np.ndarray | None:
        self.states, self.span_logits, _ = self.model.find_spans(self.input_ids, self.mask, self.stages)
        return None if self.span_logits is None else _array(self.span_logits)

    def subjects(self, rows: list[int]) -> np.ndarray:
        self.mask = self.mask[rows]
        span_logits = None if self.span_logits is None else self.span_logits[rows]
        self.states = self.model.read_markers(
            self.states[rows], self.input_ids[rows], self.mask, span_logits, self.stages
        )
        return _array(self.model.subject_head(self.states))

    def objects(self, places: list[int], subjects: list[tuple[int, int]]) -> np.ndarray:
        rows, tokens = self.input_ids.new_tensor(places), self.input_ids.new_tensor(subjects)
        return _array(self.model.point_at_objects(self.states, self.mask, rows, tokens))


def _array(logits: Tensor) -> np.ndarray:
    return logits.float().cpu().numpy()


@torch.no_grad()
def decode_batch(
    model: E2CNNForTripleExtraction,
    input_ids: Tensor,
    attention_mask: Tensor,
    threshold: float,
    stages: Stages = OWN_STAGES,
) -> list[Decoded]:
    network = _TorchPass(model, input_ids, attention_mask, stages)
    return run_cascade(network, attention_mask.sum(1).tolist(), model.config, threshold)
