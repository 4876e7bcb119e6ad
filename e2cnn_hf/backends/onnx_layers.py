"""Layers that stand in for a model's own while it is exported. Each names an operator, and computes nothing."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from ..model.layers import ContextLayer

# torch orders an LSTM's gates as input, forget, cell, output; ONNX as input, output, forget, cell.
_GATE_ORDER = (0, 3, 1, 2)


class Int8Linear(nn.Module):
    """Its operator quantises the input as it runs, with one scale for all of it."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(linear.weight.T.shape, dtype=torch.int8), requires_grad=False)
        self.scale = nn.Parameter(torch.ones(linear.out_features))
        self.bias = linear.bias

    def forward(self, states: Tensor) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (states, self.weight, self.scale, None, self.bias),
            dtype=states.dtype,
            shape=(*states.shape[:-1], len(self.scale)),
            version=1,
        )


class UnpaddedContextLayer(ContextLayer):
    """Where no row is padded, one operator can read both ways."""

    def __init__(self, layer: ContextLayer) -> None:
        nn.Module.__init__(self)
        for name, part in layer.named_children():
            self.add_module(name, part)

    def read_both_ways(self, inputs: Tensor, mask: Tensor) -> Tensor:
        def stacked(name: str) -> Tensor:
            gates = (getattr(lstm, f"{name}_l0").chunk(4) for lstm in (self.rightwards, self.leftwards))
            return torch.stack([torch.cat([own[index] for index in _GATE_ORDER]) for own in gates])

        batch, length, _ = inputs.shape
        size = self.rightwards.hidden_size
        biases = torch.cat([stacked("bias_ih"), stacked("bias_hh")], dim=1)
        outputs = torch.onnx.ops.symbolic(
            "LSTM",
            (inputs.transpose(0, 1), stacked("weight_ih"), stacked("weight_hh"), biases),
            {"direction": "bidirectional", "hidden_size": size},
            dtype=inputs.dtype,
            shape=(length, 2, batch, size),
        )
        return outputs.permute(2, 0, 1, 3).flatten(2)


def put_stand_ins(model: nn.Module, encoders: Iterable[nn.Module]) -> None:
    """Changes `model`, after which it can only be exported."""
    for encoder in encoders:
        for name, layer in list(encoder.named_modules()):
            if isinstance(layer, nn.Linear):
                encoder.set_submodule(name, Int8Linear(layer))
    for name, layer in list(model.named_modules()):
        if isinstance(layer, ContextLayer):
            model.set_submodule(name, UnpaddedContextLayer(layer))
