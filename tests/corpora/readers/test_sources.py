"""Files, folders, archives, pipes, URLs and repositories, and the limits on them."""

import bz2
import gzip
import io
import lzma
import subprocess
import sys
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpora.readers import limits, read_prose, read_verbatim
from corpora.storage import decoding
from lm import ForetypeError

JPEG = b"\xff\xd8\xff\xe0\0\x10JFIF\0"


def words(*sources, skipped=None):
    return " ".join("".join(read_prose(sources, skipped)).split())


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


PACKERS = {
    "a.md.gz": lambda data: gzip.compress(data, mtime=0),
    "a.MD.BZ2": bz2.compress,
    "a.md.xz": lzma.compress,
    "a.zip": lambda data: zipped({"notes/a.md": data}),
    "a.tgz": lambda data: gzip.compress(tarred({"./a.md": data}), mtime=0),
    "nested.zip": lambda data: zipped({"b.zip": zipped({"a.md.xz": lzma.compress(data)})}),
}


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    return write


@pytest.mark.parametrize("name", PACKERS)
def test_archives_are_read_through(write, name):
    assert words(write(name, PACKERS[name](b"Owls *hunt*."))) == "Owls hunt."


@pytest.mark.parametrize("name", PACKERS)
def test_an_archive_cut_short_is_named(write, name):
    data = PACKERS[name](b"Owls hunt. " * 50)
    with pytest.raises(ForetypeError, match=f"{name}.*damaged or cut short"):
        words(write(name, data[: len(data) // 2]))


TWO_FILES = tarred({"a.txt": b"Owls hunt.", "b.txt": b"Bees hum."})


@pytest.mark.parametrize(
    "data",
    [
        TWO_FILES[:1100],
        TWO_FILES[:1024],
        TWO_FILES[:1024] + b"?" + TWO_FILES[1025:],
        TWO_FILES[:1024] + bytes(512) + TWO_FILES[1536:],
        gzip.compress(TWO_FILES)[:-8] + bytes(8),
    ],
    ids=["cut in a header", "cut between files", "bad header", "wiped header", "bad checksum"],
)
def test_a_damaged_tar_is_never_taken_for_a_shorter_one(write, data):
    with pytest.raises(ForetypeError, match=r"a\.tar: damaged or cut short"):
        words(write("a.tar", data))


def test_tars_that_were_joined_are_both_read(write):
    assert words(write("a.tar", TWO_FILES * 2)) == "Owls hunt. Bees hum. Owls hunt. Bees hum."


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(PACKERS)), st.integers(0), st.integers(0, 255))
def test_damage_is_an_error_and_never_a_crash(write, name, at, byte):
    data = bytearray(PACKERS[name](b"Owls hunt. " * 50))
    data[at % len(data)] = byte
    try:
        assert words(write(name, data))
    except ForetypeError as error:
        assert name in str(error)


def test_a_folder_skips_and_reports_what_is_not_prose(write, tmp_path):
    files = {"b/two.md": b"Two", "a.txt": b"One", "photo.txt": JPEG, "run.py": b"import os"}
    hidden = {".git/config": b"hidden", "node_modules/x/README.md": b"vendored"}
    for name, content in (files | hidden).items():
        write(f"notes/{name}", content)
    for source in (tmp_path / "notes", write("notes.zip", zipped(files | hidden))):
        skipped = []
        assert words(source, skipped=skipped) == "One Two"
        binary, code = sorted(skipped)
        assert "photo.txt: a binary file" in binary
        assert "run.py: code or data" in code


def test_files_do_not_run_together(write):
    text = "".join(read_prose([write("a.txt", b"One"), write("b.txt", b"two")]))
    assert text == "One\n\ntwo\n\n"


def test_a_missing_file_fails_before_any_is_read(write, tmp_path):
    with pytest.raises(ForetypeError, match=r"gone\.txt: No such file"):
        next(read_prose([write("a.txt", b"One"), tmp_path / "gone.txt"]))


def test_an_empty_file_among_others_is_reported(write):
    skipped, empty = [], write("empty.txt", b"\n")
    assert words(write("a.txt", b"One"), empty, skipped=skipped) == "One"
    assert skipped == [f"{empty}: no words"]


def test_standard_input_may_be_an_archive(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(zipped({"a.html": "<p>Hi"}))))
    assert words("-") == "Hi"


