"""Opens the store, and changes it in whole transactions."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

STORE_FILE = "graph.sqlite"
# Where format 1 kept each report's facts.
FORMAT_1_FOLDER = "finished-reports"
FORMAT = 2
# Another run may hold the store while it writes its views.
_PATIENCE_SECONDS = 600
_CACHE_KILOBYTES = 200_000


class Store(sqlite3.Connection):
    @classmethod
    def at(cls, path: Path | str) -> "Store":
        store = sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None, factory=cls, check_same_thread=False)
        store.row_factory = sqlite3.Row
        # Without `secure_delete`, the file would keep the text of a report that was taken out.
        store.executescript(
            f"PRAGMA foreign_keys = 1; PRAGMA secure_delete = 1; PRAGMA cache_size = -{_CACHE_KILOBYTES}"
        )
        tables = store.column("SELECT name FROM sqlite_master")
        if tables and "merged_keys" not in tables:
            raise FileExistsError(f"{path} is another program's database. Choose another folder.")
        if store.format > FORMAT:
            raise ValueError(f"{path} was written by a later release of e2cnn-hf. Upgrade to open it.")
        return store

    @property
    def format(self) -> int:
        """0 until the tables are made."""
        return self.value("PRAGMA user_version")

    def create_tables(self) -> None:
        # Not `executescript`, which would end the transaction.
        for statement in Path(__file__).with_name("schema.sql").read_text(encoding="utf-8").split(";\n"):
            self.execute(statement)
        self.execute(f"PRAGMA user_version = {FORMAT}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.commit()
        finally:
            self.rollback()

    def value(self, query: str, *parameters: object) -> Any:
        """The first of the first row, if there is one."""
        row = self.execute(query, parameters).fetchone()
        return row[0] if row else None

    def column(self, query: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.execute(query, parameters)]

    def setting(self, name: str, default: Any = None) -> Any:
        stored = self.value("SELECT value FROM settings WHERE name = ?", name)
        return default if stored is None else json.loads(stored)

    def set(self, name: str, value: object) -> None:
        self.execute("REPLACE INTO settings VALUES (?, ?)", (name, as_json(value)))


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@contextmanager
def errors_explained(folder: Path) -> Iterator[None]:
    """Raises SQLite's errors about the file or the disk as OSErrors that name the store."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
            raise
        is_damaged = type(error) is sqlite3.DatabaseError
        advice = "Restore it from a copy, or build the graph in a new folder." if is_damaged else "Nothing is lost."
        raise OSError(f"{folder / STORE_FILE}: {error}. {advice}") from error
