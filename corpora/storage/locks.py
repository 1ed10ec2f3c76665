"""Locks that make processes take turns. The system frees one when its holder dies."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from corpora.storage.home import data_dir, make_private
from lm.base.files import PRIVATE


@contextmanager
def locked(name: str, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold the lock of that name. `on_wait` is called first if someone else has it."""
    from filelock import FileLock, Timeout

    folder = make_private(make_private(data_dir()) / "locks")
    lock = FileLock(folder / f"{name.casefold()}.lock", mode=PRIVATE)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
