"""Splits off a validation part where the data has none."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable

from ..corpora.cutting import cut_record
from ..corpora.records import Record
from ..text.folding import fold
from ..text.names import name_key
from ..text.triples import IMPLIED_ISSUER

HELD_OUT_SHARE = 0.1
# An issuer with more of the texts than this is too much for training to lose.
LARGEST_SHARE = 0.3
# With fewer texts than this, a tenth of them is too coarse a share, and their sentences are drawn instead.
ENOUGH_DOCUMENTS = 20


def hold_out(records: list[Record], seed: int) -> tuple[list[Record], list[Record]]:
    """A training and a validation part, with no text in both, nor an issuer if one can be spared.

    Training keeps an example of every relation.
    """
    if len(records) < ENOUGH_DOCUMENTS:
        records = [passage for record in records for passage in cut_record(record)]
    for group_of in (_issuer_or_text, _text):
        held = _held_groups(records, group_of, seed)
        train = [record for record in records if group_of(record) not in held]
        seen = set(map(_text, train))  # Issuers share their boilerplate.
        validation = [record for record in records if _text(record) not in seen]
        if any(record["triples"] for record in validation):  # One without a triple could tune nothing.
            return train, validation
    return records, []


def _text(record: Record) -> str:
    return fold(record["text"])


def _issuer_or_text(record: Record) -> str:
    issuer = record.get("issuer") or IMPLIED_ISSUER
    return _text(record) if issuer == IMPLIED_ISSUER else name_key(issuer)


def _held_groups(records: list[Record], group_of: Callable[[Record], str], seed: int) -> set[str]:
    relations: dict[str, Counter[str]] = defaultdict(Counter)
    texts: dict[str, set[str]] = defaultdict(set)
    for record in records:
        relations[group_of(record)].update(triple["predicate"] for triple in record["triples"])
        texts[group_of(record)].add(_text(record))
    left = Counter(relation for counts in relations.values() for relation in counts.elements())
    total = sum(map(len, texts.values()))
    wanted, most = (max(1, int(share * total)) for share in (HELD_OUT_SHARE, LARGEST_SHARE))
    held: set[str] = set()
    count = 0

    def can_spare(group: str) -> bool:
        return count + len(texts[group]) <= most and all(left[r] > n for r, n in relations[group].items())

    groups = random.Random(seed).sample(sorted(relations), len(relations))
    with_triples = [group for group in groups if relations[group] and can_spare(group)]
    for group in dict.fromkeys([*with_triples[:1], *groups]):
        if count < wanted and can_spare(group):
            held.add(group)
            count += len(texts[group])
            left.subtract(relations[group])
    return held
