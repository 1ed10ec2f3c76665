"""The files of a folder that a person means when they name the folder."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

_MADE_BY_TOOLS = {"node_modules", "site-packages", "__pycache__", "__MACOSX"}


def is_hidden(name: str) -> bool:
    return name in _MADE_BY_TOOLS or (name.startswith(".") and name not in (".", ".."))


def walk(folder: Path, unreadable: Callable[[str], None]) -> Iterator[Path]:
    """Ordinary files, in order of name. Hidden ones and links to folders are passed over."""

    def complain(error: OSError) -> None:
        unreadable(f"{error.filename}: {error.strerror}")

    for parent, folders, files in os.walk(folder, onerror=complain):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        for name in sorted(files):
            if not is_hidden(name) and os.path.isfile(path := Path(parent, name)):  # noqa: PTH113
                yield path
