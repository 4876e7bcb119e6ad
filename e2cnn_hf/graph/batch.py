"""Reads one process's share of the reports, one at a time. A report that fails does not stop the others."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, pairwise

from ..reports.extraction import Extractor, extract_facts
from ..reports.facts import MODEL
from ..reports.report import Report, read_report
from ..reports.report_facts import ReportFacts
from .given_files import File, digest_of, failure_of
from .progress import Progress, showing_progress
from .store.database import Store
from .store.saved_reports import Stamp, finished_stamps, keep_finished, load_finished, load_report, stamps
from .versions import EXTRACTION, READING

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    """`earlier` loads what is stored of the same file, if the model's part of that still holds."""

    file: File
    stamp: Stamp
    earlier: Callable[[], ReportFacts] | None


@dataclass
class Batch:
    """With `is_afresh`, nothing stays of an earlier run that this one would not have made."""

    store: Store
    extractor: Extractor | None
    issuer: str | None
    is_afresh: bool = False
    shows_progress: bool = True

    def read(self, share: Sequence[File]) -> list[str | None]:
        """For each file, why it could not be read, if so. The others are kept as finished, unless they are stored."""
        jobs = list(self._jobs(share))
        if len(jobs) < len(share):
            logger.info("Finished earlier: %d of %d reports.", len(share) - len(jobs), len(share))
        if self.extractor and any(job.earlier is None for job in jobs):
            self.extractor.start_loading()
        with showing_progress(len(jobs), self.shows_progress) as progress, ThreadPoolExecutor(1) as reader:
            readings = (reader.submit(read_report, job.file.source, job.stamp.given_issuer) for job in jobs)
            # The next file is read while the model, or the tables' engine, works on this one.
            ahead = (reading for reading, _ in pairwise(chain(readings, [Future[Report]()])))
            failures = {job.file: self._do(job, reading, progress) for job, reading in zip(jobs, ahead, strict=True)}
        return [failures.get(file) for file in share]

    def _jobs(self, files: Sequence[File]) -> Iterator[Job]:
        stored = [(stamp, partial(load_report, self.store, number)) for number, stamp in stamps(self.store).items()]
        stored += [(stamp, partial(load_finished, self.store, stamp)) for stamp in finished_stamps(self.store)]
        # By its content, or else as a changed file by its path, or as a migrated report by its name.
        known = {stamp.document: (stamp, load) for stamp, load in stored if stamp.content is None}
        known |= {key: (stamp, load) for stamp, load in stored for key in (*stamp.origins[:1], stamp.content or "")}
        model = digest_of(f"{EXTRACTION}{self.extractor.version}".encode()) if self.extractor and files else None
        for file in files:
            wanted = Stamp(
                file.document, file.content, " ".join(file.origins), READING, model, self.issuer, bool(model)
            )
            keys = (file.content, *file.origins, file.document)
            earlier, load = next((known[key] for key in keys if key in known), (Stamp(""), None))
            if not self.is_afresh:
                wanted = replace(wanted, model=model or earlier.model, given_issuer=self.issuer or earlier.given_issuer)
            as_now = replace(earlier, document=wanted.document, origin=wanted.origin)
            if as_now not in (wanted, replace(wanted, is_prose_read=True)):
                is_reused = earlier.model == wanted.model and (model or not self.is_afresh)
                yield Job(file, wanted, load if is_reused else None)

    def _do(self, job: Job, reading: Future[Report], progress: Progress) -> str | None:
        source = job.file.source
        try:
            report = reading.result()
        except (OSError, ValueError) as error:
            progress.skip()
            return failure_of(source, error)
        if report.issuer.name is None:
            logger.warning("%s does not say whose report it is. Name the company with --issuer.", source)
        earlier = job.earlier() if job.earlier else None
        found = extract_facts(self.extractor, report, job.stamp.document, progress.advance, earlier)
        keep_finished(self.store, job.stamp, found)
        in_prose = sum(fact.source == MODEL for fact in found.facts)
        prose = f", {in_prose:,} in {len(report.sentences):,} sentences" if self.extractor else ""
        progress.finish(f"{source.name}: {len(found.facts) - in_prose:,} facts in tables{prose}")
        return None
