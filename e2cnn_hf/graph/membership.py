"""Which reports a graph holds: new ones join it, changed ones replace their earlier selves, and some are taken out."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import count
from pathlib import PurePosixPath

from ..reports.report_facts import ReportFacts
from .corrections_file import CORRECTIONS_FILE
from .given_files import File
from .store.database import Store
from .store.saved_reports import (
    Stamp,
    add_report,
    finished_stamps,
    load_finished,
    remove_report,
    report_without_facts,
    stamps,
)

logger = logging.getLogger(__name__)


def stored_as(store: Store, document: str) -> str:
    """The name in the graph of a document that the user calls by that, by its file's name or by its path."""
    names = [stamp.document for stamp in (*stamps(store).values(), *finished_stamps(store))]
    parts = PurePosixPath(document.replace("\\", "/")).parts
    for ending in ("/".join(parts[start:]) for start in range(len(parts))):
        if ending in names:
            return ending
    fitting = sorted({name for name in names if name.endswith(f"/{document}")})
    if len(fitting) == 1:
        return fitting[0]
    close = fitting or [name for name in names if document in name][:5] or get_close_matches(document, names, 5, 0.4)
    raise ValueError(
        f"The graph has no document {document}.{' Did you mean ' + ', '.join(close) + '?' if close else ''}"
    )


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
        contents = {file.content for file in files}
        self._remove(number for number, stamp in self.stamps.items() if stamp.content not in contents)

    def add(self, files: Sequence[File], only_these: bool) -> None:
        """Adds the finished reports, also those of a run that was stopped. `files` are the ones read without fault."""
        contents = {file.content for file in files}
        origins = {origin: file for file in files for origin in file.origins}
        # A file's earlier self is no longer among the files. If it is, it has only been moved.
        outdated = [n for n, stamp in self.stamps.items() if stamp.origin in origins and stamp.content not in contents]
        names = {self.stamps[number].origin: self.stamps[number].document for number in outdated}
        self._remove(outdated)
        for stamp in finished_stamps(self.store):
            if stamp.content in contents or not (only_these or stamp.origin in origins):
                document = names.get(stamp.origin, stamp.document)
                self._add(replace(stamp, document=document), load_finished(self.store, stamp), contents)
        self.store.execute("DELETE FROM finished")
        self._follow_moves(files)

    def _add(self, stamp: Stamp, report: ReportFacts, present: set[str]) -> None:
        selves = [
            number
            for number, stored in self.stamps.items()
            if stored.content == stamp.content
            or (stored.content not in present and self._is_earlier_self(number, stamp, report))
        ]
        document = self.stamps[selves[0]].document if selves else self._free_name(stamp.document)
        self._remove(selves)
        stamp = replace(stamp, document=document)
        self.stamps[add_report(self.store, stamp, report)] = stamp
        self.has_changed = True

    def _is_earlier_self(self, number: int, stamp: Stamp, report: ReportFacts) -> bool:
        """At the same path, or after a move, with the same file name, issuer and year. Many are called report.pdf."""
        stored = self.stamps[number]
        if stored.origin == stamp.origin:
            return True
        if stored.document.rpartition("/")[2] != stamp.document.rpartition("/")[2]:
            return False
        row = self.store.execute("SELECT year, issuer_names FROM reports WHERE id = ?", (number,)).fetchone()
        earlier, issuer = report_without_facts(row), report.issuer
        names = (issuer.full_name, issuer.stock_code, issuer.name)
        is_same_issuer = any(earlier.issuer.is_called(name) for name in names if name)
        # A migrated report has no digest, and was read by other rules.
        if stored.content is None and stored.document == stamp.document:
            return is_same_issuer or not earlier.issuer.name
        return is_same_issuer and earlier.year == report.year

    def _free_name(self, document: str) -> str:
        taken = {CORRECTIONS_FILE, *(stamp.document for stamp in self.stamps.values())}
        path = PurePosixPath(document)
        numbered = (str(path.with_stem(f"{path.stem} ({number})")) for number in count(2))
        free = document if document not in taken else next(name for name in numbered if name not in taken)
        if free != document:
            logger.info("The graph has another report called %s, so this one is %s.", document, free)
        return free

    def _follow_moves(self, files: Sequence[File]) -> None:
        numbers = {stamp.content: number for number, stamp in self.stamps.items()}
        for file in files:
            if (number := numbers.get(file.content)) and self.stamps[number].origin not in file.origins:
                self.store.execute("UPDATE reports SET origin = ? WHERE id = ?", (file.origins[0], number))
