"""Turns an encoder into an int8 ONNX file."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import PreTrainedModel

from ..model.modeling_e2cnn import E2CNNForTripleExtraction


class _Encoder(nn.Module):
    """From word embeddings to pooled states. Markers are added to the embeddings, so those stay in torch."""

    def __init__(self, model: E2CNNForTripleExtraction, encoder: PreTrainedModel) -> None:
        super().__init__()
        self.encoder = encoder
        self.run = model.run_encoder

    def forward(self, embeddings: Tensor, mask: Tensor) -> Tensor:
        return self.run(self.encoder, embeddings, mask)


def export_int8(model: E2CNNForTripleExtraction, encoder: PreTrainedModel, path: Path, narrow: bool) -> None:
    """With `narrow`, weights keep to 7 bits, since x86 without VNNI overflows on the full 8."""
    mask = torch.tensor([[1] * 7, [1] * 7, [1] * 4 + [0] * 3])
    example = encoder.get_input_embeddings()(mask).detach(), mask
    axes = {0: "batch", 1: "length"}
    with TemporaryDirectory() as folder, _quietly():
        plain = Path(folder, "fp32.onnx")
        torch.onnx.export(
            _Encoder(model, encoder).eval(),
            example,
            plain,
            input_names=["embeddings", "mask"],
            output_names=["states"],
            dynamic_shapes=(axes, axes),
            opset_version=23,  # the first in which attention is one fused operator
            external_data=True,
            verbose=False,
        )
        quantize_dynamic(plain, path, ["MatMul"], per_channel=True, reduce_range=narrow, weight_type=QuantType.QInt8)


@contextmanager
def _quietly() -> Iterator[None]:
    """The exporter and the quantiser give advice to their own users, which ours cannot act on."""
    logging.disable(logging.WARNING)
    # Without a handler there, the quantiser would give the root logger one, and every message would print twice.
    logging.root.addHandler(placeholder := logging.NullHandler())
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.root.removeHandler(placeholder)
        logging.disable(logging.NOTSET)
