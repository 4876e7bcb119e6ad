"""One epoch of training on from the model, with the default arguments but no augmentation."""

import argparse
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from .measuring import Row, apart, best_seconds, peak_megabytes
from .sentences import timed_texts
from .yardstick import Yardstick


def rows(args: argparse.Namespace, yardstick: Yardstick) -> Iterator[Row]:
    yield apart(_measure, args, yardstick)


def _measure(args: argparse.Namespace, yardstick: Yardstick) -> Row:
    from transformers import PrinterCallback

    from e2cnn_hf import E2CNNTrainer, E2CNNTrainingArguments, add_labels
    from e2cnn_hf.pretrained.model_folders import load_model

    texts = set(timed_texts(args))
    records = [record for record in args.records if record["text"] in texts]
    model, tokenizer = load_model(args.model)
    with TemporaryDirectory() as folder:  # What it learns is thrown away.
        settings = E2CNNTrainingArguments(
            folder, num_train_epochs=1, augment=False, use_cpu=True, save_strategy="no", disable_tqdm=True
        )
        trainer = E2CNNTrainer(add_labels(model, records), settings, processing_class=tokenizer, train_dataset=records)
        trainer.remove_callback(PrinterCallback)
        tokens = sum(len(example.input_ids) for example in trainer.train_dataset.examples)
        seconds = best_seconds(trainer.train, runs=1)
    name, speed = f"Training ({settings.tuning}, {settings.precision}): one epoch", tokens / seconds
    return Row(name, seconds, f"{speed:,.0f} tokens/s", speed / yardstick.tokens_a_second, peak_megabytes())
