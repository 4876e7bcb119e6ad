"""Reads one process's share of the reports, one at a time. A report that fails does not stop the others."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from ..documents.sources import Source
from ..reports.extraction import Extractor, ReportFacts, extract_facts
from ..reports.report import read_report
from .progress import Progress, showing_progress
from .store import ReportStore

logger = logging.getLogger(__name__)


@dataclass
class Batch:
    extractor: Extractor
    store: ReportStore
    issuer: str | None
    shows_progress: bool

    def read(self, share: Sequence[tuple[str, Source]]) -> list[ReportFacts | str]:
        """For each named report, its facts, or why it has none."""
        results: dict[str, ReportFacts | str] = {}
        keys = {}
        for name, source in share:
            try:
                keys[name] = self.store.key(source)
            except (OSError, ValueError) as error:
                results[name] = _failure(source, error)
        results |= {name: facts for name, key in keys.items() if (facts := self.store.load(key, name))}
        waiting = [(name, source) for name, source in share if name not in results]
        if len(waiting) < len(keys):
            logger.info("Finished earlier: %d of %d reports.", len(keys) - len(waiting), len(share))

        with showing_progress(len(waiting), self.shows_progress) as progress:
            for name, source in waiting:
                results[name] = self._read_one(name, source, keys[name], progress)
        return [results[name] for name, _ in share]

    def _read_one(self, name: str, source: Source, key: str, progress: Progress) -> ReportFacts | str:
        try:
            report = read_report(source, self.issuer)
        except (OSError, ValueError) as error:
            progress.skip()
            return _failure(source, error)
        if report.issuer.name is None:
            logger.warning("%s does not say whose report it is. Name the company with --issuer.", source)
        found = extract_facts(self.extractor, report, name, progress.advance)
        self.store.save(key, found)
        progress.finish(f"{source.name}: {len(found.facts):,} triples in {len(report.sentences):,} sentences")
        return found


def _failure(source: Source, error: Exception) -> str:
    message = f"{source}: {error.strerror}." if isinstance(error, OSError) else str(error)
    logger.error("%s", message)
    return message
