"""Cases that a corpus of one-company, one-fact-at-least sentences lacks, made from its own clauses."""

import random
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..corpora.cutting import cut_record
from ..corpora.records import Record, entity_mentions, make_record, placed_facts
from ..text.triples import Mention, make_triple
from .rewording import with_issuer_word

PARALLEL_SHARE = 0.3
ISSUER_WORD_SHARE = 0.25
LONE_SHARE = 0.08
COMMON_KIND = 80
MAX_CLAUSE_LENGTH = 36
MIN_FACTLESS_LENGTH = 8

_CLAUSE = re.compile(r"[^，；。！？]+")


class Clause(NamedTuple):
    text: str
    facts: list[tuple[Mention, str, Mention]]

    @property
    def names(self) -> set[str]:
        return {self.text[m.start : m.end] for subject, _, object_ in self.facts for m in (subject, object_)}


def augment(records: Sequence[Record], seed: int) -> list[Record]:
    """New records: parallel clauses, lone clauses with and without a fact, and sentences that say 公司."""
    rng = random.Random(seed)
    sentences = [passage for record in records for passage in cut_record(record)]
    clauses = _clause_records(sentences, rng)
    chosen = (record for record in [*sentences, *clauses] if rng.random() < ISSUER_WORD_SHARE)
    return clauses + [reworded for record in chosen if (reworded := with_issuer_word(record, rng))]


def _clause_records(records: Sequence[Record], rng: random.Random) -> list[Record]:
    draw = _ClauseDraw([clause for record in records for clause in stating_clauses(record)], rng)
    if not draw.kinds:
        return []

    made = []
    for number in range(int(PARALLEL_SHARE * len(records))):
        count = rng.choice((2, 2, 2, 2, 3))
        # Clauses with the same relation are the ones most easily crossed.
        clauses = draw.alike(count) if rng.random() < 0.7 else [draw.alike(1)[0] for _ in range(count)]
        if sum(len(clause.names) for clause in clauses) == len(set().union(*(clause.names for clause in clauses))):
            made.append(join_clauses(f"parallel-{number}", clauses, rng.choice("，，，；")))

    factless = [text for record in records for text in _factless_clauses(record, rng)]
    lone_count = int(LONE_SHARE * len(records))
    for number, text in enumerate(rng.sample(factless, min(len(factless), lone_count))):
        made.append(make_record(f"factless-{number}", f"{text}。", []))
    # Without these the model would learn that a short sentence states nothing.
    return made + [join_clauses(f"lone-{number}", draw.alike(1), "") for number in range(lone_count)]


class _ClauseDraw:
    """Draws clauses so that rarer relations come up as often as common ones, and short clauses most."""

    def __init__(self, clauses: list[Clause], rng: random.Random) -> None:
        by_kind = defaultdict(list)
        for clause in clauses:
            _, relation, object_ = clause.facts[0]
            by_kind[relation, object_.type].append(clause)
        self.kinds = list(by_kind.values())
        self.rng = rng

    def alike(self, count: int) -> list[Clause]:
        [kind] = self.rng.choices(self.kinds, weights=[min(len(kind), COMMON_KIND) for kind in self.kinds])
        return [min(self.rng.choices(kind, k=2), key=lambda clause: len(clause.text)) for _ in range(count)]


def stating_clauses(record: Record) -> Iterator[Clause]:
    """Runs of one or two clauses that start at a subject's clause and end at an object's."""
    facts = sorted(placed_facts(record))
    clauses = [match.span() for match in _CLAUSE.finditer(record["text"])]
    for index, (start, _) in enumerate(clauses):
        for _, end in clauses[index : index + 2]:
            first, last = (bisect_left(facts, offset, key=lambda fact: fact[0].start) for offset in (start, end))
            inside = [(s, r, o) for s, r, o in facts[first:last] if start <= o.start and max(s.end, o.end) <= end]
            if any(subject.is_implied or object_.is_implied for subject, _, object_ in inside):
                break  # Beside another clause, it would seem to be about that one's subject.
            if inside and end - start <= MAX_CLAUSE_LENGTH:
                if any(subject.start < clauses[index][1] for subject, _, _ in inside):
                    yield Clause(
                        record["text"][start:end], [(s.moved(-start), r, o.moved(-start)) for s, r, o in inside]
                    )
                break


def _factless_clauses(record: Record, rng: random.Random) -> Iterator[str]:
    """Clauses that name no entity, unless it is only ever a subject."""
    record = (rng.random() < 0.5 and with_issuer_word(record, rng)) or record
    subjects = {triple["subject"] for triple in record["triples"]}
    others = {record["text"][m.start : m.end] for m in entity_mentions(record)} - subjects
    others |= {triple["object"] for triple in record["triples"]}
    for clause in _CLAUSE.findall(record["text"]):
        if MIN_FACTLESS_LENGTH <= len(clause) <= MAX_CLAUSE_LENGTH and not any(name in clause for name in others):
            yield clause


def join_clauses(record_id: str, clauses: list[Clause], separator: str) -> Record:
    text = separator.join(clause.text for clause in clauses) + "。"
    triples = []
    start = 0
    for clause in clauses:
        triples += [make_triple(text, s.moved(start), r, o.moved(start)) for s, r, o in clause.facts]
        start += len(clause.text) + len(separator)
    return make_record(record_id, text, triples)
