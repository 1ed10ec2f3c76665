"""Patterns as .gitignore has them."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from pathspec import GitIgnoreSpec


class Patterns:
    def __init__(self, lines: Iterable[str]) -> None:
        """Lines that make no sense are passed over, as git does, and listed in `refused`."""
        self.refused: list[str] = []
        # pathspec reads "a/" as what is inside the folder, so folders get a list of their own.
        for_files: list[Any] = []
        for_folders: list[Any] = []
        for line in lines:
            try:
                for_files += GitIgnoreSpec.from_lines([line] * (line.rstrip()[-1:] != "/")).patterns
                for_folders += GitIgnoreSpec.from_lines([re.sub(r"/\s*$", "", line)]).patterns
            except (ValueError, re.error):
                self.refused.append(line)
        self._specs = GitIgnoreSpec(for_files), GitIgnoreSpec(for_folders)

    def verdict(self, path: PurePath, is_folder: bool) -> bool | None:
        """Whether a path, from the patterns' own folder, is left out. None if none speaks of it."""
        return self._specs[is_folder].check_file(path.as_posix()).include
