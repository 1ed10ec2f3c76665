"""The files of a folder that a person means when they name the folder."""

import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

_Tell = Callable[[str], None]
_MADE_BY_TOOLS = {"node_modules", "site-packages", "__pycache__", "__MACOSX"}


def is_hidden(name: str) -> bool:
    return name in _MADE_BY_TOOLS or (name.startswith(".") and name not in (".", ".."))


def walk(
    folder: Path,
    unreadable: _Tell,
    skipped: _Tell,
    leave: Callable[[Path, bool], bool] | None = None,
    unhidden: Callable[[Path], bool] = lambda folder: False,
) -> Iterator[Path]:
    """Ordinary files, in order of name. Links may lead anywhere, so they are not followed.

    `leave(path, is_folder)` says what else to pass over in silence, with all that is under it.
    `unhidden` picks hidden folders to enter all the same.
    """

    def wanted(parent: str, names: list[str], are_folders: bool) -> list[str]:
        shown = (
            n for n in names if not is_hidden(n) or (are_folders and unhidden(Path(parent, n)))
        )
        return [
            name for name in sorted(shown) if not (leave and leave(Path(parent, name), are_folders))
        ]

    def complain(error: OSError) -> None:
        unreadable(f"{error.filename}: {error.strerror}")

    for parent, folders, files in os.walk(folder, onerror=complain):
        folders[:] = wanted(parent, folders, True)
        for name in sorted(wanted(parent, files, False) + folders):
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
