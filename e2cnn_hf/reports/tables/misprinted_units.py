"""A report may head one table 元 and another 万元 over the same figures. Then one of the two is far out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from ...text.names import name_key
from ..facts import Fact

_TEN_THOUSAND = 10_000


def in_conflict(tables: Sequence[Sequence[Fact]]) -> set[int]:
    """The places of the tables that give another's sum, between the same parties, in a different unit."""

    def sums(facts: Sequence[Fact], factor: int) -> set[tuple[str, str, int]]:
        return {
            (name_key(fact.subject.name), name_key(fact.object.name), round(amount * factor))
            for fact in facts
            if (amount := fact.attributes.amount)
        }

    plain, scaled = ([sums(facts, factor) for facts in tables] for factor in (1, _TEN_THOUSAND))
    pairs = permutations([place for place, each in enumerate(plain) if each], 2)
    return {place for small, large in pairs if scaled[small] & plain[large] for place in (small, large)}


def without_amount(fact: Fact) -> Fact:
    return replace(fact, attributes=replace(fact.attributes, amount=None))
