"""Trains one preset on one corpus, scores it, and keeps its figures."""

import json
from pathlib import Path
from typing import Any

import torch
from transformers import AutoTokenizer

from e2cnn_hf.corpora.loading import Splits, load_splits
from e2cnn_hf.files import written_whole
from e2cnn_hf.model.modeling_e2cnn import E2CNNForTripleExtraction
from e2cnn_hf.model.triple_extraction import TripleExtractionPipeline
from e2cnn_hf.processes import processes
from e2cnn_hf.scoring.gold_entities import predict_with_gold_entities
from e2cnn_hf.scoring.predicting import predict_records
from e2cnn_hf.training.arguments import E2CNNTrainingArguments
from e2cnn_hf.training.holding_out import hold_out
from e2cnn_hf.training.labels import collect_labels
from e2cnn_hf.training.runs import data_hash, is_finished, train_into
from e2cnn_hf.training.trainer import E2CNNTrainer

from .tallies import tally, usual_types

GOLD = "with gold entities"
_SETTINGS_FILE = "settings.json"


def load_results(output: Path) -> dict[str, Any]:
    """The figures of each run that has ended, by its name."""
    return {path.stem: json.loads(path.read_bytes()) for path in sorted(output.glob("figures/*.json"))}


def run_experiment(
    name: str, preset: str, data: str, encoder: str, layers: int | None, settings: dict[str, Any], output: Path
) -> None:
    """Does whatever is left of the run: its training resumes, and figures that it has are kept."""
    _refuse_other_settings(output, {"encoder": Path(encoder).name, "layers": layers, **settings})
    figures_file = output / "figures" / f"{name}.json"
    if figures_file.exists():
        return
    splits = load_splits(data)
    if "test" not in splits:  # DuIE's test labels are not public, so its validation file is scored, and tunes nothing.
        train, validation = hold_out(splits["train"], settings["seed"])
        splits = {"train": train, "validation": validation, "test": splits["validation"]}
    folder = output / name
    if not is_finished(folder):
        _train(preset, splits, encoder, layers, settings, folder)

    model = E2CNNForTripleExtraction.from_pretrained(folder)
    extract = TripleExtractionPipeline(model, AutoTokenizer.from_pretrained(folder))
    figures = {
        "threshold": model.config.threshold,
        "sentences": {split: len(records) for split, records in splits.items()},
        "device": torch.cuda.get_device_name() if extract.device.type == "cuda" else extract.device.type,
        "precision": extract.precision,
        "tallies": _tallies(extract, splits, with_gold=preset == "paper"),
    }
    figures_file.parent.mkdir(exist_ok=True)
    with written_whole(figures_file) as path:
        path.write_text(json.dumps(figures, ensure_ascii=False), encoding="utf-8")


def _tallies(extract: TripleExtractionPipeline, splits: Splits, with_gold: bool) -> dict[str, list[dict[str, Any]]]:
    usual = usual_types(splits["train"], extract.model.config)
    tests = {split: records for split, records in splits.items() if split.startswith("test")}
    # In one call, since the two test splits share nearly all their sentences.
    found = iter(predict_records(extract, [record for records in tests.values() for record in records], processes()))
    tallies = {split: [tally(next(found), record, usual) for record in records] for split, records in tests.items()}
    if with_gold:
        for split, records in tests.items():
            pairs = zip(predict_with_gold_entities(extract, records), records, strict=True)
            tallies[f"{split} {GOLD}"] = [tally(*pair, usual) for pair in pairs]
    return tallies


def _refuse_other_settings(output: Path, settings: dict[str, Any]) -> None:
    """Runs that are compared in one table must be alike."""
    path = output / _SETTINGS_FILE
    if not path.exists():
        output.mkdir(parents=True, exist_ok=True)
        with written_whole(path) as partial:
            partial.write_text(json.dumps(settings), encoding="utf-8")
    earlier = json.loads(path.read_bytes())
    if changed := ", ".join(name for name in settings if earlier.get(name) != settings[name]):
        raise FileExistsError(f"{output} holds runs with other settings ({changed}). Choose another folder.")


def _train(
    preset: str, splits: Splits, encoder: str, layers: int | None, settings: dict[str, Any], output: Path
) -> None:
    arguments = E2CNNTrainingArguments(str(output), augment=False, **settings)
    if arguments.device.type != "cpu":  # There, writing a checkpoint takes longer than a hundred steps.
        arguments.save_steps = 1000

    def new_trainer() -> E2CNNTrainer:
        # Every preset reads plain sentences, so that only the designs differ.
        labels = collect_labels(splits["train"])
        return E2CNNTrainer(
            E2CNNForTripleExtraction.from_encoder(encoder, preset, layers=layers, reading="sentences", **labels),
            arguments,
            processing_class=AutoTokenizer.from_pretrained(encoder),
            train_dataset=splits["train"],
            eval_dataset=splits["validation"],
        )

    train_into(output, arguments, {"preset": preset, "data": data_hash(splits["train"]), **settings}, new_trainer)
