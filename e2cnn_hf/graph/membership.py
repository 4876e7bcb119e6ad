"""Which reports a graph holds: new ones join it, changed ones replace their earlier selves, and some are taken out."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from ..documents.sources import Source
from ..reports.report_facts import ReportFacts
from .corrections_file import CORRECTIONS_FILE
from .given_files import File, digest_of, origin_of
from .store.database import Store
from .store.migration import WITHOUT_A_NAME
from .store.saved_reports import (
    Stamp,
    add_report,
    finished_stamps,
    forget_family,
    load_finished,
    remove_report,
    report_without_facts,
    stamps,
)

logger = logging.getLogger(__name__)


def stored_as(store: Store, given: str) -> str:
    """The name in the graph of a document that the user calls by that name, by its path or by its file's name."""
    stored = [*stamps(store).values(), *finished_stamps(store)]
    names, source = [stamp.document for stamp in stored], Source(Path(given))
    content = digest_of(source.read_bytes()) if source.path.is_file() and given not in names else ""
    meanings = (
        [name for name in names if name == given],
        [stamp.document for stamp in stored if origin_of(source) in stamp.origins or stamp.content == content],
        [name for name in names if name.endswith(f"/{given}")],
    )
    fitting = sorted(set(next(filter(None, meanings), [])))
    if len(fitting) == 1:
        return fitting[0]
    close = fitting or [name for name in names if given in name][:5] or get_close_matches(source.name, names, 5, 0.4)
    raise ValueError(f"The graph has no document {given}.{' Did you mean ' + ', '.join(close) + '?' if close else ''}")


class Membership:
    """Changes the store within a transaction. `has_changed` says whether it must be linked anew."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.stamps = stamps(store)
        self.has_changed = False

    def _remove(self, numbers: Iterable[int]) -> None:
        for number in list(numbers):
            remove_report(self.store, number)
            del self.stamps[number]
            self.has_changed = True

    def remove(self, documents: Sequence[str]) -> None:
        self._remove(number for number, stamp in self.stamps.items() if stamp.document in documents)

    def keep_only(self, files: Sequence[File]) -> None:
        """A file that could not be read this time keeps its earlier self."""
        contents, held = {file.content for file in files}, {stamp.content for stamp in self.stamps.values()}
        unread = {origin for file in files if file.content not in held for origin in file.origins}
        self._remove(n for n, x in self.stamps.items() if x.content not in contents and not unread & set(x.origins))

    def add(self, files: Sequence[File], only_these: bool) -> None:
        """Adds the finished reports, also those of a run that was stopped. `files` are the ones read without fault."""
        contents = {file.content for file in files}
        origins = {origin for file in files for origin in file.origins}
        # A file's earlier self is no longer among the files. If it is, it has only been moved.
        outdated = [n for n, x in self.stamps.items() if origins & set(x.origins[:1]) and x.content not in contents]
        names = {self.stamps[number].origins[0]: self.stamps[number].document for number in outdated}
        for document in names.values():
            logger.info("%s has changed, and is replaced.", document)
        self._remove(outdated)
        self._follow_moves(files, only_these)
        finished = finished_stamps(self.store)
        for stamp in finished:
            if stamp.content in contents or not (only_these or origins & set(stamp.origins)):
                document = next((names[origin] for origin in stamp.origins if origin in names), stamp.document)
                self._add(replace(stamp, document=document), load_finished(self.store, stamp), contents)
        if finished:  # A run with nothing to do leaves the file untouched.
            self.store.execute("DELETE FROM finished")

    def _add(self, stamp: Stamp, report: ReportFacts, present: set[str]) -> None:
        same = [number for number, stored in self.stamps.items() if stored.content == stamp.content]
        absent = (
            number for number, stored in self.stamps.items() if stored.content not in present and number not in same
        )
        earlier = [number for number in absent if self._is_earlier_self(number, stamp, report)]
        for number in earlier:
            logger.info("%s takes the place of %s.", stamp.document, self.stamps[number].document)
        kept = self.stamps[same[0]] if same else None
        self._remove([*same, *earlier])
        stamp = replace(stamp, document=kept.document, origin=kept.origin) if kept else stamp
        stamp = replace(stamp, document=self._free_name(stamp.document))
        self.stamps[add_report(self.store, stamp, report)] = stamp
        self.has_changed = True

    def _is_earlier_self(self, number: int, stamp: Stamp, report: ReportFacts) -> bool:
        """At the same path, or after a move, with the same name, issuer and period. Many files are report.pdf."""
        stored = self.stamps[number]
        if set(stored.origins[:1]) & set(stamp.origins):
            return True
        is_migrated, names = stored.content is None, {each.document.rpartition("/")[2] for each in (stored, stamp)}
        is_placeholder = is_migrated and stored.document.endswith(WITHOUT_A_NAME)
        if len(names) > 1 and not (is_placeholder or set(stored.origins) & set(stamp.origins)):
            return False
        row = self.store.execute("SELECT year, issuer_names FROM reports WHERE id = ?", (number,)).fetchone()
        earlier, issuer = report_without_facts(row), report.issuer
        is_same_issuer = any(
            earlier.issuer.is_called(x) for x in (issuer.full_name, issuer.stock_code, issuer.name) if x
        )
        if is_migrated:  # It was read by other rules, which may have missed its issuer or its year.
            is_same_issuer = is_same_issuer or not (earlier.issuer.name or is_placeholder)
            return is_same_issuer and earlier.year in (None, report.year)
        return is_same_issuer and (earlier.year, earlier.period) == (report.year, report.period)

    def _free_name(self, document: str) -> str:
        taken = {CORRECTIONS_FILE, *(stamp.document for stamp in self.stamps.values())}
        path = PurePosixPath(document)
        numbered = (str(path.with_stem(f"{path.stem} ({number})")) for number in count(2))
        free = document if document not in taken else next(name for name in numbered if name not in taken)
        if free != document:
            logger.info("The graph has another report called %s, so this one is %s.", document, free)
        return free

    def _follow_moves(self, files: Sequence[File], only_these: bool) -> None:
        """A report takes its file's new name once it is clear that the old file is gone, and no copy was named."""
        numbers = {stamp.content: number for number, stamp in self.stamps.items()}
        claimed = {origin for file in files for origin in file.origins}
        moved = {}
        for number, file in ((numbers[file.content], file) for file in files if file.content in numbers):
            stamp = self.stamps[number]
            is_gone = not set(stamp.origins[:1]) & set(file.origins) and (only_these or stamp.origins[0] in claimed)
            origins = dict.fromkeys([*([] if is_gone else stamp.origins), *file.origins])
            self._update(number, origin=" ".join(origins))
            if is_gone and file.document != stamp.document:
                moved[number] = file.document
                self._update(number, document=file.content)  # so that two can swap names
        for number, document in moved.items():
            self._update(number, document=self._free_name(document))
            forget_family(self.store, self.store.value("SELECT family FROM reports WHERE id = ?", number))
            self.has_changed = True

    def _update(self, number: int, **changes: Any) -> None:
        stamp = replace(self.stamps[number], **changes)
        if stamp != self.stamps[number]:
            self.stamps[number] = stamp
            query = "UPDATE reports SET document = ?, origin = ? WHERE id = ?"
            self.store.execute(query, (stamp.document, stamp.origin, number))
