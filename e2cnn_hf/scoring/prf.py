"""Counts that add up to micro precision, recall and F1."""

from collections.abc import Hashable, Set
from dataclasses import dataclass


@dataclass(frozen=True)
class Counts:
    right: int = 0
    predicted: int = 0
    gold: int = 0

    @classmethod
    def compare(cls, predicted: Set[Hashable], gold: Set[Hashable]) -> "Counts":
        return cls(len(predicted & gold), len(predicted), len(gold))

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.right + other.right, self.predicted + other.predicted, self.gold + other.gold)

    def scores(self) -> dict[str, float]:
        return {
            "precision": self.right / max(self.predicted, 1),
            "recall": self.right / max(self.gold, 1),
            "f1": 2 * self.right / max(self.predicted + self.gold, 1),
            "support": self.gold,
        }
