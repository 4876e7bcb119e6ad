"""The data that the bundled models learn from and are measured on."""

import gzip
import json
import random
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from e2cnn_hf import E2CNNConfig
from e2cnn_hf.corpora.fincorpus import read_fincorpus
from e2cnn_hf.corpora.problems import Problems
from e2cnn_hf.corpora.records import Record, make_record
from e2cnn_hf.corpora.rows import records_from_rows
from e2cnn_hf.files import json_rows, numbered_lines, read_file
from e2cnn_hf.reports.facts import PERSON_TYPE
from e2cnn_hf.text.issuer_words import ISSUER_TYPE
from e2cnn_hf.training.reach import out_of_reach

HELD_OUT_ONE_IN = 10
# Model-written and model-labelled sentences with made-up names, under the guideline of FinReports.
WRITTEN_FOLDER = Path(__file__).with_name("written")

_CONFIG = E2CNNConfig()
_MARKED_TYPES = {"人": PERSON_TYPE, "品": "产品"}
_OBJECT_TYPES = {"开展": "业务", "属于": "行业", "应用于": "行业", "位于": "地域"}
# The range of a masked number, by what follows it.
_NUMBER_RANGES = {"年": (2005, 2024), "月": (1, 12), "日": (1, 28), "万": (100, 9999)}


@dataclass
class Corpus:
    """`drills` are for the heads alone. `news_held_out` and `written_held_out` are never trained on."""

    filings: list[Record]
    relabelled: list[Record]
    news: list[Record]
    written: list[Record]
    drills: list[Record]
    unlabelled: list[Record]
    validation: list[Record]
    news_held_out: list[Record]
    written_held_out: list[Record]
    test: list[Record]
    fincorpus: dict[str, list[Record]]


def read_corpus(finreports: Path, fincorpus: Path) -> Corpus:
    def rows(name: str) -> list[tuple[str, dict[str, Any]]]:
        return list(json_rows(read_file(finreports / f"{name}.jsonl"), name))

    def records(name: str) -> list[Record]:
        return records_from_rows(rows(name), Problems())

    news = records_from_rows(((place, _unmasked(row)) for place, row in rows("news")), Problems())
    written = [record for path in sorted(WRITTEN_FOLDER.glob("*.tsv")) for record in _written(path)]
    with gzip.open(finreports / "unlabelled.jsonl.gz", "rt", encoding="utf-8") as file:
        unlabelled = [make_record(f"unlabelled-{n}", json.loads(line)["text"], []) for n, line in enumerate(file)]
    return Corpus(
        filings=records("train") + records("train_hard"),
        relabelled=records("fincorpus_relabelled"),
        news=[record for record in news if not _is_held_out(record)],
        written=[r for r in records("written") + [r for r in written if not _is_held_out(r)] if _is_learnable(r)],
        drills=[record for path in sorted(WRITTEN_FOLDER.glob("drills/*.tsv")) for record in _written(path)],
        unlabelled=unlabelled,
        validation=records("validation"),
        news_held_out=list(filter(_is_held_out, news)),
        written_held_out=list(filter(_is_held_out, written)),
        test=records("test"),
        fincorpus=read_fincorpus(fincorpus),
    )


def _is_held_out(record: Record) -> bool:
    return crc32(record["text"].encode()) % HELD_OUT_ONE_IN == 0


def _is_learnable(record: Record) -> bool:
    """Where a fact joins two passages, each alone would be taught as stating none."""
    return not out_of_reach([record], _CONFIG, "", "").counts()


def _unmasked(row: dict[str, Any]) -> dict[str, Any]:
    """FinRE has `<N>` for every number. One in a name must be the same in the text and in the label."""
    rng = random.Random(row["id"])
    is_in_name = any("<N>" in triple[role] for triple in row["spo_list"] for role in ("subject", "object"))

    def number(match: re.Match[str]) -> str:
        return "3" if is_in_name else str(rng.randint(*_NUMBER_RANGES.get(match[1], (1, 99))))

    def plain(text: str) -> str:
        return re.sub("(?:<N>)+(?=(.?))", number, text).replace("&amp;", "&")

    triples = [each | {role: plain(each[role]) for role in ("subject", "object")} for each in row["spo_list"]]
    return {"text": plain(row["text"]), "spo_list": triples}


def _written(path: Path) -> list[Record]:
    """A line is a text and its facts, between tabs. A fact is `subject|relation|object`; `人:` and `品:` mark types."""

    def typed(role: str, name: str, usual_type: str) -> dict[str, str]:
        mark, _, rest = name.partition(":")
        name, kind = (rest, _MARKED_TYPES[mark]) if mark in _MARKED_TYPES else (name, usual_type)
        return {role: name, f"{role}_type": kind}

    rows = []
    for number, line in numbered_lines(read_file(path)):
        text, *facts = line.strip().split("\t")
        triples = [
            {"predicate": relation}
            | typed("subject", subject, ISSUER_TYPE)
            | typed("object", object_, _OBJECT_TYPES.get(relation, ISSUER_TYPE))
            for subject, relation, object_ in (fact.split("|") for fact in facts)
        ]
        rows.append((f"{path.name}, line {number}", {"text": text, "spo_list": triples}))
    return records_from_rows(rows, Problems())
