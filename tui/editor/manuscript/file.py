"""The file behind a document. Saving keeps its encoding and byte-order mark."""

import stat
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from corpora.storage import saving
from corpora.storage.decoding import Decoded, decode
from lm.base.errors import ForetypeError
from tui.editor.manuscript.buffer import LINE_END, MAX_SIZE

_EMPTY = Decoded("", "utf-8", b"")
_MOST_BYTES = 4 * (MAX_SIZE + 1)  # four to a character, and to a byte-order mark


class Unencodable(ForetypeError):
    """The text can't be written exactly in the file's encoding."""


@dataclass(frozen=True)
class TextFile:
    """A file as it was when last read or written. `data` is None if it did not exist."""

    path: Path | None = None
    data: bytes | None = None
    decoded: Decoded = _EMPTY

    @classmethod
    def open(cls, path: Path, encoding: str | None = None) -> "TextFile":
        """A new file will be written in `encoding`."""
        try:
            mode = path.stat().st_mode
        except FileNotFoundError:
            return cls(path, None, decode(b"", encoding))
        if not stat.S_ISREG(mode):
            kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
            raise ForetypeError(f"{path} is {kind}, not a text file")
        with path.open("rb") as stream:
            return replace(cls.read(stream, str(path), encoding), path=path)

    @classmethod
    def read(cls, stream: IO[bytes], name: str, encoding: str | None = None) -> "TextFile":
        """The limit is the buffer's, so whatever can be written can be opened again."""
        data = stream.read(_MOST_BYTES + 1)
        if len(data) <= _MOST_BYTES:
            decoded = decode(data, encoding, name=name)
            if len(decoded.text) <= MAX_SIZE:
                return cls(None, data, decoded)
        raise ForetypeError(f"{name} is over the editor's limit of {MAX_SIZE:,} characters")

    @property
    def name(self) -> str:
        return self.path.name if self.path else "Untitled"

    def lacks(self, text: str) -> bool:
        """Text that came from a pipe is in no file, so it is unsaved from the start."""
        return text != (self.decoded.text if self.path else "")

    def at(self, path: Path) -> "TextFile":
        """The same document, to be saved under another name."""
        return TextFile(path, None, self.decoded)

    def in_utf8(self) -> "TextFile":
        return TextFile(self.path, self.data, _EMPTY._replace(text=self.decoded.text))

    def save(self, text: str, overwrite: bool = False) -> "TextFile":
        assert self.path is not None
        data = self.encode(text)
        saving.save(self.path, data, saving.ANYTHING if overwrite else self.data)
        return TextFile(self.path, data, self.decoded._replace(text=text))

    def encode(self, text: str) -> bytes:
        try:
            return self.decoded.data if text == self.decoded.text else self.decoded.encode(text)
        except ForetypeError as error:
            raise Unencodable(f"{self.name}: {error}") from None
        except UnicodeEncodeError as error:
            line = len(LINE_END.findall(text, 0, error.start)) + 1
            raise Unencodable(
                f"{self.name} is in {self.decoded.encoding}, "
                f"which has no “{text[error.start]}” (line {line})"
            ) from None
