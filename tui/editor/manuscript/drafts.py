"""Unsaved text, kept on disk so that it outlives a crash.

Each running editor holds a lock on its own draft. The system lets go of a lock however a process
ends, so a draft that can be locked is one that was left behind.
"""

import json
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from corpora.storage.home import data_dir, make_private
from corpora.storage.versions import require_version
from lm.base.errors import ForetypeError
from lm.base.files import PRIVATE, atomic_write

VERSION = 1


class Draft(NamedTuple):
    path: str | None
    text: str
    cursor: int


class DraftFile:
    def __init__(self, location: Path | None = None) -> None:
        self.location = location or _folder() / f"{os.urandom(8).hex()}.json"
        self._claim = FileLock(
            self.location.with_suffix(".lock"), mode=PRIVATE, blocking=False, thread_local=False
        )

    def claim(self) -> bool:
        with suppress(Timeout):
            if not self._claim.is_locked:
                self._claim.acquire()
        return self._claim.is_locked

    def release(self) -> None:
        if self._claim.is_locked:
            self._claim.release()
            with suppress(OSError):
                Path(self._claim.lock_file).unlink()

    def read(self) -> Draft:
        try:
            stored = json.loads(self.location.read_bytes())
            require_version(stored["version"], VERSION, self.location)
            path = stored["path"] and os.fspath(stored["path"])
            return Draft(path, str(stored["text"]), int(stored["cursor"]))
        except ForetypeError:
            raise
        except (ValueError, KeyError, TypeError):
            raise ForetypeError(f"the draft {self.location} is damaged") from None

    def write(self, draft: Draft) -> None:
        make_private(data_dir())
        make_private(self.location.parent)
        self.claim()
        with atomic_write(self.location, PRIVATE) as file:
            file.write(json.dumps({"version": VERSION, **draft._asdict()}).encode())

    def remove(self) -> None:
        if self._claim.is_locked:
            self.location.unlink(missing_ok=True)
            self.release()


class DraftKeeper:
    """Keeps this editor's draft in step with its text. Any thread may call it."""

    def __init__(self, unsaved: Callable[[], Draft | None]) -> None:
        self._unsaved = unsaved
        self._file = DraftFile()
        self._kept: Draft | None = None
        self._closed = False
        self._turn = threading.Lock()

    @property
    def has_one(self) -> bool:
        return self._kept is not None

    def update(self) -> None:
        with self._turn:
            draft = None if self._closed else self._unsaved()
            if draft is None:
                self._file.remove()
            elif self._kept is None or (draft.path, draft.text) != self._kept[:2]:
                self._file.write(draft)
            self._kept = draft

    def close(self) -> None:
        """The writer has saved the text or chosen to drop it."""
        self._closed = True
        self.update()


def abandoned_drafts() -> Iterator[DraftFile]:
    """Drafts whose editor has gone, newest first. Each is claimed until the next is asked for."""
    written = {}
    for location in _folder().glob("*.json"):
        with suppress(FileNotFoundError):
            written[location] = location.stat().st_mtime
    for location in sorted(written, key=written.__getitem__, reverse=True):
        stored = DraftFile(location)
        try:
            if stored.claim() and location.exists():
                yield stored
        finally:
            stored.release()


def has_draft(path: Path) -> bool:
    for stored in abandoned_drafts():
        with suppress(ForetypeError, OSError):  # told of when drafts are offered
            if stored.read().path == os.path.realpath(path):
                return True
    return False


def _folder() -> Path:
    return data_dir() / "drafts"
