"""The file behind a document. Saving is atomic, and keeps its encoding and byte-order mark."""

import os
import stat
from dataclasses import dataclass
from pathlib import Path

from corpora.storage.decoding import Decoded, decode
from lm.base.errors import ForetypeError
from lm.base.files import atomic_write
from tui.editor.document.buffer import LINE_END, MAX_SIZE

_EMPTY = Decoded("", "utf-8", b"")


class ChangedOnDisk(ForetypeError):
    """Saving would write over text that the editor has not seen."""


class Unencodable(ForetypeError):
    """The text has a character that the file's encoding lacks."""


@dataclass(frozen=True)
class TextFile:
    """A file as it was when last read or written. `data` is None if it did not exist."""

    path: Path | None = None
    data: bytes | None = None
    decoded: Decoded = _EMPTY

    @classmethod
    def open(cls, path: Path) -> "TextFile":
        data = _read(path)
        return cls(path) if data is None else cls(path, data, decode_document(data, str(path)))

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    def at(self, path: Path) -> "TextFile":
        """The same document, to be saved under another name."""
        return TextFile(path, None, self.decoded)

    def in_utf8(self) -> "TextFile":
        return TextFile(self.path, self.data, _EMPTY._replace(text=self.decoded.text))

    def save(self, text: str, overwrite: bool = False) -> "TextFile":
        assert self.path is not None
        data = self._encode(text)
        if self.path.exists():
            mode = _regular(self.path).st_mode
            # An atomic replacement would go through a read-only file without noticing.
            if not (mode & 0o222 and os.access(self.path, os.W_OK)):
                raise ForetypeError(f"{self.name} is read-only.")
            if not overwrite and self.data is None:
                raise ChangedOnDisk(f"{self.name} already exists.")
            if not overwrite and not self._is_as_read(self.path):
                raise ChangedOnDisk(f"{self.name} has been changed on disk since it was read.")
        elif not self.path.parent.is_dir():
            raise ForetypeError(f"There is no folder {self.path.parent}.")
        with atomic_write(self.path) as file:
            file.write(data)
        return TextFile(self.path, data, self.decoded._replace(text=text))

    def _is_as_read(self, path: Path) -> bool:
        return path.stat().st_size == len(self.data or b"") and path.read_bytes() == self.data

    def _encode(self, text: str) -> bytes:
        try:
            return self.decoded.encode(text)
        except UnicodeEncodeError as error:
            line = len(LINE_END.findall(text, 0, error.start)) + 1
            raise Unencodable(
                f"{self.name} is in {self.decoded.encoding}, "
                f"which has no “{text[error.start]}” (line {line})."
            ) from None


def decode_document(data: bytes, name: str) -> Decoded:
    if len(data) > MAX_SIZE:
        raise ForetypeError(f"{name} is larger than the editor's limit of {MAX_SIZE // 10**6} MB")
    return decode(data, name)


def _read(path: Path) -> bytes | None:
    try:
        _regular(path)
    except FileNotFoundError:
        return None
    with path.open("rb") as file:
        return file.read(MAX_SIZE + 1)


def _regular(path: Path) -> os.stat_result:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        raise ForetypeError(f"{path} is {kind}, not a text file")
    return status
