import codecs
import errno
import os
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpora.storage.saving import ChangedOnDisk
from lm import ForetypeError
from tui.editor.manuscript.buffer import MAX_SIZE, Buffer
from tui.editor.manuscript.file import TextFile, Unencodable

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions and links")
FORMS = [
    ("utf-8", b""),
    ("utf-8", codecs.BOM_UTF8),
    ("utf-16-le", codecs.BOM_UTF16_LE),
    ("utf-16-be", codecs.BOM_UTF16_BE),
    ("utf-32-le", codecs.BOM_UTF32_LE),
    ("cp1252", b""),
]
AWKWARD = [
    "\r\n",
    "\n",
    "\r",
    "\x0c",
    "\x0b",
    "\x85",
    "\u2028",
    "\ufeff",
    "\x1b[2J",
    "e\u0301",
    "£",
]
characters = st.characters(exclude_categories=["Cs"], exclude_characters="\0")
texts = st.lists(st.sampled_from(AWKWARD) | st.text(characters, max_size=8)).map("".join)
shares_a_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "folder" / "note.txt"
    path.parent.mkdir()
    path.write_bytes(b"old")
    return path


@shares_a_folder
@given(texts, st.sampled_from(FORMS))
def test_opening_and_saving_any_text_file_changes_no_byte(path, text, form):
    encoding, bom = form
    data = bom + f"a{text}".encode(encoding, "ignore")
    path.write_bytes(data)
    file = TextFile.open(path, None if bom else encoding)
    buffer = Buffer(file.decoded.text)
    file = file.save(buffer.text)
    assert path.read_bytes() == data
    buffer.replace(1, 1, "new")
    file.save(buffer.text)
    assert path.read_bytes() == bom + f"anew{text}".encode(encoding, "ignore")


@shares_a_folder
@given(st.binary(max_size=40))
def test_any_bytes_are_either_refused_or_kept(path, data):
    path.write_bytes(data)
    try:
        file = TextFile.open(path)
    except ForetypeError as error:
        assert "note.txt" in str(error)
    else:
        file.save(file.decoded.text)
    assert path.read_bytes() == data


@posix_only
def test_saving_keeps_the_link_and_the_permissions(path):
    path.chmod(0o640)
    link = path.with_name("link.txt")
    link.symlink_to(path)
    TextFile.open(link).save("new")
    assert link.is_symlink()
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o640)


def test_a_read_only_file_is_left_alone(path):
    path.chmod(0o444)
    with pytest.raises(ForetypeError, match="read-only"):
        TextFile.open(path).save("new", overwrite=True)
    assert path.read_text() == "old"


def test_a_full_disk_leaves_the_file_whole_and_no_litter(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError):
        TextFile.open(path).save("new")
    assert [(each.name, each.read_text()) for each in path.parent.iterdir()] == [
        ("note.txt", "old")
    ]


def test_a_change_on_disk_is_noticed_even_at_the_same_size_and_time(path):
    file, before = TextFile.open(path), path.stat()
    path.write_bytes(b"odd")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(ChangedOnDisk):
        file.save("new")
    file.save("new", overwrite=True)
    assert path.read_text() == "new"


def test_a_file_that_appeared_meanwhile_is_not_written_over(path):
    file = TextFile.open(path.with_name("new.txt"))
    file.path.write_text("theirs")
    with pytest.raises(ChangedOnDisk, match="already exists"):
        file.save("mine")


def test_a_character_that_the_encoding_lacks_is_named(path):
    path.write_bytes("café\n".encode("cp1252"))
    file = TextFile.open(path, "cp1252")
    with pytest.raises(Unencodable, match=r"cp1252.*“→” \(line 2\)"):
        file.save("café\n→")
    file.in_utf8().save("café\n→")
    assert path.read_bytes() == "café\n→".encode()


def test_what_is_no_document_is_refused_with_the_reason(path):
    with pytest.raises(ForetypeError, match="a folder"):
        TextFile.open(path.parent)
    path.write_bytes(b"\xff\xd8\xff\xe0\0\x10JFIF\0")
    with pytest.raises(ForetypeError, match="binary"):
        TextFile.open(path)
    path.write_bytes(b"a" * (MAX_SIZE + 1))
    with pytest.raises(ForetypeError, match="limit of 10,000,000 characters"):
        TextFile.open(path)


def test_whatever_the_buffer_can_hold_opens_again(path):
    text = "é" * MAX_SIZE
    TextFile.open(path).save(text)
    assert TextFile.open(path).decoded.text == text


def test_a_new_file_is_written_in_the_encoding_that_was_named(path):
    TextFile.open(path.with_name("new.txt"), "koi8-r").save("да")
    assert path.with_name("new.txt").read_bytes() == b"\xc4\xc1"


@posix_only
def test_a_pipe_is_refused_and_not_waited_for(path):
    os.mkfifo(path.with_name("pipe"))
    with pytest.raises(ForetypeError, match="pipe"):
        TextFile.open(path.with_name("pipe"))
