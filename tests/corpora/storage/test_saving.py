import errno
import os
import signal
import struct
import subprocess
import sys

import pytest

from corpora.storage import saving
from corpora.storage.saving import ChangedOnDisk, save
from lm import ForetypeError

OLD, NEW = b"Owls hnut mice at night.\n", b"Owls hunt.\n"
ACL = "system.posix_acl_access"
NOBODY = 0xFFFFFFFF
# Linux's form of: user::rw-, user:4242:rw-, group::---, mask::rw-, other::---
ONE_MORE_USER = struct.pack("<I", 2) + b"".join(
    struct.pack("<HHI", *entry)
    for entry in [(1, 6, NOBODY), (2, 6, 4242), (4, 0, NOBODY), (16, 6, NOBODY), (32, 0, NOBODY)]
)
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX access and links")


@pytest.fixture
def note(tmp_path):
    path = tmp_path / "notes" / "note.txt"
    path.parent.mkdir()
    path.write_bytes(OLD)
    return path


@pytest.fixture
def twin(note):
    path = note.with_name("twin.txt")
    path.hardlink_to(note)
    return path


def contents(folder):
    return sorted(path.read_bytes() for path in folder.iterdir())


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except (AttributeError, OSError):
        pytest.skip(f"this system has no {name}")


def test_mode_and_symlink_stay(note):
    note.chmod(0o640)
    link = note.with_name("link.txt")
    link.symlink_to(note.name)
    save(link, NEW, expected=OLD)
    assert (link.is_symlink(), note.stat().st_mode & 0o777) == (True, 0o640)
    assert contents(note.parent) == [NEW, NEW]


def test_acl_and_attributes_stay(note):
    set_attribute(note, ACL, ONE_MORE_USER)
    set_attribute(note, "user.colour", b"tawny")
    before = note.stat()
    save(note, NEW)
    assert (os.getxattr(note, ACL), os.getxattr(note, "user.colour")) == (ONE_MORE_USER, b"tawny")
    assert (note.stat().st_mode, note.read_bytes()) == (before.st_mode, NEW)


def test_the_folders_default_acl_is_not_picked_up(note):
    set_attribute(note.parent, "system.posix_acl_default", ONE_MORE_USER)
    save(note, NEW)
    assert ACL not in os.listxattr(note)


def test_a_file_whose_attributes_cannot_be_copied_is_written_in_place(note, monkeypatch):
    def refuse(*arguments):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    set_attribute(note, "user.colour", b"tawny")
    monkeypatch.setattr(os, "setxattr", refuse)
    save(note, NEW)
    assert (os.getxattr(note, "user.colour"), contents(note.parent)) == (b"tawny", [NEW])


def test_the_owner_stays(note):
    if os.geteuid():
        pytest.skip("only root can give a file away")
    os.chown(note, 4242, 4243)
    save(note, NEW)
    assert (note.stat().st_uid, note.stat().st_gid) == (4242, 4243)


def test_both_hard_links_get_the_new_text(note, twin):
    save(note, NEW, expected=OLD)
    assert note.samefile(twin)
    assert contents(note.parent) == [NEW, NEW]


def test_a_full_disk_puts_the_old_text_back(note, twin, monkeypatch):
    def half(path, data):
        monkeypatch.undo()
        path.write_bytes(data[:4])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(saving, "_write_in_place", half)
    with pytest.raises(OSError, match=r"No space.*note\.txt"):
        save(note, NEW)
    assert contents(note.parent) == [OLD, OLD]


def test_a_kill_in_mid_write_loses_neither_version(note, twin):
    program = (
        "import os, sys; from corpora.storage import saving\n"
        "saving._write_in_place = lambda at, _: (at.write_text('Ow'), os.kill(os.getpid(), 9))\n"
        f"saving.save(sys.argv[1], {NEW!r})"
    )
    assert subprocess.run([sys.executable, "-c", program, note]).returncode == -signal.SIGKILL
    copies = {path.suffix: path for path in note.parent.glob(".note.txt.*")}
    assert (copies[".old"].read_bytes(), copies[".new"].read_bytes()) == (OLD, NEW)
    assert {path.stat().st_mode & 0o077 for path in copies.values()} == {0}


@pytest.mark.parametrize("expected", [None, b"Other text.\n", OLD.upper()])
def test_text_that_was_not_seen_is_not_written_over(note, expected):
    with pytest.raises(ChangedOnDisk, match=r"note\.txt"):
        save(note, NEW, expected=expected)
    assert contents(note.parent) == [OLD]


def test_refusals_name_the_cause(note):
    note.chmod(0o444)
    os.mkfifo(note.with_name("pipe"))
    causes = {"note.txt": "read-only", "pipe": "a pipe", ".": "a folder", "a/b": "no folder"}
    for name, cause in causes.items():
        with pytest.raises(ForetypeError, match=cause):
            save(note.parent / name, NEW)
    assert note.read_bytes() == OLD
