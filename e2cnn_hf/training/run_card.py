"""A run's model card: what it says of the data and settings, and where it is written."""

import re
from collections import Counter
from importlib.metadata import version
from pathlib import Path
from typing import Any

from transformers import TrainerState

from ..corpora.records import Record
from ..hub.cards import TrainingFacts, model_card
from ..model.configuration_e2cnn import PRESETS, E2CNNConfig
from ..model.modeling_e2cnn import E2CNNForTripleExtraction
from ..model.repository import CARD_FILE, find_card
from ..model.triple_extraction import TripleExtractionPipeline
from ..pretrained import BUNDLED_MODELS
from .arguments import E2CNNTrainingArguments

_HAN = re.compile("[一-鿿]")


class RunCard:
    """The trainer adds to `facts` as it learns them."""

    def __init__(self, model: E2CNNForTripleExtraction, records: list[Record], args: E2CNNTrainingArguments) -> None:
        self.args = args
        self.facts = _starting_facts(model, records, args.dataset_name)

    def text(self, extract: TripleExtractionPipeline, state: TrainerState, name: str) -> str:
        self.facts.settings |= _run_settings(extract.model.config, self.args, state)
        return model_card(extract, name, self.facts, self.args.card_examples)

    def write(self, extract: TripleExtractionPipeline, state: TrainerState, folder: Path, name: str | None) -> None:
        card_file = folder / CARD_FILE
        if not card_file.exists() or find_card(folder):  # Any other README is the user's.
            folder.mkdir(parents=True, exist_ok=True)
            card_file.write_text(self.text(extract, state, name or folder.absolute().name), encoding="utf-8")
            extract.model.name_or_path = str(folder.absolute())  # where `model.push_to_hub` finds it


def _starting_facts(model: E2CNNForTripleExtraction, records: list[Record], data_name: str | None) -> TrainingFacts:
    source = model.name_or_path or ""
    from_hub = bool(source) and not (Path(source).exists() or Path(source).is_absolute())
    bundled = {folder: f"e2cnn-hf's {name} model" for name, folder in BUNDLED_MODELS.items()}
    began = {"": "untrained heads", **bundled}.get(source, "a local trained model")
    characters = sum(len(record["text"]) for record in records)
    return TrainingFacts(
        data_name=data_name,
        base_model=source if from_hub else model.config.encoder_name,
        is_chinese=sum(len(_HAN.findall(record["text"])) for record in records) > characters / 4,
        relations=Counter(triple["predicate"] for record in records for triple in record["triples"]),
        entity_types=Counter(entity["type"] for record in records for entity in record["entities"]),
        settings={
            "Training texts": f"{len(records):,}, with {characters:,} characters",
            "Began with": source if from_hub else began,
        },
    )


def _run_settings(config: E2CNNConfig, args: E2CNNTrainingArguments, state: TrainerState) -> dict[str, Any]:
    encoder = config.encoder_name or f"a local {config.encoder_config.model_type}"
    lora = f"LoRA of rank {args.lora_rank} on {f'the top {args.lora_layers}' if args.lora_layers else 'all'} layers"
    batch = args.train_batch_size * args.gradient_accumulation_steps * args.world_size
    return {
        "Encoder": f"{encoder}, {config.encoder_config.num_hidden_layers} layers",
        "Preset": _preset(config),
        "What learnt in the encoder": {"frozen": "nothing", "lora": lora, "full": "every weight"}[args.tuning],
        "Epochs": f"{state.epoch or 0:.3g}, in {state.global_step:,} steps of {batch} sentences",
        "Learning rate": f"{args.learning_rate:g} for the heads, {args.encoder_learning_rate:g} for the encoder",
        "Augmentation": "yes" if args.augment else "no",
        "Seed": args.seed,
        "Hardware": f"{args.world_size} x {args.device.type}, {args.precision}",
        "Versions": ", ".join(f"{name} {version(name)}" for name in ("e2cnn-hf", "transformers", "torch")),
    }


def _preset(config: E2CNNConfig) -> str:
    design = ("span_head", "context", "object_head", "decoding")
    for name in PRESETS:
        if all(getattr(config, key) == getattr(E2CNNConfig.from_preset(name), key) for key in design):
            return name
    return ", ".join(f"{key} {getattr(config, key)}" for key in design)
