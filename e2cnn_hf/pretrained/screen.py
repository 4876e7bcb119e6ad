"""Tells, without the encoder, in which passages the default model is very unlikely to find a fact.

It is a small convolutional network over characters, which `examples/make_models.py` trains to imitate that model.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from ..inference.character_ids import CharacterIds
from ..text.folding import fold

SCREEN_FILE = "screen.safetensors"
# Each layer sees a character and the two that stand this far from it.
REACHES = (1, 2, 4, 8)
# The layers look round a row's end, so this much padding parts it from its beginning.
PADDING = max(REACHES)
BATCH_CHARACTERS = 4000
# Who controls a company matters most, so a passage with one of these must be far less likely before it is skipped.
CONTROL_WORDS = ("控制", "控股", "实控", "掌控", "母公司")
CONTROL_MARGIN = 2.0
_NEVER = -1e4


def run_screen(arrays: Any, weights: Mapping[str, Any], ids: Any) -> tuple[Any, Any]:
    """Padded ids (…, length) -> the states (…, length, width), and the log-odds of a fact (…).

    `arrays` is numpy, or in training, torch.
    """
    is_text = (ids > 0)[..., None]
    states = weights["embeddings"][ids] * is_text
    for reach in REACHES:
        around = arrays.concat([arrays.roll(states, reach, -2), states, arrays.roll(states, -reach, -2)], axis=-1)
        states = states + (around @ weights[f"layer{reach}"] + weights[f"bias{reach}"]).clip(min=0) * is_text
    return states, arrays.amax(arrays.where(is_text, states, _NEVER), -2) @ weights["verdict"] + weights["prior"][0]


def batches_of(lengths: Sequence[float]) -> list[list[int]]:
    """The indices, shortest first, in batches that need little padding."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or len(batches[-1]) * lengths[index] > BATCH_CHARACTERS:
            batches.append([])
        batches[-1].append(index)
    return batches


@dataclass
class FactScreen:
    """
    Args:
        model: The fingerprint of the weights that it imitates.
        threshold: Their threshold. A lower one asks for facts that it was not made to keep.
        least_log_odds: A passage is skipped only if it is less likely than this to state a fact.
    """

    model: str
    threshold: float
    least_log_odds: float
    weights: dict[str, np.ndarray]
    vocabulary: CharacterIds

    @classmethod
    def load(cls, folder: str | Path) -> "FactScreen":
        with safe_open(Path(folder, SCREEN_FILE), "np") as file:
            names, settings = file.keys(), file.metadata()
            weights = {name: file.get_tensor(name).astype(np.float32) for name in names}
        bars = float(settings["threshold"]), float(settings["least_log_odds"])
        return cls(settings["model"], *bars, weights, CharacterIds.of_bundled_model(Path(folder)))

    @property
    def version(self) -> str:
        return f"{hashlib.sha256(self.weights['verdict'].tobytes()).hexdigest()} {self.least_log_odds}"

    def log_odds(self, passages: Sequence[str]) -> list[float]:
        """With the margin for words of control."""
        folded = list(map(fold, passages))
        rows = list(map(self.vocabulary.encode, folded))
        found = [CONTROL_MARGIN * any(word in text for word in CONTROL_WORDS) for text in folded]
        for batch in batches_of(list(map(len, rows))):
            length = len(rows[batch[-1]]) + PADDING
            ids = np.array([rows[index] + [0] * (length - len(rows[index])) for index in batch])
            for index, log_odds in zip(batch, run_screen(np, self.weights, ids)[1].tolist(), strict=True):
                found[index] += log_odds
        return found

    def passed(self, passages: Sequence[str]) -> list[str]:
        return list(compress(passages, (each >= self.least_log_odds for each in self.log_odds(passages))))
