"""Writes a corpus as a folder that `load_dataset` opens and the Hub shows: Parquet and a card."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from datasets import Dataset, Features, Value
from huggingface_hub import DatasetCard

from ..markdown import table
from ..text.triples import mentions_of
from .records import RECORD_FEATURES, Record

FORMAT_VERSION = 2
_SIGNATURE = "Written by e2cnn-hf"

Splits = Mapping[str, Sequence[Record]]


def check_output(folder: Path) -> None:
    """Only an earlier output is ever written over."""
    card = folder / "README.md"
    if folder.is_file() or (
        folder.is_dir() and any(folder.iterdir()) and not (card.is_file() and _SIGNATURE.encode() in card.read_bytes())
    ):
        raise FileExistsError(f"{folder} already holds other files. Choose a new or an empty folder.")


def write_folder(splits: Splits, card_template: str, folder: Path) -> None:
    """`card_template` is a data set card, with `{{ statistics }}` where the tables belong."""
    check_output(folder)
    (folder / "data").mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256()
    paths = {split: f"data/{split}.parquet" for split in splits}
    has_issuers = any(record.get("issuer") for records in splits.values() for record in records)
    features = Features({**RECORD_FEATURES, "issuer": Value("string")}) if has_issuers else RECORD_FEATURES
    for split, path in paths.items():
        rows = [{key: record.get(key) for key in features} for record in splits[split]]
        Dataset.from_list(rows, features).to_parquet(folder / path)
        digest.update((folder / path).read_bytes())
    card = DatasetCard(card_template.replace("{{ statistics }}", statistics(splits)))
    card.data["configs"] = [
        {
            "config_name": "default",
            # `datasets` keys its cache on the card, so without the hash it would serve old rows for new data.
            "description": f"{_SIGNATURE} in format {FORMAT_VERSION}. Data {digest.hexdigest()[:16]}.",
            "data_files": [{"split": split, "path": path} for split, path in paths.items()],
        }
    ]
    card.save(folder / "README.md")


def count_unplaced(records: Iterable[Record]) -> int:
    return sum(mentions_of(triple) is None for record in records for triple in record["triples"])


def statistics(splits: Splits) -> str:
    """Markdown tables of sizes, relations and entity types, with a column for each split."""
    sizes = [
        {
            "Sentences": len(records),
            "Characters": sum(len(record["text"]) for record in records),
            "Entities": sum(len(record["entities"]) for record in records),
            "Triples": sum(len(record["triples"]) for record in records),
            "Triples without offsets": count_unplaced(records),
        }
        for records in splits.values()
    ]
    relations = [
        Counter(t["predicate"] for record in records for t in record["triples"]) for records in splits.values()
    ]
    types = [Counter(e["type"] for record in records for e in record["entities"]) for records in splits.values()]
    tables: dict[str, Sequence[Mapping[str, int]]] = {"Size": sizes, "Relation": relations, "Entity type": types}
    return "\n\n".join(count_table(title, list(splits), columns) for title, columns in tables.items())


def count_table(title: str, splits: list[str], columns: Sequence[Mapping[str, int]]) -> str:
    labels = dict.fromkeys(label for column in columns for label in column)
    return table([title, *splits], [[label, *(f"{column.get(label, 0):,}" for column in columns)] for label in labels])
