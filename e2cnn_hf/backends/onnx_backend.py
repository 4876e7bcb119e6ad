"""The pipeline's backend `onnx`: a torch model's weights in the graphs of its shape."""

import hashlib
import json
import logging
import zlib
from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING
from zipfile import BadZipFile

import torch
from filelock import FileLock
from huggingface_hub import cached_assets_path

from ..files import written_whole
from ..inference.decoders import Decoded
from .onnx_graphs import Graph, read_graphs, ready_graphs, shape_of, write_graphs

if TYPE_CHECKING:  # Importing the model registers this backend, which must not be half-imported by then.
    from ..model.modeling_e2cnn import E2CNNForTripleExtraction

logger = logging.getLogger(__name__)

# Raise it when the export changes, so that older files are not used.
EXPORT_VERSION = 3


class OnnxBackend:
    bundled_folders: tuple[str, ...] = ()

    def __init__(self, model: "E2CNNForTripleExtraction") -> None:
        from .onnx_runtime import OnnxNetwork  # Importing transformers loads this module, and should stay quick.

        if model.dtype != torch.float32 or model.device.type != "cpu":
            raise ValueError("The backend onnx quantises a model itself. Load it on the CPU, with dtype=torch.float32.")
        self._model, self._traces = model, _traces(model)
        weights = {name: value.detach().numpy() for name, value in model.named_parameters()}
        self._network = OnnxNetwork(_bundled(model) or _exported(model), weights.__getitem__, model.config)

    @staticmethod
    def suits(model: "E2CNNForTripleExtraction") -> bool:
        """Only the bundled shapes: they need no export, and on them int8's loss has been measured."""
        return model.config.format_version > 1 and _bundled(model) is not None

    def is_outdated(self) -> bool:
        return _traces(self._model) != self._traces

    def decode(self, sequences: Sequence[Sequence[int]], threshold: float) -> list[Decoded]:
        return self._network.decode(sequences, threshold, torch.get_num_threads())


def _traces(model: "E2CNNForTripleExtraction") -> list[tuple[int, int, float]]:
    """Quick to take, and changed by an optimiser's step, by loading weights and by merging adapters."""
    return [
        # A tensor that was made in inference mode does not count its changes.
        (weight.data_ptr(), 0 if weight.is_inference() else weight._version, weight.data.ravel()[-1].item())
        for weight in model.parameters()
    ]


def _bundled(model: "E2CNNForTripleExtraction") -> dict[str, Graph] | None:
    """`None` also if adapters or other layers have been put into the model."""
    graphs = ready_graphs(model.config.to_dict(), OnnxBackend.bundled_folders) or {}
    names = {name for graph in graphs.values() for name in graph.weight_names}
    return graphs if names == {name for name, _ in model.named_parameters()} else None


def _exported(model: "E2CNNForTripleExtraction") -> dict[str, Graph]:
    """Kept in the Hugging Face cache, for any model of the same shape."""
    encoder = model.config.encoder_config.to_diff_dict()
    names = [name for name, _ in model.named_parameters()]
    shape = json.dumps([EXPORT_VERSION, shape_of(model.config.to_dict()), encoder, names], sort_keys=True, default=str)
    path = cached_assets_path("e2cnn-hf", subfolder="onnx") / f"{hashlib.sha256(shape.encode()).hexdigest()[:32]}.zip"
    # Of two processes that start at once, one exports and the other waits for it.
    with FileLock(path.with_suffix(".lock")):
        try:
            return read_graphs(path)
        except (FileNotFoundError, BadZipFile, zlib.error):
            if not find_spec("onnxscript"):
                raise ModuleNotFoundError(
                    'This model must be exported, which needs the extra "onnx". In a clone: pip install ".[onnx]"'
                ) from None
        from .onnx_export import export_stages

        logger.info("Exporting the model to ONNX. This happens once for all models of its shape.")
        graphs = export_stages(model)
        with written_whole(path) as partial:
            write_graphs(graphs, partial)
        return graphs
