"""Tunes the threshold on validation predictions."""

from collections.abc import Sequence

from ..scoring.scores import score_extractions
from ..text.triples import Extraction

THRESHOLDS = [step / 40 for step in range(4, 37)]


def above(predictions: Sequence[Extraction], threshold: float) -> list[Extraction]:
    """What the pipeline gives at `threshold`, from what it gave at a lower one."""
    return [
        {"entities": prediction["entities"], "triples": [t for t in prediction["triples"] if t["score"] >= threshold]}
        for prediction in predictions
    ]


def best_threshold(predictions: Sequence[Extraction], references: Sequence[Extraction]) -> float:
    """The threshold with the highest F1; of equals, the one nearest to 0.5."""

    def merit(threshold: float) -> tuple[float, float]:
        return score_extractions(above(predictions, threshold), references)["f1"], -abs(threshold - 0.5)

    return max(THRESHOLDS, key=merit)
