"""What a trained model keeps through a run on data that never uses it, and the texts on which it practises that."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, cast

from ..corpora.records import Record, make_record
from ..model.layers import PriorLinear
from ..model.modeling_e2cnn import E2CNNForTripleExtraction

# Model-written, with made-up names, and without labels.
REHEARSAL_FILE = "rehearsal.txt"
TEXTS_A_RECORD = (1, 1, 2, 4)


@dataclass(frozen=True)
class KeptLabels:
    relations: list[str] = field(default_factory=list)
    entity_types: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, model: E2CNNForTripleExtraction, labels: dict[str, Any]) -> "KeptLabels":
        """`labels` are the data's, from `collect_labels`. A model with untrained heads has nothing to keep."""
        learnt = learnt_relations(model)
        return cls(
            [name for name in learnt if name not in labels["relations"]],
            [name for name in model.config.entity_types if learnt and name not in labels["entity_types"]],
        )

    def __bool__(self) -> bool:
        return bool(self.relations or self.entity_types)

    def __str__(self) -> str:
        return ", ".join([*self.relations, *self.entity_types])


def relation_pointers(model: E2CNNForTripleExtraction) -> PriorLinear:
    """The one layer in which each relation has weights of its own."""
    return cast(PriorLinear, model.object_head.pointers)


def learnt_relations(model: E2CNNForTripleExtraction) -> list[str]:
    """Those that it has been trained on. The pointers of any other still have the bias that they began with."""
    pointers = relation_pointers(model)
    has_moved = (pointers.bias != pointers.bias.new_tensor(pointers.prior)).view(-1, 2).any(1).tolist()
    return [relation for relation, moved in zip(model.config.relations, has_moved, strict=True) if moved]


def rehearsal_texts(taught: Collection[str]) -> list[str]:
    """They teach that no new relation is there, so one that names a `taught` relation is left out."""
    texts = files(__package__).joinpath(REHEARSAL_FILE).read_text(encoding="utf-8").splitlines()
    return [text for text in texts if not any(name in text for name in taught)]


def draw_rehearsal(texts: Sequence[str], count: int, seed: int) -> list[Record]:
    """Up to `count` records, each of a few texts run together: a filing's sentences are long, and full of names."""
    rng = random.Random(seed)
    left = rng.sample(texts, len(texts))
    records: list[Record] = []
    while left and len(records) < count:
        joined = [left.pop() for _ in range(min(rng.choice(TEXTS_A_RECORD), len(left)))]
        records.append(make_record("rehearsal", "，".join(text.rstrip("。") for text in joined) + "。", []))
    return records
