"""Tells, without the encoder, in which sentences the default model is very unlikely to find a fact.

It is a logistic regression on characters and their pairs. `examples/fit_screen.py` makes its weights.
"""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open

from ..model.modeling_e2cnn import E2CNNForTripleExtraction
from ..model.triple_extraction import TripleExtractionPipeline
from ..text.folding import fold
from . import DEFAULT_MODEL
from .bundle import WEIGHTS_FILE, BundleConfig

SCREEN_FILE = Path(DEFAULT_MODEL, "screen.json")
# A sentence is skipped only if it is less likely than this to state a fact.
LEAST_PROBABILITY = 0.1


@dataclass
class FactScreen:
    """It has no intercept, so wording that it has never seen is at even odds, and passes."""

    weights: dict[str, float]

    def passes(self, sentence: str) -> bool:
        found = features(sentence)
        log_odds = math.fsum(self.weights.get(feature, 0.0) for feature in found) / math.sqrt(len(found) or 1)
        return log_odds >= math.log(LEAST_PROBABILITY / (1 - LEAST_PROBABILITY))


def features(sentence: str) -> set[str]:
    characters = re.sub(r"\d", "0", fold(sentence))
    return {*characters, *(characters[start : start + 2] for start in range(len(characters) - 1))}


def screen_for(extract: TripleExtractionPipeline) -> FactScreen | None:
    """None for another model, whose relations may stand in any sentence, or where a low threshold asks for recall."""
    usual_threshold = BundleConfig.from_pretrained(DEFAULT_MODEL).settings["threshold"]
    if not _is_default(extract.model) or extract.settings["threshold"] < usual_threshold:
        return None
    return FactScreen(json.loads(SCREEN_FILE.read_bytes()))


def _is_default(model: E2CNNForTripleExtraction) -> bool:
    """By its last layer, which any training or new relation changes, though the model may keep its name."""
    name = "object_head.pointers.weight"
    with safe_open(Path(DEFAULT_MODEL, WEIGHTS_FILE), "pt") as bundled:
        return torch.equal(model.get_parameter(name).cpu().half(), bundled.get_tensor(name))
