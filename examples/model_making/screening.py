"""Trains the default model's screen to tell which passages state a fact, and where their names stand."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, pad
from torch.nn.utils.rnn import pad_sequence
from transformers import get_linear_schedule_with_warmup

from e2cnn_hf.corpora.records import Record
from e2cnn_hf.inference.character_ids import CharacterIds
from e2cnn_hf.pretrained.fingerprint import fingerprint
from e2cnn_hf.pretrained.screen import PADDING, REACHES, SCREEN_FILE, FactScreen, batches_of, run_screen
from e2cnn_hf.text.folding import folded_with_offsets
from e2cnn_hf.text.triples import Triple

from .corpus import Corpus
from .predictions import LOWEST_THRESHOLD, Predictions
from .recipe import SEED

WIDTH = 64
EPOCHS = 4
RATE = 3e-3
# Of the loss for the names' places, which teaches more than one answer a passage can.
NAMES_WEIGHT = 0.2
# The share of characters that are hidden, so that it learns to pass names that it has never seen.
HIDDEN = 0.05
# The share of the model's triples on validation that the screen may lose.
ALLOWED_LOSS = 0.004


@dataclass
class Passage:
    """`names` (length, 2) says whether each character is in a subject, and in an object."""

    ids: Tensor
    names: Tensor
    states_fact: bool

    @classmethod
    def of(cls, text: str, triples: Sequence[Triple], vocabulary: CharacterIds) -> "Passage":
        folded, offsets = folded_with_offsets(text)
        places, names = np.array([-1, *offsets, -1]), np.zeros((len(offsets) + 2, 2), np.float32)
        for each in triples:
            spans = (each["subject_start"], each["subject_end"]), (each["object_start"], each["object_end"])
            for role, (start, end) in enumerate(spans):
                names[(places >= (start or 0)) & (places < (end or 0)), role] = 1
        return cls(torch.tensor(vocabulary.encode(folded)), torch.from_numpy(names), bool(triples))


def make_screen(corpus: Corpus, default: Predictions) -> None:
    """On the labels, and on all that the model so much as suspects in the unlabelled passages."""
    model, vocabulary = default.extract.model, CharacterIds.of_bundled_model(default.folder)
    # With an issuer, as in a report.
    unlabelled: list[Record] = [{**record, "issuer": "@"} for record in corpus.unlabelled]
    found = zip(unlabelled, default.of("unlabelled", unlabelled, LOWEST_THRESHOLD), strict=True)
    labelled = corpus.filings + corpus.relabelled + corpus.news + corpus.written
    passages = [Passage.of(record["text"], record["triples"], vocabulary) for record in labelled]
    passages += [Passage.of(record["text"], extraction["triples"], vocabulary) for record, extraction in found]
    torch.manual_seed(SEED)
    weights = _first_weights(next(model.encoder.get_input_embeddings().parameters()).detach().cpu())
    _train(weights, passages, vocabulary.unknown_id)

    stored = {name: value.detach().half().contiguous() for name, value in weights.items()}
    screen = FactScreen("", 0, 0, {name: value.float().numpy() for name, value in stored.items()}, vocabulary)
    found = zip(corpus.validation, default.of("validation", corpus.validation), strict=True)
    odds = sorted(screen.log_odds([record["text"] for record, extraction in found for _ in extraction["triples"]]))
    bar = min(round(odds[int(ALLOWED_LOSS * len(odds))] - 0.01, 2) if odds else 0, 0)
    settings = {"model": fingerprint(model), "threshold": str(model.config.threshold), "least_log_odds": str(bar)}
    save_file(stored, default.folder / SCREEN_FILE, settings)


def _first_weights(embeddings: Tensor) -> dict[str, Tensor]:
    """Characters begin as the main components of the encoder's own."""
    left, strengths, _ = torch.linalg.svd(embeddings - embeddings.mean(0), full_matrices=False)
    main = (left * strengths)[:, :WIDTH]
    width = main.size(1)
    weights = {"embeddings": main / main.std() / 2, "verdict": torch.zeros(width), "prior": torch.zeros(1)}
    for reach in REACHES:
        weights |= {
            f"layer{reach}": torch.randn(3 * width, width) / (3 * width**0.5),
            f"bias{reach}": torch.zeros(width),
        }
    return {name: value.contiguous().requires_grad_() for name, value in weights.items()}


def _batches(passages: Sequence[Passage], rng: random.Random) -> Iterator[list[Passage]]:
    """Of about one length each."""
    batches = batches_of([len(each.ids) + rng.uniform(0, 8) for each in passages])
    return ([passages[index] for index in batch] for batch in rng.sample(batches, len(batches)))


def _train(weights: dict[str, Tensor], passages: Sequence[Passage], unknown_id: int) -> None:
    rng = random.Random(SEED)
    batches = [batch for _ in range(EPOCHS) for batch in _batches(passages, rng)]
    names_head = torch.nn.Linear(len(weights["verdict"]), 2)
    parameters = [*weights.values(), *names_head.parameters()]
    optimizer = torch.optim.AdamW(parameters, RATE, weight_decay=0.05, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 20, len(batches))
    for batch in batches:
        ids = pad_sequence([each.ids for each in batch], batch_first=True)
        names = pad_sequence([each.names for each in batch], batch_first=True)
        shown = ids.masked_fill((torch.rand(ids.shape) < HIDDEN) & (ids > 0), unknown_id)
        states, log_odds = run_screen(torch, weights, pad(shown, (0, PADDING)))
        answers = torch.tensor([float(each.states_fact) for each in batch])
        name_odds = names_head(states[:, : ids.size(1)])
        loss = binary_cross_entropy_with_logits(log_odds, answers, reduction="sum")
        loss += NAMES_WEIGHT * binary_cross_entropy_with_logits(name_odds[ids > 0], names[ids > 0], reduction="sum")
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 50)
        optimizer.step()
        schedule.step()
