"""One bare fp32 pass of bert-base-chinese over the timed sentences, in length-sorted batches."""

import argparse
from dataclasses import dataclass
from typing import Any

from .measuring import Row, best_seconds, peak_megabytes
from .sentences import YARDSTICK_BATCH, timed_texts

ENCODER = "google-bert/bert-base-chinese"


@dataclass(frozen=True)
class Yardstick:
    characters: int
    tokens: int
    seconds: float
    megabytes: int

    @property
    def characters_a_second(self) -> float:
        return self.characters / self.seconds

    @property
    def tokens_a_second(self) -> float:
        return self.tokens / self.seconds

    def row(self, name: str, characters: int, seconds: float, megabytes: int | None = None) -> Row:
        """For work on text like its own sentences. For a report, which has many figures, compare by `tokens_of`."""
        speed = characters / seconds
        return Row(name, seconds, f"{speed:,.0f} characters/s", speed / self.characters_a_second, megabytes)


def load_encoder(args: argparse.Namespace) -> tuple[Any, Any]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    return AutoModel.from_pretrained(args.encoder, dtype=torch.float32), AutoTokenizer.from_pretrained(args.encoder)


def tokens_of(args: argparse.Namespace, text: str) -> int:
    """As many as the yardstick would read."""
    from transformers import AutoTokenizer

    return len(AutoTokenizer.from_pretrained(args.encoder).tokenize(text))


def measure_yardstick(args: argparse.Namespace) -> Yardstick:
    import torch

    (encoder, tokenizer), texts = load_encoder(args), timed_texts(args)
    encoded = sorted(tokenizer(texts, truncation=True)["input_ids"], key=len)
    batches = [
        tokenizer.pad({"input_ids": encoded[start : start + YARDSTICK_BATCH]}, return_tensors="pt")
        for start in range(0, len(encoded), YARDSTICK_BATCH)
    ]
    with torch.inference_mode():
        seconds = best_seconds(lambda: sum(len(encoder(**batch)[0]) for batch in batches), args.runs)
    return Yardstick(sum(map(len, texts)), sum(map(len, encoded)), seconds, peak_megabytes())
