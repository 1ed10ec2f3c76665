"""The one safe save, for files that belong to the user.

A new file takes the old one's place in one step, if it can be made its equal in everything but
content. If not, the old one is overwritten, while copies of both versions wait on the disk.
"""

import os
import stat
from contextlib import suppress
from enum import Enum
from pathlib import Path

from corpora.storage.home import data_dir, make_private
from lm.base.errors import ForetypeError
from lm.base.files import PRIVATE, atomic_write, copy_access, created, spare_name


class ChangedOnDisk(ForetypeError):
    """Saving would write over text that the caller has not seen."""


class _Anything(Enum):
    ANYTHING = 0


ANYTHING = _Anything.ANYTHING


def save(
    path: str | Path,
    data: bytes,
    expected: bytes | _Anything | None = ANYTHING,
    mode: int | None = None,
) -> None:
    """Make `data` the content of `path`, keeping its owners, access, attributes and links.

    If the file exists, it must still hold `expected`; None means that it must not exist. `mode` is
    for a new file. Raises ChangedOnDisk, ForetypeError or OSError, each of which names the file.
    """
    target = Path(os.path.realpath(path))
    try:
        status = Path(path).stat()
    except FileNotFoundError:
        if not target.parent.is_dir():
            raise ForetypeError(f"{path}: there is no folder {target.parent}") from None
        with atomic_write(path, mode) as file:
            file.write(data)
        return
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        raise ForetypeError(f"{path} is {kind}, not a text file")
    if expected is None:
        raise ChangedOnDisk(f"{path} already exists")
    # Replacing needs only the folder's permission, so the file's own is asked here.
    if not (status.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise ForetypeError(f"{path} is read-only")
    try:
        _save_over(target, data, expected, str(path))
    except OSError as error:
        error.filename, error.filename2 = str(path), None
        raise


def _save_over(target: Path, data: bytes, expected: bytes | _Anything, name: str) -> None:
    is_beside = os.access(target.parent, os.W_OK)
    folder = target.parent if is_beside else make_private(make_private(data_dir()) / "saving")
    new = spare_name(folder / target.name, "new")
    try:
        _write_copy(new, data)
        is_equal = is_beside and target.stat().st_nlink == 1 and copy_access(target, new)
        if isinstance(expected, bytes) and not _holds(target, expected):
            raise ChangedOnDisk(f"{name} has been changed on disk since it was read")
        if is_equal:
            with suppress(OSError):  # a file that is mounted on its own can't be replaced
                new.replace(target)
                return
        new.chmod(PRIVATE)
        _overwrite(target, data, new.with_suffix(".old"), name)
    finally:
        new.unlink(missing_ok=True)


def _overwrite(target: Path, data: bytes, backup: Path, name: str) -> None:
    old = target.read_bytes()
    try:
        _write_copy(backup, old)
    except BaseException:
        backup.unlink(missing_ok=True)
        raise
    try:
        _write_in_place(target, data)
    except BaseException:
        try:
            _write_in_place(target, old)
        except OSError as error:
            problem = f"{name} is half written ({error.strerror}); its old text is in {backup}"
            raise ForetypeError(problem) from None
        backup.unlink()
        raise
    backup.unlink()


def _holds(path: Path, data: bytes) -> bool:
    return path.stat().st_size == len(data) and path.read_bytes() == data


def _write_copy(path: Path, data: bytes) -> None:
    with created(path, PRIVATE) as file:
        file.write(data)


def _write_in_place(path: Path, data: bytes) -> None:
    # It is cut to length last, so that on a full disk the old text still has its room.
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())
