"""Variations of labelled passages, so that the wording and not the names must carry a fact."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

from e2cnn_hf.corpora.records import Record, make_record, placed_facts
from e2cnn_hf.reports.facts import PERSON_TYPE
from e2cnn_hf.text.folding import fold
from e2cnn_hf.text.issuer_words import ISSUER_TYPE, ISSUER_WORDS
from e2cnn_hf.text.passages import split_passages
from e2cnn_hf.text.readings import PASSAGES
from e2cnn_hf.text.triples import Mention, make_triple
from e2cnn_hf.training.augmentation import Clause, join_clauses, stating_clauses
from e2cnn_hf.training.rewording import edited, renamed

# The chance that a name is swapped, in a passage whose names are.
SWAP_RATES = {ISSUER_TYPE: 0.7, PERSON_TYPE: 0.7, "地域": 0.5}
OTHER_SWAP_RATE = 0.2
FOREIGN_NAME_RATE = 0.08
ISSUER_WORD_RATE = 0.1
SYMBOL_RATE = 0.04
NO_FULL_STOP_RATE = 0.1
# In a longer passage, a fact between two names of one clause is often stated in another.
LONGEST_CLAUSE_SOURCE = 60
LIST_LENGTHS = (2, 2, 2, 3, 3, 4, 6, 10, 16, 24, 36)

_SYMBOLS = "● ■ ◆ ➢ ★ √ ▲ 😀 ① ② # - > | <br> 1、 （2） 3. \uf06c".split()
_OTHER_ISSUER_WORDS = "本公司 本集团 本集团 发行人 本行 我公司 我司 集团 我们".split()
_FOREIGN = re.compile("[A-Za-z]{3}|[ぁ-ヿ]")


class Variations:
    def __init__(self, records: Sequence[Record], written: Sequence[Record] = ()) -> None:
        """The names of `written` are also swapped where they are in no fact, or made-up names would mean "no"."""
        names = defaultdict(set)
        for name, kind in _names(records).items():
            names[kind, len(name).bit_length()].add(name)
        self._alike = {key: sorted(alike) for key, alike in names.items()}
        self._foreign = sorted(n for n, kind in _names(records).items() if kind == ISSUER_TYPE and _FOREIGN.search(n))
        self._made_up = {n: k for n, k in _names(written).items() if k in (ISSUER_TYPE, PERSON_TYPE) and len(n) > 2}
        self._written = {record["text"] for record in written}

    def varied(self, record: Record, rng: random.Random, swap_rate: float) -> Record:
        if rng.random() < swap_rate:
            record = self.swapped(record, rng)
        if rng.random() < ISSUER_WORD_RATE:
            word = rng.choice(_OTHER_ISSUER_WORDS)
            places = PASSAGES.issuer_words.find(record["text"], certain=True)
            record = _replaced(record, places, word) if record.get("issuer") else record
        if rng.random() < SYMBOL_RATE:
            start = rng.choice([0, *(entity["start"] for entity in record["entities"])])
            record = _replaced(record, [Mention(start, start, "")], rng.choice(_SYMBOLS))
        if rng.random() < NO_FULL_STOP_RATE and all(e["end"] < len(record["text"]) for e in record["entities"]):
            record = {**record, "text": record["text"].removesuffix("。")}
        return record

    def swapped(self, record: Record, rng: random.Random, everything: bool = False) -> Record:
        """Each name is replaced by one of its type and about its length."""
        own = _names([record])
        if record["text"] in self._written:
            found = {name: kind for name, kind in self._made_up.items() if name in record["text"]}
            own = {n: k for n, k in found.items() if not any(n in longer != n for longer in found)} | own
        swaps = {
            name: rng.choice(self._stand_ins(name, kind, rng))
            for name, kind in own.items()
            if everything or rng.random() < SWAP_RATES.get(kind, OTHER_SWAP_RATE)
        }
        is_distinct = len({*swaps.values(), *own}) == len(swaps) + len(own)
        reworded = renamed(record, swaps) if is_distinct else None
        return {**record, **reworded} if reworded else record

    def _stand_ins(self, name: str, kind: str, rng: random.Random) -> list[str]:
        if kind == ISSUER_TYPE and self._foreign and rng.random() < FOREIGN_NAME_RATE:
            return self._foreign
        return self._alike.get((kind, len(name).bit_length()), [name])


def composed(records: Sequence[Record], variations: Variations, count: int, rng: random.Random) -> list[Record]:
    """Lists, lone clauses and pairs of sentences, made of the records' own clauses."""
    short = [record for record in records if len(record["text"]) <= LONGEST_CLAUSE_SOURCE]
    by_relation = defaultdict(list)
    for clause in (clause for record in short for clause in stating_clauses(record) if "“" not in clause.text):
        by_relation[clause.facts[0][1]].append(clause)
    kinds = list(by_relation.values())

    def draw(kind: list[Clause]) -> Clause:
        return min(rng.choices(kind, k=3), key=lambda clause: len(clause.text))

    def with_new_names(clause: Clause) -> Clause:
        record = variations.swapped(join_clauses("", [clause], ""), rng, everything=True)
        return Clause(record["text"][:-1], placed_facts(record))

    made: list[Record] = []
    while len(made) < count:
        kind, length = rng.choice(kinds), rng.choice(LIST_LENGTHS)
        alike = [draw(kind)] * length if rng.random() < 0.5 else [draw(kind) for _ in range(length)]
        made.append(join_clauses("list", list(map(with_new_names, alike)), rng.choice("；；，")))
        made.append(join_clauses("lone", [draw(kind)], ""))
        for _ in range(6):  # Few clauses begin with a company's name.
            made += _continued(draw(rng.choice(kinds)), draw(rng.choice(kinds)), rng)
    return made


