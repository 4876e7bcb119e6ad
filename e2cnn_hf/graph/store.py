"""Keeps each finished report's facts in the output folder, so that a run resumes."""

import hashlib
import json
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from ..documents.sources import Source
from ..files import written_whole
from ..reports.extraction import ReportFacts
from ..reports.facts import Evidence, Fact
from ..reports.issuer import Issuer

FOLDER = "finished-reports"
FORMAT_VERSION = 1


def is_viewer(path: Path) -> bool:
    """Whether it is the page of a graph that was written among the reports."""
    return path.name == "index.html" and (path.parent / FOLDER).is_dir()


class ReportStore:
    """A report is found again only if its bytes, the extractor, the issuer and this package are all the same."""

    def __init__(self, output: Path, extractor_version: str, issuer: str | None) -> None:
        self.folder = output / FOLDER
        self._run = json.dumps([FORMAT_VERSION, version("e2cnn-hf"), extractor_version, issuer])

    def key(self, report: Source) -> str:
        content = hashlib.sha256(report.read_bytes()).hexdigest()
        return hashlib.sha256(f"{self._run}{report.suffix}{content}".encode()).hexdigest()[:32]

    def load(self, key: str, document: str) -> ReportFacts | None:
        """Under the name `document`, since a file may have been renamed or copied."""
        try:
            stored = json.loads((self.folder / f"{key}.json").read_bytes())
        except (FileNotFoundError, ValueError):  # A damaged one is simply done again.
            return None
        facts = [
            Fact.of(row, stored["year"], Evidence(document, row["page"], row["sentence_number"], row["sentence"]))
            for row in stored["triples"]
        ]
        return ReportFacts(Issuer(**stored["issuer"]), stored["year"], stored["glossary"], stored["stock_codes"], facts)

    def save(self, key: str, report: ReportFacts) -> None:
        stored = {
            "issuer": asdict(report.issuer),
            "year": report.year,
            "glossary": report.glossary,
            "stock_codes": report.stock_codes,
            "triples": [fact.row() for fact in report.facts],
        }
        self.folder.mkdir(parents=True, exist_ok=True)
        with written_whole(self.folder / f"{key}.json") as path:
            path.write_text(json.dumps(stored, ensure_ascii=False), encoding="utf-8")
