import json
import subprocess
import sys
from pathlib import Path

import pytest

import lm
from corpora.storage.decoding import decode
from tui.cli import inputs
from tui.cli.findings import diff

WRONG = "Dear Ann,\n\nThe café  was shut.\tI recieved your mesage"
RIGHT = "Dear Ann,\n\nThe café  was shut.\tI received your message"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and links")


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_findings_have_a_line_and_a_column(foretype, line_end):
    write("a.txt", WRONG.replace("\n", line_end))
    result = foretype("check", "a.txt")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "a.txt:3:23: misspelt: recieved -> received",
        "a.txt:3:37: misspelt: mesage -> message",
    ]


@pytest.mark.parametrize("text", [RIGHT, ""])
def test_a_clean_file_is_silent_and_untouched(foretype, text):
    before = write("a.txt", text).stat().st_ino
    result = foretype("check", "--fix", "a.txt")
    assert (result.exit_code, result.output, Path("a.txt").stat().st_ino) == (0, "", before)


def test_json_from_a_pipe(foretype):
    (found,) = json.loads(foretype("check", "--json", stdin="They sold there boat.").stdout)
    assert found.pop("alternatives")[0] == "their"
    place = {"path": "<stdin>", "line": 1, "column": 11, "start": 10, "end": 15}
    assert found == {**place, "kind": "confused", "word": "there"}


def test_unknown_words_are_findings_but_are_not_fixed(foretype):
    text = "We saw the xqzvbrkt there."
    result = foretype("check", "--fix", stdin=text)
    assert (result.exit_code, result.stdout) == (1, text)
    assert "<stdin>:1:12: unknown: xqzvbrkt" in result.stderr
    assert foretype("check", "--no-unknown", stdin=text).exit_code == 0
    foretype("words", "add", "xqzvbrkt")
    assert foretype("check", stdin=text).exit_code == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_fix_keeps_every_other_byte(foretype, encoding):
    def saved(text):
        return text.replace("\n", "\r\n", 1).encode(encoding)

    path = write("a.txt", saved(WRONG))
    assert foretype("check", "--fix", path).exit_code == 1
    assert path.read_bytes() == saved(RIGHT)
    assert list(Path().iterdir()) == [path]
    assert foretype("check", "--fix", "-", stdin=saved(WRONG)).stdout_bytes == saved(RIGHT)


@posix
def test_fix_keeps_links_and_permissions_and_respects_read_only(foretype):
    write("a.txt", WRONG).chmod(0o640)
    write("locked.txt", WRONG).chmod(0o444)
    Path("link.txt").symlink_to("a.txt")
    result = foretype("check", "--fix", "locked.txt", "link.txt")
    assert result.exit_code == 2
    assert "locked.txt: not fixed, as it is read-only" in result.stderr
    assert Path("locked.txt").read_bytes() == WRONG.encode()
    assert Path("link.txt").is_symlink()
    assert Path("a.txt").read_bytes() == RIGHT.encode()
    assert Path("a.txt").stat().st_mode & 0o777 == 0o640


def test_fix_does_not_overwrite_a_change_made_meanwhile(foretype, monkeypatch):
    path = write("a.txt", WRONG)
    monkeypatch.setattr("tui.cli.check.findings", lambda *_: path.write_text("Newer") and [])
    result = foretype("check", "--fix", path)
    assert (result.exit_code, path.read_text()) == (2, "Newer")
    assert "changed while it was checked" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_the_diff_applies(foretype, encoding):
    def saved(text):
        return (text + ".\r\n\r\n" + "It is a fine day.\r\n" * 9 + text).encode(encoding)

    path = write("docs/my notes.txt", saved(WRONG))
    patch = foretype("check", "--diff", path).stdout_bytes
    assert (path.read_bytes(), patch.count(b"@@ -")) == (saved(WRONG), 2)
    subprocess.run(["git", "apply", "-p0", "--whitespace=nowarn"], input=patch, check=True)
    assert path.read_bytes() == saved(RIGHT)


def test_a_diff_may_join_lines_and_shows_no_escape():
    document = decode(b"a wonder\nful day\n\x1b[2J\n", "a.txt")
    patch = diff(
        "a.txt", document, [lm.Issue(2, 12, "misspelt", [lm.Alternative("wonderful")])]
    ).decode()
    expected = ["@@ -1,3 +1,2 @@", "-a wonder", "-ful day", "+a wonderful day", " ␛[2J"]
    assert patch.splitlines()[2:] == expected


def test_folders_give_their_prose_files(foretype):
    for name in ["README", "b/NOTES.MD", "run.py", "Makefile", ".git/a.txt", "node_modules/a.md"]:
        write(f"project/{name}", WRONG)
    found = json.loads(foretype("check", "project", "--json").stdout)
    assert {Path(finding["path"]).name for finding in found} == {"README", "NOTES.MD"}


@posix
def test_fixing_a_folder_changes_nothing_outside_it(foretype):
    outside = write("outside.txt", WRONG)
    Path("project").mkdir()
    Path("project/link.txt").symlink_to(outside.absolute())
    assert "link.txt: a link" in foretype("check", "--fix", "project").stderr
    assert outside.read_bytes() == WRONG.encode()


def test_unreadable_files_are_named_and_the_rest_are_checked(foretype, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_BYTES", 100)
    files = write("photo.jpg", b"\xff\xd8\0"), write("big.txt", RIGHT * 9), write("a.txt", WRONG)
    result = foretype("check", "gone.txt", *files)
    gone, photo, big = result.stderr.splitlines()
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 2)
    assert "gone.txt: No such file" in gone
    assert "photo.jpg: a binary file" in photo
    assert "big.txt: over the limit" in big


def test_two_outputs_cannot_share_stdout(refused):
    assert "Only one of" in refused("check", "--fix", "--json", stdin=WRONG)
