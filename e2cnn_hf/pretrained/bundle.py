"""Opens a bundle: heads and LoRA factors in one small file, which become a whole model on their encoder.

The Auto classes know a bundle by its `model_type`, and hand it to the loaders here. What they return is an
ordinary model and tokenizer, with no trace of the bundle.
"""

import os
from dataclasses import field
from functools import partial
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import constants
from safetensors.torch import load_file
from transformers import AutoTokenizer, PreTrainedConfig, PreTrainedTokenizerBase

from ..model.configuration_e2cnn import E2CNNConfig
from ..model.modeling_e2cnn import E2CNNForTripleExtraction, load_encoder
from .fingerprint import fingerprint

WEIGHTS_FILE = "lora_and_heads.safetensors"
ENCODER_VARIABLE = "E2CNN_HF_ENCODER"
_HUB_OPTIONS = ("cache_dir", "force_download", "local_files_only", "token")


class EncoderUnavailableError(Exception):
    """Not an `OSError`, which `pipeline()` would answer with a second download and bury in tracebacks."""


class BundleConfig(PreTrainedConfig):
    """
    Args:
        encoder: The encoder's name on the Hub.
        encoder_revision: The commit that the weights were trained on.
        encoder_fingerprint: Of that commit's weights, to refuse a folder that holds others.
        settings: The merged model's `E2CNNConfig`.
    """

    model_type = "e2cnn-bundle"

    encoder: str = ""
    encoder_revision: str = "main"
    encoder_fingerprint: str = ""
    settings: dict[str, Any] = field(default_factory=dict)


class BundledModel:
    config_class = BundleConfig

    @classmethod
    def from_pretrained(cls, folder: str, *, config: BundleConfig, **options: Any) -> E2CNNForTripleExtraction:
        settings = E2CNNConfig(**config.settings)
        settings.encoder_name = config.encoder
        encoder = _fetch(partial(load_encoder, layers=settings.encoder_config.num_hidden_layers), config, options)
        if fingerprint(encoder) != config.encoder_fingerprint:
            source = os.environ.get(ENCODER_VARIABLE) or constants.ENDPOINT
            raise EncoderUnavailableError(f"The encoder from {source} is not {config.encoder}: its weights differ.")
        weights = {f"encoder.{name}": value for name, value in encoder.state_dict().items()}
        stored = {name: value.float() for name, value in load_file(Path(folder, WEIGHTS_FILE)).items()}
        for name, value in stored.items():
            layer, _, kind = name.rpartition(".")
            if kind == "lora_A":
                weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + stored[f"{layer}.lora_B"] @ value
            elif kind != "lora_B":
                weights[name] = value
        dtype = options.get("dtype")
        model = E2CNNForTripleExtraction.from_pretrained(
            None,
            config=settings,
            state_dict=weights,
            dtype=torch.float32 if dtype in (None, "auto") else dtype,
            device_map=options.get("device_map"),
        )
        model.name_or_path = str(folder)  # where its card is
        return model


class BundledTokenizer:
    @classmethod
    def from_pretrained(cls, folder: str, **options: Any) -> PreTrainedTokenizerBase:
        return _fetch(AutoTokenizer.from_pretrained, BundleConfig.from_pretrained(folder), options)


def _fetch(load: Any, config: BundleConfig, options: dict[str, Any]) -> Any:
    """Calls `load` on the user's folder if they named one, or else on the pinned revision."""
    folder = os.environ.get(ENCODER_VARIABLE)
    if folder and not Path(folder, "config.json").is_file():
        raise EncoderUnavailableError(f"{ENCODER_VARIABLE} is {folder}, which is not a folder with a config.json.")
    hub_options = {name: options[name] for name in _HUB_OPTIONS if name in options}
    try:
        return load(folder or config.encoder, revision=config.encoder_revision, **hub_options)
    except Exception as error:  # The Hub client raises its HTTP library's errors as well as its own.
        raise EncoderUnavailableError(
            f"Could not get the encoder {config.encoder} from {folder or constants.ENDPOINT} "
            f"({type(error).__name__}). To use a mirror, set HF_ENDPOINT to its address. Or run "
            f"`hf download {config.encoder} --revision {config.encoder_revision} --local-dir FOLDER` on another "
            f"machine, copy the folder here, and set {ENCODER_VARIABLE}=FOLDER."
        ) from error
