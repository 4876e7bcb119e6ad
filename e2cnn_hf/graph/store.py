"""Keeps each finished report's facts in the output folder, so that a run resumes."""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..documents.sources import Source
from ..files import written_whole
from ..pretrained.fingerprint import weights_hash
from .facts import ReportFacts

FOLDER = "finished-reports"
FORMAT_VERSION = 1
# These say where a model came from, and change no result.
_NOT_SETTINGS = ("_name_or_path", "auto_map", "custom_pipelines", "transformers_version")


def is_viewer(path: Path) -> bool:
    """Whether it is the page of a graph that was written among the reports."""
    return path.name == "index.html" and (path.parent / FOLDER).is_dir()


class ReportStore:
    """A report is found again only if its bytes, the model, the options and this package are all the same."""

    def __init__(self, output: Path, extract: Any, issuer: str | None, screened: bool) -> None:
        self.folder = output / FOLDER
        config = {name: value for name, value in extract.model.config.to_dict().items() if name not in _NOT_SETTINGS}
        options = [extract.settings, issuer, screened]
        run = [FORMAT_VERSION, version("e2cnn-hf"), weights_hash(extract.model), config, options]
        self._run = json.dumps(run, sort_keys=True, default=str)

    def key(self, report: Source) -> str:
        content = hashlib.sha256(report.read_bytes()).hexdigest()
        return hashlib.sha256(f"{self._run}{report.suffix}{content}".encode()).hexdigest()[:32]

    def load(self, key: str) -> ReportFacts | None:
        try:
            return json.loads((self.folder / f"{key}.json").read_bytes())
        except (FileNotFoundError, ValueError):  # A damaged one is simply done again.
            return None

    def save(self, key: str, facts: ReportFacts) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with written_whole(self.folder / f"{key}.json") as path:
            path.write_text(json.dumps(facts, ensure_ascii=False), encoding="utf-8")
