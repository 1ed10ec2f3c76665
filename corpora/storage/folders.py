"""The files of a folder that a person means when they name the folder."""

import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

_Tell = Callable[[str], None]
_MADE_BY_TOOLS = {"node_modules", "site-packages", "__pycache__", "__MACOSX"}


def is_hidden(name: str) -> bool:
    return name in _MADE_BY_TOOLS or (name.startswith(".") and name not in (".", ".."))


def walk(folder: Path, unreadable: _Tell, skipped: _Tell) -> Iterator[Path]:
    """Ordinary files, in order of name. Links may lead anywhere, so they are not followed."""

    def complain(error: OSError) -> None:
        unreadable(f"{error.filename}: {error.strerror}")

    for parent, folders, files in os.walk(folder, onerror=complain):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        for name in sorted(name for name in files + folders if not is_hidden(name)):
            path = Path(parent, name)
            try:
                mode = path.lstat().st_mode
            except OSError as error:
                complain(error)
                continue
            if stat.S_ISREG(mode):
                yield path
            elif stat.S_ISLNK(mode):
                skipped(f"{path}: a link, which is followed only if you name it")
