"""A network's stages as ONNX graphs without weights, and the file that holds them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

GRAPHS_FILE = "onnx_graphs.zip"
_INDEX = "weights.json"
_NETWORK_SETTINGS = ("span_head", "context", "pooled_layers", "object_head", "head_size", "max_span_length")
# All that a BERT's graph depends on.
_BERT_SETTINGS = (
    "model_type hidden_act hidden_size intermediate_size is_decoder layer_norm_eps max_position_embeddings "
    "num_attention_heads num_hidden_layers type_vocab_size vocab_size"
).split()


@dataclass(frozen=True)
class Graph:
    """
    Args:
        floats: The names of the weights that it takes as they are.
        quantised: The linear layers for which it takes `NAME.weight` in int8, and `NAME.scale`.
    """

    onnx: bytes
    floats: list[str]
    quantised: list[str]

    @property
    def weight_names(self) -> set[str]:
        return {*self.floats, *(f"{layer}.weight" for layer in self.quantised)}


def write_graphs(graphs: Mapping[str, Graph], path: Path) -> None:
    index = {stage: {"floats": graph.floats, "quantised": graph.quantised} for stage, graph in graphs.items()}
    files = {_INDEX: json.dumps(index).encode()} | {f"{stage}.onnx": graph.onnx for stage, graph in graphs.items()}
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # undated, so that it comes out the same again


def read_graphs(path: Path) -> dict[str, Graph]:
    with ZipFile(path) as archive:
        index = json.loads(archive.read(_INDEX))
        return {stage: Graph(archive.read(f"{stage}.onnx"), **weights) for stage, weights in index.items()}


def shape_of(config: Mapping[str, Any]) -> list[Any]:
    """What decides a model's graphs, beside its encoder."""
    return [*(config[name] for name in _NETWORK_SETTINGS), len(config["entity_types"]), len(config["relations"])]


def ready_graphs(config: Mapping[str, Any], folders: Iterable[str]) -> dict[str, Graph] | None:
    """Those in the folder of a BERT model of this shape. Training on with no new label keeps a shape."""

    def whole_shape(of: Mapping[str, Any]) -> list[Any]:
        return [*shape_of(of), *map(of["encoder_config"].get, _BERT_SETTINGS)]

    for folder in map(Path, folders):
        path = folder / GRAPHS_FILE
        if path.exists() and whole_shape(json.loads((folder / "config.json").read_bytes())) == whole_shape(config):
            return read_graphs(path)
    return None
