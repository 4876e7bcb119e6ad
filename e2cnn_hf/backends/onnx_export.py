"""Exports a network's stages as graphs without weights.

After a change to the network or to a bundled model's shape, write their graphs again:

    python -m e2cnn_hf.backends.onnx_export e2cnn_hf/pretrained/default e2cnn_hf/pretrained/fincorpus
"""

import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch
from onnxscript import ir, optimizer
from torch import Tensor, nn

from ..model.modeling_e2cnn import E2CNNForTripleExtraction
from ..model.stages import Stages
from .onnx_graphs import GRAPHS_FILE, Graph, write_graphs
from .onnx_layers import Int8Linear, put_stand_ins

# The first in which attention is one fused operator.
OPSET = 23


def export_stages(model: E2CNNForTripleExtraction) -> dict[str, Graph]:
    """The three stages of a `NetworkPass`, for one window."""
    # With one window nothing is padding, so the encoder needs no mask.
    unmasked = Stages(run_encoder=lambda encoder, embeddings, mask: model.run_encoder(encoder, embeddings, None))

    def spans(input_ids: Tensor) -> list[Tensor]:
        found = model.find_spans(input_ids, torch.ones_like(input_ids), unmasked)
        return [each for each in found if each is not None]

    def subjects(input_ids: Tensor, states: Tensor, span_logits: Tensor | None = None) -> list[Tensor]:
        marked = model.read_markers(states, input_ids, torch.ones_like(input_ids), span_logits, unmasked)
        return [marked.clone(), model.subject_head(marked)]

    def objects(marked_states: Tensor, subjects: Tensor) -> Tensor:
        mask = subjects.new_ones(marked_states.shape[:2])
        return model.point_at_objects(marked_states, mask, torch.zeros_like(subjects[:, 0]), subjects)

    model = deepcopy(model).eval()
    ids = torch.ones(1, 7, dtype=torch.long)
    with torch.no_grad():
        first = dict(zip(("states", "span_logits"), spans(ids), strict=False))
    put_stand_ins(model, model.encoders())
    return {
        "spans": export_graph(model, spans, input_ids=ids),
        "subjects": export_graph(model, subjects, input_ids=ids, **first),
        "objects": export_graph(model, objects, marked_states=first["states"], subjects=ids.new_ones(3, 2)),
    }


def export_graph(model: nn.Module, function: Callable[..., Any], **example: Tensor) -> Graph:
    """Of a `function` that uses `model`. An input may have any length, and `subjects` any count."""
    axes = tuple({0: "subjects"} if name == "subjects" else {1: "length"} for name in example)
    with _quietly():
        program: Any = torch.onnx.export(
            _Function(model, function).eval(),
            (tuple(example.values()),),
            input_names=list(example),
            dynamic_shapes=(axes,),
            opset_version=OPSET,
            optimize=False,  # It would fold the weights into the graph.
            verbose=False,
        )
        names = _without_weights(program.model, [name for name, _ in model.named_parameters()])
    layers = [name for name, layer in model.named_modules() if isinstance(layer, Int8Linear)]
    quantised = [name for name in layers if f"{name}.weight" in names]
    floats = set(names) - {f"{name}.{part}" for name in quantised for part in ("weight", "scale")}
    return Graph(ir.to_proto(program.model).SerializeToString(), sorted(floats), quantised)


class _Function(nn.Module):
    def __init__(self, model: nn.Module, function: Callable[..., Any]) -> None:
        super().__init__()
        self.model, self.function = model, function

    def forward(self, inputs: tuple[Tensor, ...]) -> Any:
        return self.function(*inputs)


def _without_weights(exported: Any, parameters: list[str]) -> list[str]:
    """Optimises the graph and leaves an empty place for each weight. Returns their names."""
    graph = exported.graph
    weights = {
        name: graph.initializers.pop(f"model.{name}") for name in parameters if f"model.{name}" in graph.initializers
    }
    for name, value in weights.items():  # As inputs, the optimiser assumes nothing of them.
        value.name, value.const_value = name, None
        graph.inputs.append(value)
    optimizer.optimize(exported)
    for name, value in weights.items():
        graph.inputs.remove(value)
        value.const_value = ir.ExternalTensor("weights", None, None, value.dtype, shape=value.shape, name=name)
        if value.uses():
            graph.register_initializer(value)
    # These hold stack traces, with the paths of the machine that exports.
    for part in (
        exported,
        graph,
        *graph,
        *graph.inputs,
        *graph.initializers.values(),
        *(o for n in graph for o in n.outputs),
    ):
        part.metadata_props.clear()
    return [name for name, value in weights.items() if value.uses()]


@contextmanager
def _quietly() -> Iterator[None]:
    """The exporter gives advice to its own users, which ours cannot act on."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


if __name__ == "__main__":
    for folder in sys.argv[1:]:
        write_graphs(export_stages(E2CNNForTripleExtraction.from_pretrained(folder)), Path(folder, GRAPHS_FILE))
