"""Chooses what learns in the encoders."""

import re

from peft import LoraConfig, LoraModel
from torch import nn
from transformers import PreTrainedModel

from ..model.modeling_e2cnn import E2CNNForTripleExtraction
from .arguments import E2CNNTrainingArguments

_LAYER_NUMBER = re.compile(r"\.(\d+)\.")


def prepare_encoders(model: E2CNNForTripleExtraction, args: E2CNNTrainingArguments) -> list[LoraModel]:
    """Freezes or adapts the encoders in place. Returns the adapters, to merge after training."""
    for encoder in model.encoders():
        encoder.requires_grad_(args.tuning == "full")
    if args.tuning != "lora":
        return []
    return [LoraModel(encoder, _lora_config(encoder, args), "default") for encoder in model.encoders()]


def _lora_config(encoder: PreTrainedModel, args: E2CNNTrainingArguments) -> LoraConfig:
    targets = [name for name, module in encoder.named_modules() if isinstance(module, nn.Linear)]
    if args.lora_layers is not None:
        depths = {name: int(match[1]) for name in targets if (match := _LAYER_NUMBER.search(name))}
        targets = [name for name, depth in depths.items() if depth > max(depths.values()) - args.lora_layers]
    return LoraConfig(r=args.lora_rank, lora_alpha=args.lora_rank, target_modules=targets)