def _continued(first: Clause, second: Clause, rng: random.Random) -> list[Record]:
    """Two sentences, of which the second goes on about the first one's subject without naming it."""
    subject, dropped = first.facts[0][0], second.facts[0][0]
    names = {first.text[: subject.end], second.text[: dropped.end]}
    is_company = subject.type == dropped.type == ISSUER_TYPE and not any(fold(name) in ISSUER_WORDS for name in names)
    if subject.start or dropped.start or not is_company or first.names & second.names:
        return []
    opening = f"{first.text}。{rng.choice(('该公司', '该公司', '其', '', ''))}"
    text, shift = f"{opening}{second.text[dropped.end :]}。", len(opening) - dropped.end
    others = [end for s, _, o in second.facts for end in (s, o) if end != dropped]
    if len(list(split_passages(text))) > 1 or any(end.overlaps(dropped) for end in others):
        return []

    def moved(mention: Mention) -> Mention:
        return subject if mention == dropped else mention.moved(shift)

    facts = first.facts + [(moved(s), relation, moved(o)) for s, relation, o in second.facts]
    return [make_record("continued", text, [make_triple(text, *fact) for fact in facts])]


def with_issuer_named(record: Record) -> Record:
    """As in FinCorpus.CN, where the issuer's short name stands for 公司."""
    return _replaced(record, PASSAGES.issuer_words.find(record["text"], certain=True), record["issuer"])


def _replaced(record: Record, places: list[Mention], piece: str) -> Record:
    """Where that cuts no name."""
    names = [Mention(entity["start"], entity["end"], "") for entity in record["entities"]]
    free = [p for p in places if all(n[:2] == p[:2] or not (n.overlaps(p) or n.end == p.end) for n in names)]
    return {**record, **edited(record, [(place.start, place.end, piece) for place in free])}


def _names(records: Sequence[Record]) -> dict[str, str]:
    entities = (entity for record in records for entity in record["entities"])
    return {entity["text"]: entity["type"] for entity in entities if fold(entity["text"]) not in ISSUER_WORDS}
