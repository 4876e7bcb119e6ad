"""Splits off a validation part where the data has none."""

import random
from collections import Counter, defaultdict

from ..corpora.cutting import cut_record
from ..corpora.records import Record
from ..text.folding import fold

HELD_OUT_SHARE = 0.1
# With fewer texts than this, a tenth of them is too coarse a share, and their sentences are drawn instead.
ENOUGH_DOCUMENTS = 20


def hold_out(records: list[Record], seed: int) -> tuple[list[Record], list[Record]]:
    """A training and a validation part, with no text in both. Training keeps an example of every relation."""
    if len(records) < ENOUGH_DOCUMENTS:
        records = [passage for record in records for passage in cut_record(record)]
    relations: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        relations[fold(record["text"])].update(triple["predicate"] for triple in record["triples"])
    left = Counter(relation for counts in relations.values() for relation in counts.elements())

    texts = random.Random(seed).sample(sorted(relations), len(relations))
    spare = (text for text in texts if relations[text] and all(left[r] > n for r, n in relations[text].items()))
    if (first := next(spare, None)) is None:  # A validation part without a triple could tune nothing.
        return records, []
    held: set[str] = set()
    for text in dict.fromkeys([first, *texts]):
        if len(held) < max(1, int(HELD_OUT_SHARE * len(texts))) and all(
            left[r] > n for r, n in relations[text].items()
        ):
            held.add(text)
            left.subtract(relations[text])
    return [r for r in records if fold(r["text"]) not in held], [r for r in records if fold(r["text"]) in held]
