"""What a file's name and whereabouts say about how to read it."""

from pathlib import Path
from typing import NamedTuple

from lm.text.markup import check_kind, kind_of


class Origin(NamedTuple):
    kind: str | None  # None if the text itself must tell
    comment: str = "#"  # what git's comments begin with; "auto" if git chooses


def origin_of(path: str | Path | None, kind: str | None = None) -> Origin:
    """A `kind` that is given overrules the name."""
    kind = check_kind(kind) if kind else kind_of(path) if path else None
    return Origin(kind, _git_comment(path)) if kind == "commit" else Origin(kind)


def _git_comment(path: str | Path | None) -> str:
    """core.commentChar and core.commentString are one setting to git, and the last wins."""
    import subprocess  # slow to import, and only commits need it

    command = ["git", "config", "--null", "--get-regexp", r"^core\.comment(char|string)$"]
    try:
        folder = Path(path or "").absolute().parent if path else None
        said = subprocess.run(command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
    except OSError:
        return "#"
    return said.stdout.decode(errors="replace").rstrip("\0").rpartition("\n")[2] or "#"
