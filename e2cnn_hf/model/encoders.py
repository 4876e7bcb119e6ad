"""Makes and loads the BERT-family encoder under the heads."""

import os
from typing import Any

import torch
from transformers import AutoModel, PreTrainedConfig, PreTrainedModel
from transformers.utils import logging

from .configuration_e2cnn import E2CNNConfig


def load_encoder(name: str | os.PathLike[str], layers: int | None = None, **options: Any) -> PreTrainedModel:
    """A pretrained encoder, or its lowest `layers`. It is an error if any weight would be left random."""
    if layers is not None:
        options["num_hidden_layers"] = layers
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # It would list the pretraining heads, which are meant to be left out.
    try:
        encoder, report = AutoModel.from_pretrained(name, dtype=torch.float32, output_loading_info=True, **options)
    finally:
        logging.set_verbosity(verbosity)
    if encoder.config.model_type == E2CNNConfig.model_type:
        raise ValueError(f"{name} is a whole E²CNN model, not an encoder.")
    if missing := set(report["missing_keys"]) & set(_without_pooler(encoder).state_dict()):
        raise ValueError(f"The encoder {name} lacks {len(missing)} of its weights, such as {min(missing)}.")
    return encoder


def build_encoder(config: PreTrainedConfig) -> PreTrainedModel:
    return _without_pooler(AutoModel.from_config(config))


def _without_pooler(encoder: PreTrainedModel) -> PreTrainedModel:
    # Nothing reads it, and distributed training refuses parameters that get no gradient.
    if getattr(encoder, "pooler", None) is not None:
        encoder.register_module("pooler", None)
    return encoder
