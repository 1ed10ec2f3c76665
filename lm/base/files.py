"""Replacing a file in one step, so that a failure never leaves half of one."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

PRIVATE = 0o600


@contextmanager
def atomic_write(path: str | Path, mode: int | None = None) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only if the block succeeds.

    A symlink stays and its target is replaced. Owners are kept, and so is the mode by default.
    """
    target = Path(os.path.realpath(path))
    old = target.stat() if target.exists() else None
    if mode is None and old:
        mode = stat.S_IMODE(old.st_mode)
    partial = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.partial")
    at_first = 0o666 if mode is None else PRIVATE
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, at_first)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old and hasattr(os, "chown"):
            for owners in ((-1, old.st_gid), (old.st_uid, -1)):
                with suppress(OSError):  # only root may give a file away
                    os.chown(partial, *owners)
        if mode is not None:
            partial.chmod(mode)
        partial.replace(target)
    except OSError as error:
        if error.filename in (None, partial, str(partial)) and error.errno:
            error.filename, error.filename2 = str(path), None  # the name that the user knows
        raise
    finally:
        partial.unlink(missing_ok=True)
