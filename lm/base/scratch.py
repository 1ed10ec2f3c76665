"""Where large arrays are kept: in memory, or in nameless temporary files."""

import mmap
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from weakref import WeakSet

import numpy as np
from numpy.typing import DTypeLike

from lm.base.arrays import Array, Job, Result, in_parallel

_spilled: WeakSet[mmap.mmap] = WeakSet()


class Spool:
    """An array of at most `capacity` elements that is written from start to end.

    On disk the page cache does the work, and the file vanishes however the process ends.
    """

    def __init__(self, dtype: DTypeLike, capacity: int, on_disk: bool) -> None:
        self._array = np.empty(0 if on_disk else capacity, dtype)
        self._file = None
        if on_disk:
            from tempfile import TemporaryFile  # slow to import

            self._file = TemporaryFile()  # noqa: SIM115 - closed by `finish`
        self.length = 0

    def append(self, values: Array) -> None:
        if self._file:
            try:
                self._file.write(np.ascontiguousarray(values, self._array.dtype).data)
                self._file.flush()
            except OSError as error:
                from tempfile import gettempdir

                with suppress(OSError):
                    self._file.close()
                raise OSError(error.errno, error.strerror, gettempdir()) from error
        else:
            self._array[self.length : self.length + len(values)] = values
        self.length += len(values)

    def finish(self) -> Array:
        if self._file:
            with self._file as file:
                if self.length:
                    mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                    _spilled.add(mapping)
                    return np.frombuffer(mapping, self._array.dtype)
        return self._array[: self.length]


def release() -> None:
    """Hand back the pages of spilled arrays that have been read. Windows trims them unasked."""
    if hasattr(mmap, "MADV_DONTNEED"):
        for mapping in list(_spilled):
            mapping.madvise(mmap.MADV_DONTNEED)


def sweep(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """`in_parallel` over arrays that may be spilled, keeping little of them resident."""
    for done, result in enumerate(in_parallel(work, jobs), 1):
        yield result
        if done % 8 == 0:
            release()
    release()
