"""What was learned from the user's typing, in SQLite so that two editors can write at once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpora.storage.home import make_private
from corpora.storage.versions import require_version
from lm.base.errors import ForetypeError
from lm.base.files import PRIVATE

if TYPE_CHECKING:
    from sqlite3 import Connection

VERSION = 1
MAX_CHARACTERS = 10_000_000  # about 1.8M words; the oldest go first
_PATIENCE = 30.0  # seconds to wait for another writer
_SCHEMA = (
    # A run's position is the number of characters ever recorded up to its end.
    "CREATE TABLE runs (position INTEGER PRIMARY KEY, text TEXT NOT NULL)",
    "CREATE TABLE choices (name TEXT PRIMARY KEY, value INTEGER NOT NULL)",
    f"PRAGMA user_version = {VERSION}",
)


class Journal:
    """Each call opens its own connection, so any thread may make it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def learning(self) -> bool | None:
        rows = self._query("SELECT value FROM choices WHERE name = 'learning'")
        return bool(rows[0]) if rows else None

    def set_learning(self, on: bool) -> None:
        with self.locked() as database:
            database.execute("REPLACE INTO choices VALUES ('learning', ?)", [on])

    def runs(self) -> list[str]:
        texts = self._query("SELECT text FROM runs ORDER BY position")
        return [run for text in texts for run in text.splitlines()]

    def append(self, runs: Iterable[str]) -> None:
        with self.locked() as database:
            (end,) = database.execute("SELECT coalesce(max(position), 0) FROM runs").fetchone()
            for run in runs:
                if text := " ".join(run.split())[:MAX_CHARACTERS]:
                    end += len(text) + 1
                    database.execute("INSERT INTO runs VALUES (?, ?)", [end, text])
            database.execute("DELETE FROM runs WHERE position <= ?", [end - MAX_CHARACTERS])

    def rewrite(self, pieces: Callable[[str], list[str]]) -> None:
        """Keep only `pieces(run)` of each run, and leave no trace of the rest in the file."""
        if not self.path.exists():
            return
        with self.locked() as database:
            for position, text in database.execute("SELECT position, text FROM runs").fetchall():
                kept = "\n".join(piece for run in text.splitlines() for piece in pieces(run))
                if kept != text:
                    database.execute("UPDATE runs SET text=? WHERE position=?", [kept, position])
            database.execute("DELETE FROM runs WHERE text = ''")
        with self._connection() as database:
            database.execute("VACUUM")

    @contextmanager
    def locked(self) -> Iterator["Connection"]:
        """A transaction that keeps every other writer waiting."""
        make_private(self.path.parent)
        if not self.path.exists():
            self.path.touch(PRIVATE)  # SQLite gives its side files the same permissions
        with self._connection() as database:
            database.execute("PRAGMA secure_delete = ON")
            database.execute("BEGIN IMMEDIATE")
            if not self._version(database):
                for statement in _SCHEMA:
                    database.execute(statement)
            yield database
            database.execute("COMMIT")

    def _query(self, sql: str) -> list[Any]:
        if not self.path.exists():
            return []
        with self._connection() as database:
            return [value for (value,) in database.execute(sql)] if self._version(database) else []

    def _version(self, database: "Connection") -> int:
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        require_version(version, VERSION, self.path)
        return version

    @contextmanager
    def _connection(self) -> Iterator["Connection"]:
        import sqlite3

        try:
            with closing(sqlite3.connect(self.path, _PATIENCE, isolation_level=None)) as database:
                yield database
        except sqlite3.Error as error:
            raise ForetypeError(f"{self.path}: {error}") from None
