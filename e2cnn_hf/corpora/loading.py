"""Opens the labelled data that a user names."""

import re
from pathlib import Path
from typing import Any

from datasets import DatasetDict, load_dataset, load_from_disk

from ..files import json_rows, read_file
from .brat import read_brat
from .doccano import is_doccano, merge_users
from .problems import Problems
from .records import Record
from .rows import records_from_rows

_HUB_NAME = re.compile(r"\w[\w.-]*/[\w.-]+")
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_SPLIT_NAME = re.compile(r"(?<![a-z])(?:train|validation|valid|val|dev|test)(?![a-z])")
_USUAL_NAMES = {
    "train": ("train", "training"),
    "validation": ("validation", "valid", "val", "dev"),
    "test": ("test", "testing"),
}

Splits = dict[str, list[Record]]


def load_splits(data: str) -> Splits:
    """The splits of a file, a folder or a Hub data set. Labels that do not fit their text are logged."""
    problems = Problems()
    path = Path(data)
    if path.is_file():
        splits = {path.stem: _read_labelled_file(path, problems)}
    elif path.is_dir():
        splits = _read_folder(path, problems)
    elif is_hub_name(data):
        splits = _from_datasets(load_dataset(data), data, problems)
    else:
        raise FileNotFoundError(f"{data} is not a file, a folder or a Hub data set (OWNER/NAME).")
    problems.log()
    return splits


def is_hub_name(data: str) -> bool:
    return bool(_HUB_NAME.fullmatch(data)) and not (Path(data).exists() or data.endswith(_JSON_SUFFIXES))


def find_split(splits: Splits, role: str) -> str | None:
    """The split that plays `role`, under any usual name: `dev`, `dev_data` and `duie_dev` are `validation`."""
    words = _USUAL_NAMES[role]
    exact = [name for word in words for name in splits if name.lower() == word]
    loose = [name for name in splits if set(words) & set(re.split(r"[^a-z]+", name.lower()))]
    if not exact and len(loose) > 1:
        raise ValueError(f"Any of {', '.join(loose)} could be the {role} split. Name one of them {role}.")
    return next(iter(exact + loose), None)


def choose_split(splits: Splits, name: str | None, default: str) -> str:
    """`name`, or else the only split, or else the one that plays the role `default`."""
    name = name or (next(iter(splits)) if len(splits) == 1 else find_split(splits, default) or default)
    if name not in splits:
        raise ValueError(f"The data has no split {name!r}; it has {', '.join(splits)}.")
    if not splits[name]:
        raise ValueError(f"The split {name!r} is empty.")
    return name


def _read_labelled_file(path: Path, problems: Problems) -> list[Record]:
    if path.suffix.lower() == ".ann":
        return read_brat([path], problems)
    if path.suffix.lower() == ".zip":
        raise ValueError(f"{path} is an archive. Unpack it, and give the file or folder that it holds.")
    # Not `load_dataset`, which would turn names such as 2020-01-01 into timestamps, and reads UTF-8 only.
    return records_from_rows(json_rows(read_file(path), str(path)), problems)


def _read_folder(folder: Path, problems: Problems) -> Splits:
    if any((folder / name).is_file() for name in ("dataset_dict.json", "state.json")):
        saved = load_from_disk(folder)
        return _from_datasets(saved if isinstance(saved, DatasetDict) else {"train": saved}, str(folder), problems)
    # A hidden file is an editor's or an archiver's, such as ._1.ann.
    files = sorted(p for p in folder.rglob("*") if not any(n.startswith(".") for n in p.relative_to(folder).parts))
    if annotation_files := [path for path in files if path.suffix.lower() == ".ann"]:
        return _read_brat_folder(folder, annotation_files, problems)
    json_files = [path for path in files if path.parent == folder and path.suffix.lower() in _JSON_SUFFIXES]
    if rows := _rows_of_doccano_users(json_files):
        return {"train": merge_users(rows, problems)}
    if any(path.suffix == ".parquet" for path in files) or any(_SPLIT_NAME.search(p.stem.lower()) for p in json_files):
        # Beside the splits, other .json files are schemas and the like.
        json_files = [p for p in json_files if p.suffix.lower() != ".json" or _SPLIT_NAME.search(p.stem.lower())]
    if len({path.stem for path in json_files}) < len(json_files):
        raise ValueError(f"{folder} has two files for one split: {', '.join(path.name for path in json_files)}.")
    if json_files:
        return {path.stem: _read_labelled_file(path, problems) for path in json_files}
    return _from_datasets(load_dataset(str(folder)), str(folder), problems)


def _rows_of_doccano_users(json_files: list[Path]) -> list[tuple[str, dict[str, Any]]]:
    """doccano names a file after each user, who may be called test. Empty if the files are splits, or not its own."""
    paths = [path for path in json_files if path.suffix.lower() == ".jsonl"]
    roles = [_SPLIT_NAME.findall(path.stem.lower()) for path in paths]
    if all(roles) or any("train" in path.stem.lower() for path in json_files):
        return []
    rows = [row for path in paths for row in json_rows(read_file(path), str(path))]
    return rows if all(is_doccano(row) for _, row in rows) else []


def _read_brat_folder(folder: Path, annotation_files: list[Path], problems: Problems) -> Splits:
    """Subfolders with a split's name are splits. Any others only sort the documents."""
    names = {name for usual in _USUAL_NAMES.values() for name in usual}
    groups: dict[str, list[Path]] = {}
    for path in annotation_files:
        top = path.relative_to(folder).parts[0].lower()
        groups.setdefault(top if top in names else "train", []).append(path)
    for text_file in sorted({text for path in {p.parent for p in annotation_files} for text in path.glob("*.txt")}):
        if not text_file.name.startswith(".") and not text_file.with_suffix(".ann").exists():
            problems.add("Texts without an .ann file (left out)", str(text_file))
    return {split: read_brat(paths, problems) for split, paths in groups.items()}


def _from_datasets(splits: Any, name: str, problems: Problems) -> Splits:
    return {
        str(split): records_from_rows(((f"{name}, {split}, row {n}", row) for n, row in enumerate(rows)), problems)
        for split, rows in splits.items()
    }