def test_a_large_file_is_streamed_in_whole_lines(write, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK", 100_000)
    fractions = []
    pieces = read_verbatim([write("a.txt", b"owls hunt\r\n" * 100_000)], progress=fractions.append)
    first = next(pieces)
    assert first.endswith("hunt\n")
    assert fractions[-1] < 0.2
    assert first + "".join(pieces) == "owls hunt\n" * 100_000
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1


def test_an_endless_line_is_broken_at_spaces_or_refused(write, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK", 64)
    monkeypatch.setattr(limits, "MAX_LINE", 100)
    assert words(write("a.txt", b"owls " * 200)).split() == ["owls"] * 200
    with pytest.raises(ForetypeError, match="a line with no spaces"):
        words(write("b.txt", b"a" * 500))


@pytest.mark.parametrize("name", ["a.md.gz", "a.md.xz", "a.zip"])
def test_a_bomb_is_refused_even_in_a_folder(write, monkeypatch, name):
    monkeypatch.setattr(limits, "RATIO_FROM", 100_000)
    bomb = write(f"notes/{name}", PACKERS[name](b"a\n" * 500_000))
    with pytest.raises(ForetypeError, match="unpacks to over 200 times its size"):
        words(bomb.parent)


def test_archives_may_not_nest_for_ever(write):
    data = b"Owls"
    for _ in range(limits.MAX_ARCHIVE_DEPTH + 1):
        data = gzip.compress(data)
    with pytest.raises(ForetypeError, match="nested over"):
        words(write("a.gz", data))


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = {
            "/caf%C3%A9": (200, {"Content-Type": "text/html"}, b"<p>Owls <b>hunt</b>."),
            "/a.md.gz": (200, {}, gzip.compress(b"Owls *hunt*.")),
            "/header": (200, {"Content-Type": "text/html; charset=koi8-u"}, b"<p>\xa7"),
            "/meta": (200, {}, b'<html><meta content="text/html; charset=koi8-u"><p>\xa7'),
            "/both": (200, {"Content-Type": "text/html; charset=koi8-u"}, b"<meta charset=l2>\xa7"),
            "/moved": (302, {"Location": "/a.md.gz"}, b""),
            "/huge": (200, {"Content-Length": str(10**12)}, b"Owls"),
            "/unsized": (200, {}, b"Owls hunt. " * 1000),
            "/short": (200, {"Content-Length": "100"}, b"Owls"),
        }.get(self.path, (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Pages) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("path", ["/café", "/a.md.gz", "/moved"])
def test_a_url_is_downloaded(site, path):
    assert words(site + path) == "Owls hunt."


@pytest.mark.parametrize("path", ["/header", "/meta", "/both"])
def test_a_pages_declared_charset_is_used(site, path):
    assert words(site + path) == "ї"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/gone?token=secret", "/gone: the server said 404"),
        ("/huge", "/huge: over the limit"),
        ("/unsized", "/unsized: over the limit"),
        ("/short", "/short: the download was cut short"),
    ],
)
def test_a_failed_download_names_its_cause(site, monkeypatch, path, cause):
    monkeypatch.setattr(limits, "MAX_DOWNLOAD", 5000)
    with pytest.raises(ForetypeError, match=cause):
        words(site + path)


def test_only_web_urls_are_read(write):
    with pytest.raises(ForetypeError, match="only http and https"):
        words(write("a.txt", b"Owls").as_uri())


def test_commit_messages(tmp_path):
    def git(*arguments):
        who = ["-c", "user.name=Ann", "-c", "user.email=ann@example.org", "-c", "commit.gpgsign=0"]
        subprocess.run(["git", "-C", tmp_path, *who, *arguments], check=True, capture_output=True)

    git("init")
    with pytest.raises(ForetypeError, match="does not have any commits"):
        words(f"git:{tmp_path}")
    body = "They were hungry.\n\n    feed(owls)\n\nFixes: 12\nSigned-off-by: Ann <ann@example.org>"
    git("commit", "--allow-empty", "-m", "Feed the owls", "-m", body)
    git("commit", "--allow-empty", "-m", "Open the café")
    expected = "Open the café\n\nFeed the owls\n\nThey were hungry."
    assert "".join(read_prose([f"git:{tmp_path}"])).strip() == expected
    assert "".join(read_prose([tmp_path / ".git"])).strip() == expected
