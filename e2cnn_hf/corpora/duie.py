"""Cleans a download of DuIE."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..files import json_rows, read_file
from ..text.folding import fold
from ..text.names import name_key
from ..text.triples import mentions_of
from .checks import errors_at
from .duie_forms import EMPTY_NAME, QUALIFIERS, duie_labels
from .duie_schema import PAPER_RELATIONS
from .placing import Label, place_triples
from .problems import Problems
from .records import Record, make_record

OTHER_RELATION = "Triples of a relation that the paper does not use"
SELF_RELATION = "Triples whose subject is their object"
NOT_IN_TEXT = "Triples with a name that is not in their text"
REPEATED_TRIPLE = "Triples that their sentence already has"
REPEATED_SENTENCE = "Repeated sentences (their triples are merged)"
SHARED_SENTENCE = "Train sentences that the validation file also has"
NO_TRIPLE = "Sentences left without a triple"
RULES = (
    QUALIFIERS,
    EMPTY_NAME,
    REPEATED_SENTENCE,
    SHARED_SENTENCE,
    OTHER_RELATION,
    SELF_RELATION,
    REPEATED_TRIPLE,
    NOT_IN_TEXT,
    NO_TRIPLE,
)

Sentences = dict[str, tuple[str, list[Label]]]


def clean_duie(
    train: Path, validation: Path, all_relations: bool = False
) -> tuple[dict[str, list[Record]], dict[str, Counter[str]]]:
    """The two splits, and for each how much every one of `RULES` dropped."""
    files = {"train": train, "validation": validation}
    dropped = {split: Counter(dict.fromkeys(RULES, 0)) for split in files}
    sentences = {split: _read_sentences(path, dropped[split]) for split, path in files.items()}
    for key in sentences["train"].keys() & sentences["validation"].keys():
        del sentences["train"][key]
        dropped["train"][SHARED_SENTENCE] += 1

    splits: dict[str, list[Record]] = {split: [] for split in files}
    for split, records in splits.items():
        for text, labels in sentences[split].values():
            triples = place_triples(text, _usable(labels, all_relations, dropped[split]))
            placed = [triple for triple in triples if mentions_of(triple)]
            dropped[split][NOT_IN_TEXT] += len(triples) - len(placed)
            dropped[split][NO_TRIPLE] += not placed
            if placed:
                records.append(make_record(f"{split}-{len(records)}", text, placed))
        if not records:
            causes = "; ".join(f"{rule.lower()}: {count}" for rule, count in (+dropped[split]).items())
            raise ValueError(f"No sentence of {files[split]} is left after cleaning ({causes or 'it is empty'}).")
    return splits, dropped


def _read_sentences(path: Path, dropped: Counter[str]) -> Sentences:
    """By their text as the model reads it, so that two spellings of a sentence are one."""
    sentences: Sentences = {}
    problems = Problems()
    for place, row in json_rows(read_file(path), str(path)):
        with errors_at(place):
            labels = duie_labels(row, place, problems)
        key = fold(row["text"])
        dropped[REPEATED_SENTENCE] += key in sentences
        sentences.setdefault(key, (row["text"], []))[1].extend(labels)
    dropped.update(problems.counts())
    return sentences


def _usable(labels: Iterable[Label], all_relations: bool, dropped: Counter[str]) -> list[Label]:
    kept: dict[tuple[str, str, str], Label] = {}
    for label in labels:
        subject, object_ = name_key(label.subject), name_key(label.object)
        if not all_relations and label.predicate not in PAPER_RELATIONS:
            dropped[OTHER_RELATION] += 1
        elif subject == object_:
            dropped[SELF_RELATION] += 1
        elif kept.setdefault((subject, label.predicate, object_), label) is not label:
            dropped[REPEATED_TRIPLE] += 1
    return list(kept.values())
