"""Train a model on labelled data. Repeat the command to resume a run that was stopped."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .options import DATA_HELP, amount, check_model_name, count, load_model

if TYPE_CHECKING:
    from e2cnn_hf.corpora.records import Record

DEFAULT_ENCODER = "google-bert/bert-base-chinese"

# Options that are passed on, when given, as these fields of E2CNNTrainingArguments.
TRAINING_FIELDS = {
    "epochs": "num_train_epochs",
    "tuning": "tuning",
    "lora_layers": "lora_layers",
    "batch_size": "per_device_train_batch_size",
    "learning_rate": "learning_rate",
    "encoder_learning_rate": "encoder_learning_rate",
    "augment": "augment",
    "seed": "seed",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    parser.add_argument("--output", metavar="DIR", type=Path, required=True, help="a new folder for the model")
    parser.add_argument("--encoder", metavar="NAME", help=f"a BERT-family name or folder (default: {DEFAULT_ENCODER})")
    parser.add_argument(
        "--encoder-layers", metavar="N", type=count, help="keep only its lowest N layers (default: all)"
    )
    parser.add_argument("--preset", choices=("default", "paper", "casrel"), help="the model's design")
    parser.add_argument("--model", metavar="M", help="go on training this model, in place of --encoder and --preset")
    parser.add_argument("--epochs", metavar="N", type=amount, help="default: 4, or more for a small corpus")
    parser.add_argument(
        "--tuning", choices=("frozen", "lora", "full"), help="what learns in the encoder (default: lora)"
    )
    parser.add_argument("--lora-layers", metavar="N", type=count, help="adapt only the top N layers (default: all)")
    parser.add_argument("--batch-size", metavar="N", type=count, help="sentences a step (default: 16)")
    parser.add_argument("--learning-rate", metavar="R", type=amount, help="of the heads (default: 2e-3)")
    parser.add_argument("--encoder-learning-rate", metavar="R", type=amount, help="default: 5e-4; 3e-5 if full")
    parser.add_argument("--no-augment", dest="augment", action="store_false", help="train on the data alone")
    parser.add_argument("--seed", metavar="N", type=int, default=42, help="default: 42")


def run(args: argparse.Namespace) -> None:
    from e2cnn_hf import E2CNNTrainer, E2CNNTrainingArguments
    from e2cnn_hf.corpora.loading import choose_split, load_splits
    from e2cnn_hf.training.runs import RunFolder, default_epochs, hold_out

    if args.model and (args.encoder or args.encoder_layers or args.preset):
        raise ValueError("--model brings its own encoder and preset; leave out the options for those.")
    splits = load_splits(args.data)
    train = splits[choose_split(splits, None, default="train")]
    validation = (splits.get("validation") or splits.get("dev")) if len(splits) > 1 else None
    if not validation:
        train, validation = hold_out(train, args.seed)
        print(f"No validation split: {len(validation)} records are held out to tune the threshold.", file=sys.stderr)

    settings = {field: value for name, field in TRAINING_FIELDS.items() if (value := getattr(args, name)) is not None}
    settings.setdefault("num_train_epochs", default_epochs(len(train)))
    origin = {name: getattr(args, name) for name in ("model", "encoder", "encoder_layers", "preset")}
    folder = RunFolder(args.output, settings | origin, train)
    model, tokenizer = load_model(args.model) if args.model else _new_model(args, train)
    arguments = E2CNNTrainingArguments(
        str(folder.checkpoints), eval_strategy="epoch" if validation else "no", disable_tqdm=False, **settings
    )
    trainer = E2CNNTrainer(
        model, arguments, processing_class=tokenizer, train_dataset=train, eval_dataset=validation or None
    )
    trainer.train(folder.start())
    trainer.save_model(str(args.output))
    if trainer.is_world_process_zero():
        folder.finish()
        print(f"Saved, with threshold {model.config.threshold}. Try: e2cnn-hf extract --model {args.output} --text …")


def _new_model(args: argparse.Namespace, train: "list[Record]") -> tuple[Any, Any]:
    from transformers import AutoTokenizer, set_seed

    from e2cnn_hf import E2CNNForTripleExtraction, collect_labels

    encoder = args.encoder or DEFAULT_ENCODER
    check_model_name(encoder)
    set_seed(args.seed)
    model = E2CNNForTripleExtraction.from_encoder(
        encoder, args.preset or "default", layers=args.encoder_layers, **collect_labels(train)
    )
    return model, AutoTokenizer.from_pretrained(encoder)
