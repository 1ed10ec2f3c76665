"""What was learned from the user's typing, in SQLite so that two editors can write at once."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from corpora.storage.home import make_private
from corpora.storage.versions import require_version
from lm.base.errors import ForetypeError
from lm.base.files import PRIVATE

if TYPE_CHECKING:
    from sqlite3 import Connection

VERSION = 1
MAX_CHARACTERS = 10_000_000  # about 1.8M words; the oldest go first
MAX_SIGHTINGS = 10_000  # strange words; those seen longest ago go first
# So short that a guess at a word can't be confirmed: one string in 1,700 matches a full table.
_DIGEST_BYTES = 3
_PATIENCE = 30.0  # seconds to wait for another writer
_SCHEMA = (
    # A run's position is the number of characters ever recorded up to its end.
    "CREATE TABLE IF NOT EXISTS runs (position INTEGER PRIMARY KEY, text TEXT NOT NULL)",
    "CREATE TABLE IF NOT EXISTS choices (name TEXT PRIMARY KEY, value INTEGER NOT NULL)",
    "CREATE TABLE IF NOT EXISTS sightings (digest BLOB NOT NULL UNIQUE, uses INTEGER NOT NULL)",
)

Result = TypeVar("Result")


class Journal:
    """Each call opens its own connection, so any thread may make it.

    A damaged file is set aside, `tell` hears of it, and the call goes on as if there were none.
    """

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        self.path = path
        self._tell = tell

    def learning(self) -> bool | None:
        rows = self._query("SELECT value FROM choices WHERE name = 'learning'")
        return bool(rows[0]) if rows else None

    def set_learning(self, on: bool) -> None:
        self.locked(lambda db: db.execute("REPLACE INTO choices VALUES ('learning', ?)", [on]))

    def runs(self) -> list[str]:
        texts = self._query("SELECT text FROM runs ORDER BY position")
        return [run for text in texts for run in str(text).splitlines()]

    def append(self, runs: Iterable[str]) -> None:
        texts = [text for run in runs if (text := " ".join(run.split())[:MAX_CHARACTERS])]

        def insert(db: Connection) -> None:
            (end,) = db.execute("SELECT coalesce(max(position), 0) FROM runs").fetchone()
            for text in texts:
                end += len(text) + 1
                db.execute("INSERT INTO runs VALUES (?, ?)", [end, text])
            db.execute("DELETE FROM runs WHERE position <= ?", [end - MAX_CHARACTERS])

        self.locked(insert)

    def count_uses(self, uses: Mapping[str, int]) -> dict[str, int]:
        """Add to the uses of strange words, and give the totals. Only digests are stored."""

        def add(db: Connection) -> dict[str, int]:
            totals = {}
            for form, digest in _digests(db, uses).items():
                known = db.execute("SELECT uses FROM sightings WHERE digest = ?", [digest])
                totals[form] = uses[form] + sum(count for (count,) in known)
                db.execute("REPLACE INTO sightings VALUES (?, ?)", [digest, totals[form]])
            newest = "SELECT rowid FROM sightings ORDER BY rowid DESC LIMIT ?"
            db.execute(f"DELETE FROM sightings WHERE rowid NOT IN ({newest})", [MAX_SIGHTINGS])
            return totals

        return self.locked(add)

    def forget(self, forms: Iterable[str], pieces: Callable[[str], list[str]]) -> None:
        """Drop the uses of some words, and keep only `pieces(run)` of each run."""

        def rewrite(db: Connection) -> None:
            for position, text in db.execute("SELECT position, text FROM runs").fetchall():
                kept = "\n".join(piece for run in text.splitlines() for piece in pieces(run))
                if kept != text:
                    db.execute("UPDATE runs SET text=? WHERE position=?", [kept, position])
            db.execute("DELETE FROM runs WHERE text = ''")
            for digest in _digests(db, forms).values():
                db.execute("DELETE FROM sightings WHERE digest = ?", [digest])

        self._erase(rewrite)

    def forget_all(self) -> None:
        """Erase all but the choice to learn, and any damaged file that was set aside."""

        def clear(db: Connection) -> None:
            db.execute("DELETE FROM runs")
            db.execute("DELETE FROM sightings")

        self._erase(clear)
        for damaged in self.path.parent.glob(f"{self.path.name}.damaged*"):
            damaged.unlink(missing_ok=True)

    def locked(self, change: Callable[[Connection], Result]) -> Result:
        """Make a change in a transaction that keeps every other writer waiting."""

        def transaction(db: Connection) -> Result:
            db.execute("PRAGMA secure_delete = ON")
            db.execute("BEGIN IMMEDIATE")
            if not self._version(db):
                db.execute(f"PRAGMA user_version = {VERSION}")
            for statement in _SCHEMA:
                db.execute(statement)
            result = change(db)
            db.execute("COMMIT")
            return result

        try:
            return self._connected(transaction)
        except _SetAside:
            return self._connected(transaction)

    def _erase(self, change: Callable[[Connection], None]) -> None:
        """Make a change, and leave no trace in the file of what it removed."""
        if self.path.exists():
            self.locked(change)
            with suppress(_SetAside):
                self._connected(lambda db: db.execute("VACUUM"))

    def _query(self, sql: str) -> list[Any]:
        def values(db: Connection) -> list[Any]:
            return [value for (value,) in db.execute(sql)] if self._version(db) else []

        with suppress(_SetAside):
            if self.path.exists():
                return self._connected(values)
        return []

    def _version(self, db: Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        require_version(version, VERSION, self.path)
        return version

    def _connected(self, action: Callable[[Connection], Result]) -> Result:
        import sqlite3

        if not self.path.exists():
            make_private(self.path.parent)
            self.path.touch(PRIVATE)  # SQLite gives its side files the same permissions
        opened = self.path.stat()
        try:
            with closing(sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)) as db:
                db.text_factory = bytes.decode
                return action(db)
        except (sqlite3.Error, UnicodeDecodeError) as error:
            # A lock or a full disk has a code of its own. A missing table is a plain SQLITE_ERROR.
            damage = sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in damage:
                raise ForetypeError(f"{self.path}: {error}") from None
            self._set_aside(opened)
            raise _SetAside(f"{self.path}: {error}") from None

    def _set_aside(self, damaged: os.stat_result) -> None:
        aside = self.path.with_name(f"{self.path.name}.damaged-{time.time_ns() // 10**6}")
        with suppress(FileNotFoundError):
            if os.path.samestat(damaged, self.path.stat()):  # unless another process came first
                self.path.rename(aside)
                self._tell(
                    f"{self.path} was damaged, and is set aside as {aside.name}; "
                    "learning is off until you turn it on again"
                )


class _SetAside(ForetypeError):
    """The file was damaged, and is gone now."""


def _digests(db: Connection, forms: Iterable[str]) -> dict[str, bytes]:
    from hashlib import blake2b

    db.execute("INSERT OR IGNORE INTO choices VALUES ('salt', random())")
    (salt,) = db.execute("SELECT value FROM choices WHERE name = 'salt'").fetchone()
    key = str(salt).encode()
    return {f: blake2b(f.encode(), digest_size=_DIGEST_BYTES, key=key).digest() for f in forms}
