"""One open file on its way from a source to a reader."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from io import BufferedReader
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from corpora.readers.limits import MB

if TYPE_CHECKING:
    from lm.writing.learning.secrets import SecretCutter


class Opened(NamedTuple):
    file: IO[bytes]
    kind: str = ""  # if the name or the server tells it
    charset: str | None = None  # if the server tells it
    path: Path | None = None  # if these very bytes can be read there again


class Input(NamedTuple):
    name: str
    open: Callable[[], AbstractContextManager[Opened]]
    size: int = MB  # its weight in the progress bar
    optional: bool = False  # found rather than named, so it is skipped if it can't be read


class Unpacked(NamedTuple):
    """A file that is no archive, and how the user wants it read."""

    file: BufferedReader
    name: str
    origin: Opened
    encoding: str | None
    skipped: list[str]
    secrets: "SecretCutter | None"

    def sieved(self, text: str, kind: str | None = None) -> str:
        return self.secrets.cut(text, kind) if self.secrets else text
