"""Writes a model in the compact form that `e2cnn_hf.model.packed_weights` describes and reads."""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor
from transformers import PreTrainedTokenizerBase

from e2cnn_hf import E2CNNForTripleExtraction
from e2cnn_hf.files import written_whole
from e2cnn_hf.model.packed_weights import PACKED_FILE, unpack

MAX_RELATIVE_ERROR = 1e-3


def pack(
    model: E2CNNForTripleExtraction,
    tokenizer: PreTrainedTokenizerBase,
    folder: Path,
    base: str | None = None,
    rank: int = 0,
) -> None:
    """With `base`, the folder beside `folder` that LoRA of `rank` began from, only the change is stored."""
    base_weights = unpack(folder.with_name(base)) if base else {}
    stored: dict[str, Tensor] = {}
    for name, value in model.state_dict().items():
        if not name.startswith("encoder.") or (value.ndim == 1 and not base):
            stored[name] = value.half()
        elif not base:
            stored |= _in_int8(name, value)
        elif (change := value - base_weights[name].to(value.device)).any():
            up, down = _factorise(name, change, rank)
            stored |= _in_int8(f"{name}.up", up) | _in_int8(f"{name}.down", down)
    model.config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    with written_whole(folder / PACKED_FILE) as path:
        tensors = {name: value.cpu().contiguous() for name, value in stored.items()}
        save_file(tensors, path, metadata={"base": base} if base else None)


def _in_int8(name: str, matrix: Tensor) -> dict[str, Tensor]:
    scale = matrix.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
    return {name: (matrix / scale).round().to(torch.int8), f"{name}.scale": scale}


def _factorise(name: str, change: Tensor, rank: int) -> tuple[Tensor, Tensor]:
    """Merged adapters leave a change of low rank, from which the two factors come back."""
    if change.ndim == 2:
        left, strengths, right = torch.linalg.svd(change, full_matrices=False)
        if strengths[rank:].norm() <= MAX_RELATIVE_ERROR * strengths.norm():
            scale = strengths[:rank].sqrt()
            return left[:, :rank] * scale, scale[:, None] * right[:rank]
    raise ValueError(f"{name} differs from the base's by more than a LoRA adapter of rank {rank}.")
