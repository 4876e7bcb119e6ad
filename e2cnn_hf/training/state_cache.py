"""Keeps a frozen encoder's output on disk, so that only the first epoch pays for it."""

import hashlib
import os
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..model.modeling_e2cnn import E2CNNForTripleExtraction
from ..pretrained.fingerprint import fingerprint


class EncoderStateCache:
    """A forward pre-hook that fills in `encoder_states`. It takes 1.5 kB a character for a base-size encoder."""

    def __init__(self, folder: Path, model: E2CNNForTripleExtraction) -> None:
        self.folder = folder / f"{fingerprint(model.encoder)}-{model.config.pooled_layers}"
        self.folder.mkdir(parents=True, exist_ok=True)

    def __call__(
        self, model: E2CNNForTripleExtraction, args: tuple[Any, ...], inputs: dict[str, Any]
    ) -> tuple[tuple[Any, ...], dict[str, Any]]:
        input_ids, mask = inputs["input_ids"], inputs["attention_mask"]
        paths = [self._path(ids[keep.bool()]) for ids, keep in zip(input_ids, mask, strict=True)]
        missing = [row for row, path in enumerate(paths) if not path.exists()]
        if missing:
            model.encoder.eval()  # No dropout: these states serve every epoch.
            with torch.no_grad():
                encoded = model.encode(input_ids[missing], mask[missing])
            for row, states in zip(missing, encoded, strict=True):
                _save_whole(states[mask[row].bool()].half().cpu(), paths[row])
        states = pad_sequence([load_file(path)["states"] for path in paths], batch_first=True)
        return args, {**inputs, "encoder_states": states.to(input_ids.device, model.dtype)}

    def _path(self, input_ids: Tensor) -> Path:
        return self.folder / f"{hashlib.sha256(input_ids.cpu().numpy().tobytes()).hexdigest()}.safetensors"


def _save_whole(states: Tensor, path: Path) -> None:
    # Neither a killed run nor another process may leave half a file under the real name.
    partial = path.with_suffix(f".{os.getpid()}")
    save_file({"states": states}, partial)
    partial.replace(path)
