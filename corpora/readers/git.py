"""A repository's commit messages."""

import io
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from corpora.readers import kinds
from corpora.readers.opened import Opened, Unpacked
from lm.base.errors import ForetypeError
from lm.text.markup import as_prose

PREFIX = "git:"
_END = "\f\n"  # a line of its own after each message
_LOG = ["log", "--no-merges", "--no-show-signature", "--encoding=UTF-8", "--format=%B%n%x0c"]


def repository(source: str) -> Path | None:
    """The repository that `source` names, as `git:PATH` or by git's own folder."""
    if source.startswith(PREFIX):
        return Path(source.removeprefix(PREFIX)).expanduser()
    path = Path(source)
    return path if path.name.endswith(".git") and (path / "HEAD").is_file() else None


@contextmanager
def log(path: Path, name: str) -> Iterator[Opened]:
    with tempfile.TemporaryFile() as file:
        try:
            done = subprocess.run(
                ["git", "-C", str(path), *_LOG],
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=subprocess.PIPE,
            )
        except FileNotFoundError:
            raise ForetypeError(f"{name}: reading commit messages needs git") from None
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise ForetypeError(f"{name}: {reason.removeprefix('fatal: ')}")
        file.seek(0)
        yield Opened(file, kinds.COMMITS)


def commit_prose(source: Unpacked) -> Iterator[str]:
    """Each message without its trailers, quotations and code."""
    lines = io.TextIOWrapper(source.file, "utf-8", "replace")
    for is_end, message in groupby(lines, _END.__eq__):
        if not is_end:
            yield as_prose(source.sieved("".join(message)), "commit") + "\n\n"
