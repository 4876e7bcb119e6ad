"""Runs a model's encoders in int8 on onnxruntime. Each is exported on first use, and kept by its weights' hash."""

import hashlib
import json
import logging
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock
from huggingface_hub import cached_assets_path
from torch import Tensor
from transformers import PreTrainedModel

from ..files import written_whole
from ..model.modeling_e2cnn import E2CNNForTripleExtraction
from ..pretrained.fingerprint import weights_hash

logger = logging.getLogger(__name__)

# Raise it when the export changes, so that older files are not used.
EXPORT_VERSION = 2


class OnnxEncoders:
    """Stands in for `model.run_encoder`. The heads, the text handling and the decoder stay as they are."""

    def __init__(self, model: E2CNNForTripleExtraction) -> None:
        if not all(map(find_spec, ("onnx", "onnxruntime", "onnxscript"))):
            raise ModuleNotFoundError('This backend needs the extra "onnx". In a clone: pip install ".[onnx]"')
        if model.dtype != torch.float32 or model.device.type != "cpu":
            raise ValueError("The backend onnx quantises a model itself. Load it on the CPU, with dtype=torch.float32.")
        self._sessions = {encoder: _open_session(model, encoder) for encoder in model.encoders()}

    def __call__(self, encoder: PreTrainedModel, embeddings: Tensor, mask: Tensor) -> Tensor:
        inputs = {"embeddings": embeddings.detach().numpy(), "mask": mask.numpy()}
        [states] = self._sessions[encoder].run(None, inputs)
        return torch.from_numpy(states)


def _open_session(model: E2CNNForTripleExtraction, encoder: PreTrainedModel) -> Any:
    import onnxruntime
    from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidProtobuf, NoSuchFile

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    # Between batches torch needs the cores, which spinning threads would hold.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.log_severity_level = 4
    capabilities = torch.cpu.get_capabilities()
    narrow = bool(capabilities.get("avx2")) and not any(capabilities.get(name) for name in ("avx512_vnni", "avx_vnni"))
    path = _cached_path(model, encoder, narrow)

    def open_file() -> Any:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    # Of two processes that start at once, one exports and the other waits for it.
    with FileLock(path.with_suffix(".lock")):
        try:
            return open_file()
        except (NoSuchFile, InvalidProtobuf, InvalidArgument, Fail):  # not there yet, or damaged
            from .onnx_export import export_int8

            logger.info("Exporting the model to ONNX. This happens once.")
            with written_whole(path) as partial:
                export_int8(model, encoder, partial, narrow)
            return open_file()


def _cached_path(model: E2CNNForTripleExtraction, encoder: PreTrainedModel, narrow: bool) -> Path:
    settings = [
        EXPORT_VERSION,
        weights_hash(encoder),
        encoder.config.to_diff_dict(),
        model.config.pooled_layers,
        narrow,
    ]
    key = hashlib.sha256(json.dumps(settings, sort_keys=True, default=str).encode()).hexdigest()[:32]
    return cached_assets_path("e2cnn-hf", subfolder="onnx") / f"{key}.onnx"
