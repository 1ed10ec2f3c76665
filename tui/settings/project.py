"""A project's settings: the nearest .foretype.toml, or pyproject.toml with [tool.foretype].

They come with a repository that the user may not trust. So they name no path, model or command,
and are never written through a link that leads out of their folder.
"""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from corpora.storage.decoding import decode
from corpora.storage.saving import save
from corpora.storage.versions import require_version
from lm.base.errors import ForetypeError

if TYPE_CHECKING:
    from tui.settings.patterns import Patterns

VERSION = 1
OWN_FILE = ".foretype.toml"
PYPROJECT = "pyproject.toml"
DIALECTS = ("us", "gb")
MAX_BYTES = 1_000_000
_REPOSITORY_MARKS = (".git", ".hg", ".jj", ".svn")


class Project(NamedTuple):
    """Equal to another if their settings are, so that a change is noticed with `!=`."""

    folder: Path  # of `file`; if there is none, of the document
    file: Path | None = None
    words: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    dialect: str | None = None
    neural: bool | None = None  # None leaves it to the user; True uses only what is installed

    @property
    def file_for_words(self) -> Path:
        """If there is none yet, it is made at the repository's root, or beside the document."""
        return self.file or (repository_of(self.folder) or self.folder) / OWN_FILE

    def excludes(self, path: str | Path) -> bool:
        """Whether `exclude` names this file or folder, or a folder above it."""
        if not self.exclude or not (real := absolute(path)).is_relative_to(self.folder):
            return False
        patterns, inside = _patterns(self.exclude), real.relative_to(self.folder)
        way_down = [inside, *inside.parents][:-1]
        return any(patterns.verdict(each, each != inside or real.is_dir()) for each in way_down)

    def add_word(self, word: str) -> Project:
        """Add to `words`, keeping comments and layout, and return the project as it now stands."""
        (word,) = _words([word])
        now = project_in(self.folder)  # it may have been edited since it was read
        if word in now.words:
            return now
        file = now.file_for_words
        target = Path(os.path.realpath(file))
        if target != file and (target.name != file.name or file.parent not in target.parents):
            raise ForetypeError(f"{file} is a link to {target}; add the word there yourself")
        old = decode(file.read_bytes() if now.file else b"", "utf-8", name=str(file))
        new = old.encode(_with_word(old.text, file.name, word))
        save(file, new, expected=old.data if now.file else None)
        return project_in(self.folder)


def project_of(path: str | Path | None) -> Project:
    """The project of a file or a folder; of the current folder, given None."""
    path = absolute(path or ".")
    return project_in(path if os.path.isdir(path) else path.parent)  # noqa: PTH112 (never raises)


def project_in(folder: Path) -> Project:
    """A few `stat` calls, unless the file has changed since it was last read."""
    for above in (folder, *folder.parents):
        for name in (OWN_FILE, PYPROJECT):
            if os.path.isfile(file := above / name):  # noqa: PTH113 (never raises)
                about = file.stat()
                if found := _read(file, about.st_size, about.st_ino, about.st_ctime_ns):
                    return found
    return Project(folder)


def repository_of(folder: Path) -> Path | None:
    for above in (folder, *folder.parents):
        if any(os.path.lexists(above / mark) for mark in _REPOSITORY_MARKS):
            return above
    return None


def absolute(path: str | Path) -> Path:
    """Links among its folders are resolved. A link to a file belongs where the link stands."""
    path = Path(path)
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        return Path(os.path.realpath(path))
    return Path(os.path.realpath(path.parent), path.name)


@lru_cache(64)
def _read(file: Path, size: int, *stamp: int) -> Project | None:
    """None if it is a pyproject.toml that says nothing to us. `stamp` only keys the cache."""
    is_shared = file.name == PYPROJECT
    if is_shared and not os.access(file, os.R_OK):
        return None
    if size > MAX_BYTES:
        raise ForetypeError(f"{file}: over the limit of {MAX_BYTES // 10**6} MB for settings")
    data = file.read_bytes()
    if is_shared and b"foretype" not in data:
        return None
    import tomllib  # most runs have no project

    try:
        text = decode(data, "utf-8", name=file.name).text
        table: Any = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if is_shared and b"tool.foretype" not in data:
            return None
        raise ForetypeError(f"{file} is not valid TOML: {error}") from None
    if is_shared:
        tools = table.get("tool")
        if not isinstance(tools, dict) or (table := tools.get("foretype")) is None:
            return None
        if not isinstance(table, dict):
            raise ForetypeError(f"{file}: tool.foretype must be a table, as in [tool.foretype]")
    return Project(file.parent, file, **_settings(table, file))


def _settings(table: dict[str, Any], file: Path) -> dict[str, Any]:
    if type(version := table.get("version")) is int:
        require_version(version, VERSION, file)
    prefix = "tool.foretype." * (file.name == PYPROJECT)
    settings = {}
    for key, value in table.items():
        if key not in _READERS:
            from difflib import get_close_matches

            near = get_close_matches(key.lower(), _READERS, n=1)
            hint = f"did you mean {near[0]}?" if near else f"they are {', '.join(_READERS)}"
            raise ForetypeError(f"{file}: {prefix}{key} is not a setting; {hint}")
        try:
            settings[key] = _READERS[key](value)
        except ForetypeError as error:
            raise ForetypeError(f"{file}: {prefix}{key}: {error}") from None
    settings.pop("version", None)
    return settings


def _strings(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise ForetypeError('must be a list in brackets and quotes, such as ["one", "two"]')
    return tuple(value)


def _words(value: Any) -> tuple[str, ...]:
    words = tuple(unicodedata.normalize("NFC", word.strip()) for word in _strings(value))
    for word in words:
        if len(word.split()) != 1 or not word.isprintable():
            raise ForetypeError(f"'{word}' is not a single word")
    return words


def _exclude(value: Any) -> tuple[str, ...]:
    if (patterns := _strings(value)) and (refused := _patterns(patterns).refused):
        raise ForetypeError(f"'{refused[0]}' is not a gitignore pattern")
    return patterns


def _dialect(value: Any) -> str:
    if not isinstance(value, str) or value.lower() not in DIALECTS:
        raise ForetypeError(f'must be "us" or "gb", not {value!r}')
    return value.lower()


def _neural(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ForetypeError(f"must be true or false, not {value!r}")
    return value


def _version(value: Any) -> int:
    if type(value) is not int or value < 1:
        raise ForetypeError(f"must be a whole number from 1, not {value!r}")
    return value


_READERS: dict[str, Callable[[Any], Any]] = {
    "words": _words,
    "exclude": _exclude,
    "dialect": _dialect,
    "neural": _neural,
    "version": _version,
}


@lru_cache(64)
def _patterns(lines: tuple[str, ...]) -> Patterns:
    from tui.settings.patterns import Patterns  # slow to import

    return Patterns(lines)


def _with_word(text: str, name: str, word: str) -> str:
    """A list that is in order stays so."""
    import tomlkit  # slow to import, and seldom needed

    is_crlf = "\r\n" in text and text.count("\n") == text.count("\r\n")
    document: Any = tomlkit.parse(text.replace("\r\n", "\n") if is_crlf else text)
    table = document["tool"]["foretype"] if name == PYPROJECT else document
    if not text:
        table["version"] = VERSION
    if "words" not in table:
        table["words"] = tomlkit.array().multiline(True)
    folded = [each.casefold() for each in table["words"]]
    before = sum(each <= word.casefold() for each in folded)
    table["words"].insert(before if folded == sorted(folded) else len(folded), word)
    written = tomlkit.dumps(document)
    return written.replace("\n", "\r\n") if is_crlf else written
