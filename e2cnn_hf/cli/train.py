"""Train a model on labelled data. Repeat the command to resume a run that was stopped."""

import argparse
import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..pretrained.model_folders import check_model_name, load_model
from .options import MODEL_HELP, add_data_arguments, amount, count

if TYPE_CHECKING:
    from ..corpora.records import Record
    from ..training.trainer import E2CNNTrainer

logger = logging.getLogger("e2cnn_hf")

DEFAULT_ENCODER = "google-bert/bert-base-chinese"
# Where there is no validation triple, these show whether anything was learnt.
TRAINING_TEXTS_SCORED = 100

# Options that are passed on, when given, as these fields of E2CNNTrainingArguments.
TRAINING_FIELDS = {
    "epochs": "num_train_epochs",
    "tuning": "tuning",
    "lora_layers": "lora_layers",
    "batch_size": "per_device_train_batch_size",
    "learning_rate": "learning_rate",
    "encoder_learning_rate": "encoder_learning_rate",
    "augment": "augment",
    "keep_labels": "keep_labels",
    "seed": "seed",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser)
    parser.add_argument("--output", metavar="DIR", type=Path, required=True, help="a new folder for the model")
    parser.add_argument("--encoder", metavar="NAME", help=f"a BERT-family name or folder (default: {DEFAULT_ENCODER})")
    parser.add_argument(
        "--encoder-layers", metavar="N", type=count, help="keep only its lowest N layers (default: all)"
    )
    parser.add_argument("--preset", choices=("default", "paper", "casrel"), help="the model's design")
    parser.add_argument("--model", metavar="M", help=f"go on training {MODEL_HELP}; new labels are added")
    parser.add_argument(
        "--forget", dest="keep_labels", action="store_false", help="let its labels fade where the data never uses them"
    )
    parser.add_argument("--epochs", metavar="N", type=amount, help="default: 4, or more for a small corpus")
    parser.add_argument(
        "--tuning", choices=("frozen", "lora", "full"), help="what learns in the encoder (default: lora)"
    )
    parser.add_argument("--lora-layers", metavar="N", type=count, help="adapt only the top N layers (default: all)")
    parser.add_argument("--batch-size", metavar="N", type=count, help="sentences a step and process (default: 16)")
    parser.add_argument("--learning-rate", metavar="R", type=amount, help="of the heads (default: 2e-3)")
    parser.add_argument("--encoder-learning-rate", metavar="R", type=amount, help="default: 5e-4; 3e-5 if full")
    parser.add_argument("--no-augment", dest="augment", action="store_false", help="train on the data alone")
    parser.add_argument("--seed", metavar="N", type=int, default=42, help="default: 42")
    parser.add_argument("--save-steps", metavar="N", type=count, default=100, help="between checkpoints (default: 100)")
    parser.add_argument(
        "--example", metavar="TEXT", action="append", default=[], help="a text for the model card; may be repeated"
    )


def run(args: argparse.Namespace) -> None:
    from .. import E2CNNTrainer, E2CNNTrainingArguments
    from ..corpora.loading import is_hub_name
    from ..training.labels import unknown_labels
    from ..training.reach import out_of_reach
    from ..training.runs import data_hash, default_epochs, train_into

    if args.model and (args.encoder or args.encoder_layers or args.preset):
        raise ValueError("--model brings its own encoder and preset; leave out the options for those.")
    train, validation = _splits(args)
    settings = {field: value for name, field in TRAINING_FIELDS.items() if (value := getattr(args, name)) is not None}
    settings.setdefault("num_train_epochs", default_epochs(train, is_trained=bool(args.model)))
    arguments = E2CNNTrainingArguments(
        str(args.output),
        eval_strategy="epoch" if validation else "no",
        disable_tqdm=False,
        save_steps=args.save_steps,
        dataset_name=args.data if is_hub_name(args.data) else Path(args.data).resolve().name,
        card_examples=args.example,
        **settings,
    )
    origin = {name: getattr(args, name) for name in ("model", "encoder", "encoder_layers", "preset")}

    def new_trainer() -> E2CNNTrainer:
        model, tokenizer = _starting_model(args, train)
        unknown_labels(validation, model.config, "Validation").log()
        out_of_reach(validation, model.config, "Validation triples", "counted as missed").log()
        trainer = E2CNNTrainer(
            model, arguments, processing_class=tokenizer, train_dataset=train, eval_dataset=validation or None
        )
        if trainer.kept:
            logger.info("Kept, with the threshold, since the data never uses them: %s", trainer.kept)
        return trainer

    trainer = train_into(args.output, arguments, settings | origin | {"data": data_hash(train)}, new_trainer)
    _conclude(trainer, train, args.output)


def _conclude(trainer: "E2CNNTrainer", train: "list[Record]", output: Path) -> None:
    """A model that finds nothing right is a failed run."""
    scores, part = trainer.validation_scores, "validation"
    if not (scores and scores["support"]):
        stating = [record for record in train if record["triples"]][:TRAINING_TEXTS_SCORED]
        scores, part = {"f1": trainer.evaluate(stating)["eval_f1"]}, "training"
    if not trainer.is_world_process_zero():
        return
    if not scores["f1"]:
        raise ValueError(
            f"The model in {output} finds no right triple in the {part} texts (F1 0). Label more sentences, "
            "give more --epochs, or begin with --model default."
        )
    print(
        f"Saved, with F1 {100 * scores['f1']:.1f} on the {part} texts at threshold {trainer.model.config.threshold}. "
        f"Try: e2cnn-hf extract --model {output} --text …"
    )


def _splits(args: argparse.Namespace) -> "tuple[list[Record], list[Record]]":
    from ..corpora.loading import choose_split, find_split, load_splits
    from ..training.holding_out import hold_out

    splits = load_splits(args.data)
    train = splits.pop(choose_split(splits, None, default="train"))
    if (name := find_split(splits, "validation")) and splits[name]:
        return train, splits[name]
    train, validation = hold_out(train, args.seed)
    if validation:
        logger.info("No validation split: %d of %d texts are held out.", len(validation), len(train + validation))
    else:
        logger.warning("No validation split, and too few triples to hold any out: the threshold is not tuned.")
    return train, validation


def _starting_model(args: argparse.Namespace, train: "list[Record]") -> tuple[Any, Any]:
    from transformers import AutoTokenizer

    from .. import E2CNNForTripleExtraction, add_labels, collect_labels

    if args.model:
        trained, tokenizer = load_model(args.model)
        model = add_labels(trained, train)
        for kind in ("entity_types", "relations"):
            if new := getattr(model.config, kind)[len(getattr(trained.config, kind)) :]:
                logger.info("New %s: %s", kind.replace("_", " "), ", ".join(new))
        return model, tokenizer
    encoder = args.encoder or DEFAULT_ENCODER
    check_model_name(encoder)
    model = E2CNNForTripleExtraction.from_encoder(
        encoder, args.preset or "default", layers=args.encoder_layers, **collect_labels(train)
    )
    return model, AutoTokenizer.from_pretrained(encoder)
