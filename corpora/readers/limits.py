"""How much the readers take, and the counting that holds them to it."""

import io
from collections.abc import Callable
from typing import IO, Any

from lm.base.errors import ForetypeError

MB = 1_000_000
MAX_DOWNLOAD = 2_000 * MB
MAX_DOCUMENT = 200 * MB  # one Markdown, HTML or JSON document, or one mail: these are held whole
MAX_LINE = 16 * MB  # characters; a longer line is broken at a space, or refused if it has none
MAX_UNPACKED = 16_000 * MB
# Text packs to a tenth at best. The ratio is what stops a small bomb in its first moments.
MAX_RATIO = 200
RATIO_FROM = 20 * MB
MAX_ARCHIVE_DEPTH = 4
MAX_NESTING = 2_000  # of HTML elements
HEAD = 1 << 16  # bytes that `peek` sees at the start of a file


class LimitError(ForetypeError):
    """Input past a limit. It stops the whole job, since part of the file may have been used."""


def require_size(size: int, limit: int, name: str, what: str) -> None:
    if size > limit:
        raise LimitError(f"{name}: over the limit of {limit // MB:,} MB for {what}")


class Meter:
    """Counts the bytes read from one file, and the bytes that they unpack to."""

    def __init__(self, name: str, on_read: Callable[[int], None]) -> None:
        self._name = name
        self._on_read = on_read
        self._packed = self._unpacked = 0

    def packed(self, file: IO[bytes]) -> io.BufferedReader:
        return io.BufferedReader(_Counted(file, self._count_packed, file.seekable()), HEAD)

    def unpacked(self, file: IO[bytes]) -> io.BufferedReader:
        return io.BufferedReader(_Counted(file, self._count_unpacked, False), HEAD)

    def require_room(self, unpacked: int, packed: int) -> None:
        require_size(unpacked, MAX_UNPACKED, self._name, "an unpacked archive")
        if unpacked > max(RATIO_FROM, MAX_RATIO * packed):
            raise LimitError(
                f"{self._name}: unpacks to over {MAX_RATIO} times its size; "
                "if you trust it, unpack it yourself"
            )

    def require_depth(self, depth: int) -> None:
        if depth > MAX_ARCHIVE_DEPTH:
            raise LimitError(f"{self._name}: archives nested over {MAX_ARCHIVE_DEPTH} deep")

    def _count_packed(self, size: int) -> None:
        self._packed += size
        self._on_read(self._packed)

    def _count_unpacked(self, size: int) -> None:
        self._unpacked += size
        self.require_room(self._unpacked, self._packed)


class _Counted(io.RawIOBase):
    def __init__(self, file: IO[bytes], count: Callable[[int], None], seekable: bool) -> None:
        self._file = file
        self._count = count
        self._seekable = seekable
        self._ended = False  # a terminal, asked again after Ctrl+D, would wait for more

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._ended = False
        return self._file.seek(offset, whence)

    def tell(self) -> int:
        return self._file.tell() if self._seekable else 0

    def readinto(self, buffer: Any) -> int:
        wanted = min(len(buffer), HEAD)
        data = b"" if self._ended else self._file.read(wanted)
        self._ended = len(data) < wanted
        self._count(len(data))
        buffer[: len(data)] = data
        return len(data)
