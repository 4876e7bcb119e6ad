"""Chooses each packed model's threshold on validation, and fits the default's screen."""

import json
from collections import Counter
from dataclasses import asdict

import torch
from torch.nn import functional

from e2cnn_hf.corpora.records import Record
from e2cnn_hf.pretrained.fingerprint import fingerprint
from e2cnn_hf.pretrained.screen import SCREEN_FILE, FactScreen, features
from e2cnn_hf.scoring.scores import score_extractions
from e2cnn_hf.training.threshold import THRESHOLDS, above, best_threshold

from .corpus import Corpus
from .predictions import LOWEST_THRESHOLD, Predictions

# An analyst loses more time to a wrong edge than to a missing one.
LEAST_PRECISION = 0.8
FEWEST_PASSAGES = 8  # in which a feature must occur
# The share of the model's triples on validation that the screen may lose.
ALLOWED_LOSS = 0.002


def choose_thresholds(corpus: Corpus, default: Predictions, fincorpus: Predictions) -> None:
    """The best F1; for the default, of the thresholds that reach `LEAST_PRECISION`."""
    found = default.of("validation", corpus.validation, LOWEST_THRESHOLD)
    scores = {t: score_extractions(above(found, t), corpus.validation) for t in THRESHOLDS if t >= LOWEST_THRESHOLD}
    default.set_threshold(max(scores, key=lambda t: (min(scores[t]["precision"], LEAST_PRECISION), scores[t]["f1"])))
    records = corpus.fincorpus["validation"]
    fincorpus.set_threshold(best_threshold(fincorpus.of("validation", records, LOWEST_THRESHOLD), records))


def fit_screen(corpus: Corpus, student: Predictions, default: Predictions) -> None:
    """On the labels, and on what the student finds in the unlabelled passages. The bar is set for the default."""
    labelled = corpus.filings + corpus.relabelled + corpus.written
    # With an issuer, as in a report.
    unlabelled: list[Record] = [{**record, "issuer": "@"} for record in corpus.unlabelled]
    states_fact = [bool(each["triples"]) for each in [*labelled, *student.of("unlabelled", unlabelled)]]
    weights = _regression([record["text"] for record in labelled + unlabelled], states_fact)
    model = default.extract.model
    screen = FactScreen(fingerprint(model), model.config.threshold, float("inf"), weights)

    found = zip(corpus.validation, default.of("validation", corpus.validation), strict=True)
    texts = [record["text"] for record, extraction in found for _ in extraction["triples"]]
    at_risk = sorted(screen.log_odds(text) for text in texts if not screen.passes(text))
    screen.least_log_odds = min(round(at_risk[int(ALLOWED_LOSS * len(texts))] - 0.01, 2) if at_risk else 0, 0)
    content = json.dumps(asdict(screen), ensure_ascii=False, separators=(",", ":"))
    (default.folder / SCREEN_FILE).write_text(content + "\n", encoding="utf-8")


def _regression(texts: list[str], answers: list[bool]) -> dict[str, float]:
    rows = [sorted(features(text)) for text in texts]
    counts = Counter(feature for row in rows for feature in row)
    columns = {feature: n for n, feature in enumerate(sorted(f for f in counts if counts[f] >= FEWEST_PASSAGES))}
    row_ids, column_ids = torch.tensor([(n, columns[f]) for n, row in enumerate(rows) for f in row if f in columns]).T
    norms, targets = torch.tensor([len(row) or 1 for row in rows]).sqrt(), torch.tensor(answers).float()
    weights = torch.zeros(len(columns), requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        log_odds = torch.zeros(len(rows)).index_add(0, row_ids, weights[column_ids]) / norms
        errors = functional.binary_cross_entropy_with_logits(log_odds, targets, reduction="sum")
        total = errors + weights.square().sum() / 2
        total.backward()
        return total

    optimizer.step(loss)
    rounded = {feature: round(weight, 2) for feature, weight in zip(columns, weights.tolist(), strict=True)}
    return {feature: weight for feature, weight in rounded.items() if weight}
