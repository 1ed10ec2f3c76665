"""Replacing a file in one step, so that a failure never leaves half of one."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

PRIVATE = 0o600
SHARED = 0o666  # less the umask, as for any new file


@contextmanager
def atomic_write(path: str | Path, mode: int | None = None) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only if the block succeeds.

    A symlink stays and its target is replaced. Owners, access and attributes are kept as far as
    the system allows, but a `mode` overrules the access.
    """
    target = Path(os.path.realpath(path))
    exists = target.exists()
    partial = spare_name(target, "partial")
    try:
        with created(partial, PRIVATE if exists or mode else SHARED) as file:
            yield file
        if exists:
            copy_access(target, partial, mode)
        elif mode:
            partial.chmod(mode)
        partial.replace(target)
    except OSError as error:
        if error.filename in (None, partial, str(partial)) and error.errno:
            error.filename, error.filename2 = str(path), None  # the name that the user knows
        raise
    finally:
        with suppress(OSError):
            partial.unlink()


def spare_name(path: Path, suffix: str) -> Path:
    """A hidden name beside `path` that nothing else has."""
    return path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.{suffix}")


@contextmanager
def created(path: Path, mode: int) -> Iterator[BinaryIO]:
    """Yield a new file, which is on the disk when the block ends."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def copy_access(old: Path, new: Path, mode: int | None = None) -> bool:
    """Give `new` the owners, mode, ACL and attributes of `old`. False if some may be missing."""
    status = old.stat()
    if hasattr(os, "chown"):
        for owners in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):  # only root may give a file away
                os.chown(new, *owners)
    copied = hasattr(os, "listxattr") and _copy_attributes(old, new)
    with suppress(PermissionError):  # a FAT disk has no modes
        new.chmod(stat.S_IMODE(status.st_mode) if mode is None else mode)
    now = new.stat()
    return copied and all(
        getattr(now, field) == getattr(status, field) for field in ("st_uid", "st_gid", "st_mode")
    )


def _copy_attributes(old: Path, new: Path) -> bool:
    """On Linux an ACL is one of the extended attributes."""
    try:
        wanted, present = _attributes(old), _attributes(new)
        for name in present.keys() - wanted.keys():  # such as the folder's default ACL
            os.removexattr(new, name)
        for name, value in wanted.items() - present.items():
            os.setxattr(new, name, value)
    except OSError:
        return False
    return True


def _attributes(path: Path) -> dict[str, bytes]:
    try:
        return {name: os.getxattr(path, name) for name in os.listxattr(path)}
    except OSError as error:
        if error.errno == errno.ENOTSUP:
            return {}
        raise
