"""Chooses each packed model's threshold on validation."""

from e2cnn_hf.scoring.scores import score_extractions
from e2cnn_hf.training.threshold import THRESHOLDS, above, best_threshold

from .corpus import Corpus
from .predictions import LOWEST_THRESHOLD, Predictions

# An analyst loses more time to a wrong edge than to a missing one.
LEAST_PRECISION = 0.8


def choose_thresholds(corpus: Corpus, default: Predictions, fincorpus: Predictions) -> None:
    """The best F1; for the default, of the thresholds that reach `LEAST_PRECISION`."""
    found = default.of("validation", corpus.validation, LOWEST_THRESHOLD)
    scores = {t: score_extractions(above(found, t), corpus.validation) for t in THRESHOLDS if t >= LOWEST_THRESHOLD}
    default.set_threshold(max(scores, key=lambda t: (min(scores[t]["precision"], LEAST_PRECISION), scores[t]["f1"])))
    records = corpus.fincorpus["validation"]
    fincorpus.set_threshold(best_threshold(fincorpus.of("validation", records, LOWEST_THRESHOLD), records))
