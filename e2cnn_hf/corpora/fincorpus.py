"""FinCorpus.CN, from the files that the paper's authors published."""

import hashlib
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from ..files import decode, json_lines
from ..text.triples import Mention, make_triple
from .placing import Label, place_triples
from .records import Record, make_record

logger = logging.getLogger(__name__)

BASE_URL = "https://raw.githubusercontent.com/CGCL-codes"
COMMITS = {
    "E-2CNN": "02ad874d2e4b08f773711248ba9922ab05d95089",
    "E2CNN": "3b8f2e1290a2901ecc7ac56f68e73df90321a938",
}
# The largest file has 4 MB.
MAX_FILE_BYTES = 32 * 2**20


@dataclass(frozen=True)
class PinnedFile:
    repository: str
    path: str
    sha256: str


FILES = {
    "train": PinnedFile(
        "E2CNN",
        "relation_data/FCAR/train.json",
        "6999aa70e77ba9ff545de2b417aa1977620bee1130200f5043e77db6742d00f0",
    ),
    "validation": PinnedFile(
        "E-2CNN",
        "entity_data/FinCorpus.CN/dev.json",
        "8aff391eaf4d6d40856d6de22a60475d60854e533317cfd422d29f74a0991555",
    ),
    "test": PinnedFile(
        "E-2CNN",
        "relation_data/FinCorpus.CN/test.json",
        "501b53c964ccfa8455a12c9b94d54cf0ae91e0e4d3a448f5f925440a49368c52",
    ),
    "test_original": PinnedFile(
        "E-2CNN",
        "entity_data/FinCorpus.CN/test.json",
        "cb2ebb12ff6c6dd0bddc579411d33156a1cd813e215fd058d566fb5684e80f3e",
    ),
}


def read_fincorpus(source: Path | None = None) -> dict[str, list[Record]]:
    """The four splits, from a folder that holds clones of both repositories, or else downloaded."""
    splits: dict[str, list[Record]] = {}
    for split, file in FILES.items():
        content = _download(file) if source is None else _read(source, file)
        splits[split] = []
        for number, row in json_lines(decode(content, file.path), file.path):
            try:
                splits[split].append(_record(f"{split}-{len(splits[split])}", row))
            except (LookupError, TypeError, ValueError) as error:
                raise ValueError(f"{file.path}, line {number}: not in the authors' format ({error!r}).") from None
    return splits


def _download(file: PinnedFile) -> bytes:
    url = f"{BASE_URL}/{file.repository}/{COMMITS[file.repository]}/{file.path}"
    try:
        with urlopen(url, timeout=60) as response:
            content = response.read(MAX_FILE_BYTES)
    except OSError as error:
        raise OSError(
            f"Could not download {url} ({error}). Clone CGCL-codes/E2CNN and CGCL-codes/E-2CNN into one "
            "folder, and pass it as --source."
        ) from error
    if hashlib.sha256(content).hexdigest() != file.sha256:
        raise ValueError(f"{url} does not have the pinned SHA-256 {file.sha256}. Try again, or use --source.")
    return content


def _read(source: Path, file: PinnedFile) -> bytes:
    path = source / file.repository / file.path
    if not path.is_file():
        raise FileNotFoundError(f"{path} is missing. --source is a folder with clones of both E2CNN and E-2CNN.")
    content = path.read_bytes()
    if hashlib.sha256(content).hexdigest() != file.sha256:
        logger.warning("%s is not byte for byte the pinned file; compare the counts with the docs.", path)
    return content


def _record(record_id: str, row: dict[str, Any]) -> Record:
    if "spo_list" in row:
        # `predict_entity` is of no use: in train it is each name's last occurrence, and in test a model's output.
        labels = [Label(*(item[key] for key in Label._fields)) for item in row["spo_list"]]
        return make_record(record_id, row["text"], place_triples(row["text"], labels))
    text = "".join(row["sentences"][0])
    mentions = {(first, last): Mention(first, last + 1, label) for first, last, label in row["ner"][0]}
    triples = [
        make_triple(text, mentions[subject_first, subject_last], relation, mentions[object_first, object_last])
        for subject_first, subject_last, object_first, object_last, relation in row["relations"][0]
    ]
    return make_record(record_id, text, triples, mentions.values())
