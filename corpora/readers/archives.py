"""gz, bz2, xz, zip and tar, known by their first bytes. Nothing is unpacked to disk by name."""

import bz2
import gzip
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BufferedReader
from typing import IO, Any, Self

from corpora.readers import kinds, maildir
from corpora.readers.limits import HEAD, Meter
from corpora.readers.opened import Input, Opened
from corpora.storage.folders import is_hidden
from lm.base.errors import ForetypeError

ERRORS = (
    EOFError,
    NotImplementedError,
    UnicodeDecodeError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)
_Unpacker = Callable[[BufferedReader, str, str, Meter], Iterator[Input]]


def unpacker(file: BufferedReader) -> _Unpacker | None:
    """What lists the members of `file`; None if it is no archive."""
    head = file.peek(HEAD)
    return next((unpack for magic, unpack in _MAGIC.items() if re.match(magic, head)), None)


def _compressed(
    opener: Callable[[Any], Any], file: BufferedReader, name: str, kind: str, meter: Meter
) -> Iterator[Input]:
    @contextmanager
    def opened() -> Iterator[Opened]:
        with opener(file) as inner:
            yield Opened(inner, kind)

    yield Input(name, opened)


def _zip(file: IO[bytes], name: str, kind: str, meter: Meter) -> Iterator[Input]:
    with ExitStack() as stack:
        if not file.seekable():  # a zip's table of contents is at its end
            copy = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(file, copy)
            file = copy
        size = file.seek(0, 2)
        archive = stack.enter_context(zipfile.ZipFile(file))
        files = [info for info in archive.infolist() if not info.filename.endswith("/")]
        meter.require_room(sum(info.file_size for info in files), size)
        for info in sorted(files, key=lambda info: info.filename):
            yield from _member(name, info.filename, partial(_open_zipped, archive, info, name))


def _open_zipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> IO[bytes]:
    if info.flag_bits & 1:
        raise ForetypeError(f"{name}/{info.filename}: protected by a password")
    # zipfile can't unpack the rarer methods a piece at a time, so no limit would hold for them.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ForetypeError(f"{name}/{info.filename}: not packed by deflate; unzip it first")
    return archive.open(info)


def _tar(file: BufferedReader, name: str, kind: str, meter: Meter) -> Iterator[Input]:
    class Header(tarfile.TarInfo):
        """Left to itself, tarfile takes a header that it can't read for the archive's end."""

        at_end_mark = False

        @classmethod
        def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
            may_end, cls.at_end_mark = cls.at_end_mark, False
            try:
                return super().fromtarfile(archive)
            except tarfile.HeaderError as error:
                cause = type(error).__name__
                cls.at_end_mark = cause == "EOFHeaderError"
                if cls.at_end_mark or (may_end and cause != "InvalidHeaderError"):
                    raise
                raise tarfile.ReadError(f"{error} at byte {archive.offset:,}") from None

    with tarfile.open(fileobj=file, mode="r|", tarinfo=Header, ignore_zeros=True) as archive:
        for info in archive:
            if info.isfile():
                yield from _member(name, info.name, partial(archive.extractfile, info))


def _member(archive: str, path: str, opener: Callable[[], Any]) -> Iterator[Input]:
    name, kind = f"{archive}/{path}", kinds.by_name(path)

    @contextmanager
    def opened() -> Iterator[Opened]:
        if kind == kinds.CODE:
            raise ForetypeError(kinds.not_prose(name))
        with opener() as inner:
            yield Opened(inner, kind)

    if maildir.is_message(path) or not (
        any(map(is_hidden, path.split("/"))) or maildir.is_housekeeping(path)
    ):
        yield Input(name, opened, optional=True)


_MAGIC: dict[bytes, _Unpacker] = {
    rb"\x1f\x8b\x08": partial(_compressed, gzip.open),
    rb"BZh[1-9](1AY&SY|\x17rE8P)": partial(_compressed, bz2.open),
    rb"\xfd7zXZ\x00": partial(_compressed, lzma.open),
    rb"PK(\x03\x04|\x05\x06)": _zip,
    rb"(?s).{257}ustar(\x00|  \x00)": _tar,
}
