"""Lists that a person can edit: one entry a line, and `#` begins a comment line."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

from corpora.storage.decoding import Decoded, decode
from corpora.storage.home import make_private
from corpora.storage.saving import save
from corpora.storage.versions import require_version
from lm.base.errors import ForetypeError
from lm.base.files import PRIVATE

VERSION = 1
HEADER = f"# Foretype list, format {VERSION}."


def entries(text: str, name: str | Path) -> list[str]:
    """The lines of a list that are neither blank nor comments."""
    if version := re.search(r"^# Foretype list, format (\d{1,9})", text, re.MULTILINE):
        require_version(int(version[1]), VERSION, name)
    lines = (line.strip() for line in unicodedata.normalize("NFC", text).splitlines())
    return [line for line in lines if line and not line.startswith("#")]


class WordList:
    """One such file. Changing it keeps the person's own comments and order."""

    def __init__(self, path: Path, purpose: str) -> None:
        self.path = path
        self._purpose = purpose

    def read(self) -> list[str]:
        return entries(self._text(), self.path)

    def add(self, new: Iterable[str]) -> None:
        known = set(self.read())
        if lines := [entry for entry in dict.fromkeys(new) if entry not in known]:
            self._write((self._text().splitlines() or [f"{HEADER} {self._purpose}"]) + lines)

    def remove(self, unwanted: Callable[[str], bool]) -> None:
        if any(map(unwanted, self.read())):
            self._write(line for line in self._text().splitlines() if not unwanted(line.strip()))

    def _text(self) -> str:
        return self._decoded().text

    def _decoded(self) -> Decoded:
        return decode(self.path.read_bytes() if self.path.exists() else b"", name=str(self.path))

    def _write(self, lines: Iterable[str]) -> None:
        text, old = "".join(f"{line}\n" for line in lines), self._decoded()
        try:  # an encoding that was only guessed is kept, or a wrong guess would be made to last
            data = text.encode() if old.bom else old.encode(text)
        except UnicodeEncodeError as error:
            problem = f"is in {old.encoding}, which has no '{text[error.start]}'; save it as UTF-8"
            raise ForetypeError(f"{self.path} {problem}") from None
        make_private(self.path.parent)
        save(self.path, data, mode=PRIVATE)
