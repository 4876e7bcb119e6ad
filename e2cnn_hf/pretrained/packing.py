"""Packs a model that was trained frozen or with LoRA into a bundle."""

import json
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor

from ..model.modeling_e2cnn import E2CNNForTripleExtraction, load_encoder
from .bundle import WEIGHTS_FILE, BundleConfig
from .fingerprint import fingerprint

MAX_RELATIVE_ERROR = 1e-3


def write_bundle(model: E2CNNForTripleExtraction, folder: Path, encoder: str, revision: str, rank: int = 32) -> None:
    """Stores, in half precision, the heads and how the model's encoder differs from `encoder`."""
    base = load_encoder(encoder, model.config.encoder_config.num_hidden_layers, revision=revision)
    base_weights = {f"encoder.{name}": value for name, value in base.state_dict().items()}
    stored = {}
    for name, value in model.state_dict().items():
        if name not in base_weights:
            stored[name] = value
        elif not torch.equal(value, base_weights[name]):
            layer = name.removesuffix(".weight")
            stored[f"{layer}.lora_B"], stored[f"{layer}.lora_A"] = _factorise(name, value - base_weights[name], rank)

    folder.mkdir(parents=True, exist_ok=True)
    save_file({name: value.half().contiguous() for name, value in stored.items()}, folder / WEIGHTS_FILE)
    config = {
        "model_type": BundleConfig.model_type,
        "encoder": encoder,
        "encoder_revision": revision,
        "encoder_fingerprint": fingerprint(base),
        "settings": model.config.to_diff_dict(),
    }
    (folder / "config.json").write_text(json.dumps(config, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")


def _factorise(name: str, change: Tensor, rank: int) -> tuple[Tensor, Tensor]:
    """Merged adapters leave a change of low rank, from which the two factors come back."""
    if change.ndim == 2:
        left, strengths, right = torch.linalg.svd(change, full_matrices=False)
        if strengths[rank:].norm() <= MAX_RELATIVE_ERROR * strengths.norm():
            scale = strengths[:rank].sqrt()
            return left[:, :rank] * scale, scale[:, None] * right[:rank]
    raise ValueError(f"{name} differs from the encoder's by more than a LoRA adapter of rank {rank}.")
