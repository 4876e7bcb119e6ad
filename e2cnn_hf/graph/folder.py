"""A graph's folder: its store, the user's corrections, and the views, which change together or not at all."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .corrections_file import offer_corrections_file, read_corrections
from .linking.linker import is_linked, link
from .linking.nodes import watch_nodes
from .membership import Membership
from .store.database import STORE_FILE, Store
from .store.migration import delete_cache, is_format_1, migrate
from .views.replacing import left_by_stopped_runs, views_replaced
from .views.writers import TURTLE_FILE, VIEWS, check_is_free, view_names, write_views

logger = logging.getLogger(__name__)

# Above this, writing the views would take longer than adding a report, and no browser or spreadsheet would hold them.
MOST_FACTS_IN_VIEWS = 50_000


class GraphFolder:
    def __init__(self, path: Path, store: Store) -> None:
        self.path, self.store = path, store

    @classmethod
    def to_change(cls, path: Path) -> "GraphFolder":
        """Makes it, if there is none."""
        if path.is_file():
            raise FileExistsError(f"{path} is a file. Choose a folder for --output.")
        if not has_graph(path):
            check_is_free(path, VIEWS, own=())
        path.mkdir(parents=True, exist_ok=True)
        return cls(path, Store.at(path / STORE_FILE))._with_tables()

    @classmethod
    def to_ask(cls, path: Path) -> "GraphFolder":
        """With the corrections as they are now. What a folder that cannot be written needs is done in memory."""
        if not has_graph(path):
            raise FileNotFoundError(f"{path} holds no graph. Make one with `e2cnn-hf graph REPORTS --output {path}`.")
        stored = Store.at(path / STORE_FILE) if (path / STORE_FILE).exists() else None
        if stored and stored.format and is_linked(stored, read_corrections(path)) and not left_by_stopped_runs(path):
            return cls(path, stored)
        if os.access(path, os.W_OK) and (stored is None or os.access(path / STORE_FILE, os.W_OK)):
            folder = cls(path, stored or Store.at(path / STORE_FILE))._with_tables()
            try:
                with folder.changing():
                    return folder
            except OSError as error:
                logger.warning("%s The answer has the corrections, but the folder's files do not yet.", error)
            stored = folder.store
        copy = Store.at(":memory:")
        if stored:
            stored.backup(copy)
            stored.close()
        with cls(path, copy)._with_tables().store.transaction():
            link(copy, read_corrections(path))
        return cls(path, copy)

    def _with_tables(self) -> "GraphFolder":
        if not self.store.format:
            with self.store.transaction():
                if not self.store.format:  # Another process of this run may have been first.
                    self.store.create_tables()
                    if is_format_1(self.path):
                        migrate(self.store, self.path)
        return self

    @contextmanager
    def changing(self, turtle: bool = False) -> Iterator[Membership]:
        """What is done to the reports within this takes effect in the store and in every view, or in none."""
        corrections = read_corrections(self.path)
        with self.store.transaction():
            watch_nodes(self.store)
            members = Membership(self.store)
            yield members
            is_stale = members.has_changed or not is_linked(self.store, corrections)
            if is_stale:
                link(self.store, corrections)
            own = self.store.setting("views", [])
            wanted = self._wanted_views(turtle or TURTLE_FILE in own)
            is_whole = own == wanted and all((self.path / name).exists() for name in own)
            if is_stale or not is_whole or left_by_stopped_runs(self.path):
                self._renew_views(own, wanted)
        delete_cache(self.store, self.path)
        offer_corrections_file(self.path)

    def _wanted_views(self, turtle: bool) -> list[str]:
        is_large = self.store.value("SELECT 1 FROM facts LIMIT 1 OFFSET ?", MOST_FACTS_IN_VIEWS)
        return [] if is_large else view_names(turtle)

    def _renew_views(self, own: list[str], wanted: list[str]) -> None:
        with views_replaced(self.path, own, wanted, lambda staging: write_views(self.store, staging, wanted)):
            self.store.set("views", wanted)
            self.store.commit()

    def close(self) -> None:
        self.store.close()


def has_graph(path: Path) -> bool:
    return (path / STORE_FILE).is_file() or is_format_1(path)
