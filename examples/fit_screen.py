"""Fit the default model's screen for factless sentences: python fit_screen.py DATA...

Each DATA is as for `e2cnn-hf train`, and only its train split is used. Together they need sentences with triples and
without. Name a source twice to give it twice the weight.
"""

import json
import sys
from collections import Counter

import torch
from torch.nn import functional

from e2cnn_hf.corpora.loading import choose_split, load_splits
from e2cnn_hf.pretrained.screen import SCREEN_FILE, features

FEWEST_SENTENCES = 8  # in which a feature must occur

sources = map(load_splits, sys.argv[1:])
records = [record for splits in sources for record in splits[choose_split(splits, None, default="train")]]
states_fact = torch.tensor([float(bool(record["triples"])) for record in records])
if len(states_fact.unique()) < 2:
    sys.exit(__doc__)

rows = [sorted(features(record["text"])) for record in records]
counts = Counter(feature for row in rows for feature in row)
columns = {feature: n for n, feature in enumerate(sorted(f for f in counts if counts[f] >= FEWEST_SENTENCES))}
row_ids, column_ids = torch.tensor([(n, columns[f]) for n, row in enumerate(rows) for f in row if f in columns]).T
norms = torch.tensor([len(row) or 1 for row in rows]).sqrt()

weights = torch.zeros(len(columns), requires_grad=True)
optimizer = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")


def loss() -> torch.Tensor:
    optimizer.zero_grad()
    log_odds = torch.zeros(len(rows)).index_add(0, row_ids, weights[column_ids]) / norms
    errors = functional.binary_cross_entropy_with_logits(log_odds, states_fact, reduction="sum")
    total = errors + weights.square().sum() / 2
    total.backward()
    return total


optimizer.step(loss)
screen = {feature: round(weight, 2) for feature, weight in zip(columns, weights.tolist(), strict=True)}
SCREEN_FILE.write_text(json.dumps(screen, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")
print(f"Wrote {SCREEN_FILE}. Measure what it skips and loses, and update docs/speed.md.")
