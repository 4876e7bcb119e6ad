"""Mix FinCorpus.CN with sentences of real reports: python mix_with_reports.py CORPUS LABELLED FACTLESS OUTPUT.jsonl

LABELLED holds report sentences with their triples, or with none. FACTLESS holds many more that state no fact.
"""

import json
import random
import sys
from pathlib import Path

from e2cnn_hf.corpora.loading import load_splits
from e2cnn_hf.corpora.placing import Label, place_triples
from e2cnn_hf.corpora.records import Record, make_record
from e2cnn_hf.text.folding import fold
from e2cnn_hf.training.augmentation import clause_records
from e2cnn_hf.training.rewording import NameSwapper, with_issuer_word

ISSUER_WORD_SHARE, SWAPPED_SHARE = 0.25, 0.05
CLAUSES, FACTLESS = 1200, 1300


def placed_anew(record: Record) -> Record:
    """Validation's published offsets are each name's first occurrence, which need not be the one in the fact."""
    labels = [
        Label(t["subject"], t["subject_type"], t["predicate"], t["object"], t["object_type"]) for t in record["triples"]
    ]
    return make_record(record["id"], record["text"], place_triples(record["text"], labels))


corpus = load_splits(sys.argv[1])
[labelled], [factless] = (load_splits(name).values() for name in sys.argv[2:4])
rng, swap = random.Random(1), NameSwapper(corpus["train"] + labelled)

# Every fourth validation sentence is kept back to choose on, and so is any that a test split shares.
in_tests = {fold(record["text"]) for split in ("test", "test_original") for record in corpus[split]}
more = [placed_anew(r) for n, r in enumerate(corpus["validation"]) if n % 4 and fold(r["text"]) not in in_tests]

mixed = []
for record in corpus["train"] + more + rng.sample(clause_records(corpus["train"], rng), CLAUSES):
    if (draw := rng.random()) < ISSUER_WORD_SHARE + SWAPPED_SHARE:
        record = (with_issuer_word if draw < ISSUER_WORD_SHARE else swap)(record, rng) or record
    mixed.append(record)
mixed += labelled + [swapped for record in labelled if record["triples"] and (swapped := swap(record, rng))]
mixed += rng.sample(factless, min(FACTLESS, len(factless)))

with Path(sys.argv[4]).open("x", encoding="utf-8") as file:
    file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in mixed)
