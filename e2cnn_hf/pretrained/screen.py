"""Tells, without the encoder, in which passages the default model is very unlikely to find a fact.

It is a logistic regression on characters and their pairs. `examples/make_models.py` fits it.
"""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path

from ..text.folding import fold

SCREEN_FILE = "screen.json"
# Who controls a company matters too much to leave to odds.
CONTROL_WORDS = ("控制", "控股", "实控", "掌控", "母公司")


@dataclass
class FactScreen:
    """It has no intercept, so wording that it has never seen is at even odds, and passes.

    Args:
        model: The fingerprint of the weights that it was fitted for.
        threshold: Their threshold. A lower one asks for facts that it was not fitted to keep.
        least_log_odds: A passage is skipped only if it is less likely than this to state a fact.
    """

    model: str
    threshold: float
    least_log_odds: float
    weights: dict[str, float]

    @classmethod
    def load(cls, folder: str | Path) -> "FactScreen":
        return cls(**json.loads(Path(folder, SCREEN_FILE).read_bytes()))

    def log_odds(self, passage: str) -> float:
        found = features(passage)
        return math.fsum(self.weights.get(feature, 0.0) for feature in found) / math.sqrt(len(found) or 1)

    def passes(self, passage: str) -> bool:
        folded = fold(passage)
        return any(word in folded for word in CONTROL_WORDS) or self.log_odds(folded) >= self.least_log_odds


def features(passage: str) -> set[str]:
    characters = re.sub(r"\d", "0", fold(passage))
    return {*characters, *(characters[start : start + 2] for start in range(len(characters) - 1))}
