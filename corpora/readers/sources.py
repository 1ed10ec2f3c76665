"""What a source stands for: one file, a folder's files, standard input, a download or a log."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path

from corpora.readers import git, kinds, maildir
from corpora.readers.limits import HEAD
from corpora.readers.opened import Input, Opened
from corpora.storage.folders import walk
from lm.base.errors import ForetypeError
from lm.base.signatures import model_format

STDIN = "-"
_URL = re.compile(r"[a-z][a-z0-9+]+://", re.IGNORECASE)

Sources = str | Path | Iterable[str | Path]


def as_list(sources: Sources) -> list[str]:
    return [str(sources)] if isinstance(sources, str | Path) else list(map(str, sources))


def find_inputs(source: str, skipped: list[str]) -> list[Input]:
    name = label(source)
    if not source:  # an unset shell variable, which Path would take for this folder
        raise ForetypeError("a source's name is empty")
    if source == STDIN:
        return [Input(name, lambda: nullcontext(Opened(sys.stdin.buffer)))]
    if _URL.match(source):
        from corpora.readers.download import download

        return [Input(name, partial(download, source, name))]
    if repository := git.repository(source):
        return [Input(name, partial(git.log, repository, name))]
    if Path(source).is_dir():
        return list(_folder(Path(source), skipped))
    try:
        return [_file(Path(source), optional=False)]
    except OSError as error:
        raise ForetypeError(f"{name}: {error.strerror}") from None


def label(source: str) -> str:
    """A source's name in messages. A URL loses its password and query, which may be secret."""
    if _URL.match(source):
        return re.sub(r"(?<=://)[^/]*@|[?#].*", "", source)
    return "standard input" if source == STDIN else source


def describe(source: str) -> str:
    """A source's name for the record, which will be read from other folders."""
    if source == STDIN or _URL.match(source):
        return label(source)
    repository = git.repository(source)
    place = os.path.abspath(repository or source)  # noqa: PTH100 (symlinks stay as named)
    return ("commits of " if repository else "") + place.encode(errors="replace").decode()


def is_model_file(source: str) -> bool:
    """Whether `source` is a trained model, to be imported rather than read as text."""
    if source == STDIN or _URL.match(source) or not Path(source).is_file():
        return False
    with Path(source).open("rb") as file:
        return kinds.by_name(source) == kinds.MODEL or model_format(file.read(HEAD)) is not None


def _folder(folder: Path, skipped: list[str]) -> Iterator[Input]:
    for path in walk(folder, skipped.append, skipped.append, unhidden=maildir.is_folder):
        if kinds.by_name(path.as_posix()) == kinds.CODE:
            skipped.append(kinds.not_prose(str(path)))
        elif not maildir.is_housekeeping(path.as_posix()):
            yield _file(path, optional=True)


def _file(path: Path, optional: bool) -> Input:
    @contextmanager
    def opened() -> Iterator[Opened]:
        with path.open("rb") as file:
            yield Opened(
                file, kinds.by_name(path.as_posix()), path=path if path.is_file() else None
            )

    return Input(str(path), opened, path.stat().st_size, optional)
