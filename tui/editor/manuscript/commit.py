"""The messages that git asks an editor to write, and the comments that it strips from them."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

_NAMES = re.compile(r"[A-Z]+_EDITMSG|MERGE_MSG|SQUASH_MSG|EDIT_DESCRIPTION|git-rebase-todo")
_SCISSORS = "------------------------ >8 ------------------------"


def comment_pattern(path: Path | None) -> re.Pattern[str] | None:
    """What matches the comments in this file, if it is one of git's."""
    if path is None or not _NAMES.fullmatch(path.name):
        return None
    mark = re.escape(_comment_mark())
    # Below the scissors is the diff of `git commit --verbose`.
    return re.compile(rf"^{mark} {_SCISSORS}(?s:.*)|^{mark}[^\r\n]*", re.MULTILINE)


def _comment_mark() -> str:
    mark = ""
    with suppress(OSError):
        command = ["git", "config", "--get", "core.commentChar"]
        mark = subprocess.run(command, capture_output=True, encoding="utf-8").stdout.strip()
    return "#" if mark in ("", "auto") else mark
