import json
import subprocess
import sys
from pathlib import Path

import pytest

import lm
from tui.cli import inputs
from tui.cli.check.findings import findings, full, github

WRONG = "Dear Ann,\n\nThe café  was shut.\tI recieved your mesage"
RIGHT = "Dear Ann,\n\nThe café  was shut.\tI received your message"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and links")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_findings_have_a_line_and_a_column(foretype, write, line_end):
    write("a.txt", WRONG.replace("\n", line_end))
    result = foretype("check", "a.txt")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "a.txt:3:23: misspelt: recieved -> received",
        "a.txt:3:37: misspelt: mesage -> message",
    ]


@pytest.mark.parametrize("text", [RIGHT, ""])
def test_a_clean_file_is_silent_and_untouched(foretype, write, text):
    before = write("a.txt", text).stat().st_ino
    result = foretype("check", "--fix", "a.txt")
    assert (result.exit_code, result.output, Path("a.txt").stat().st_ino) == (0, "", before)


def test_json_from_a_pipe(foretype):
    (found,) = json.loads(foretype("check", "--json", stdin="They sold there boat.").stdout)
    assert found.pop("alternatives")[0] == "their"
    assert "their" in found.pop("reason")
    assert found.pop("certain") in (True, False)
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
def test_fix_keeps_every_other_byte(foretype, write, encoding):
    def saved(text):
        return text.replace("\n", "\r\n", 1).encode(encoding)

    path = write("a.txt", saved(WRONG))
    assert foretype("check", "--fix", path).exit_code == 1
    assert path.read_bytes() == saved(RIGHT)
    assert list(Path().iterdir()) == [path]
    assert foretype("check", "--fix", "-", stdin=saved(WRONG)).stdout_bytes == saved(RIGHT)


@posix
def test_fix_keeps_links_and_permissions_and_respects_read_only(foretype, write):
    write("a.txt", WRONG).chmod(0o640)
    write("locked.txt", WRONG).chmod(0o444)
    Path("link.txt").symlink_to("a.txt")
    result = foretype("check", "--fix", "locked.txt", "link.txt")
    assert result.exit_code == 2
    assert "locked.txt: not fixed: it is read-only" in result.stderr
    assert Path("locked.txt").read_bytes() == WRONG.encode()
    assert Path("link.txt").is_symlink()
    assert Path("a.txt").read_bytes() == RIGHT.encode()
    assert Path("a.txt").stat().st_mode & 0o777 == 0o640


def test_fix_does_not_overwrite_a_change_made_meanwhile(foretype, write, monkeypatch):
    path = write("a.txt", WRONG)
    monkeypatch.setattr("tui.cli.check._is_made", lambda *_: path.write_text("Newer"))
    result = foretype("check", "--fix", path)
    assert (result.exit_code, path.read_text()) == (2, "Newer")
    assert "a.txt: not fixed: it has been changed on disk" in result.stderr


def test_unreadable_files_are_named_and_the_rest_are_checked(foretype, write, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_BYTES", 100)
    files = write("photo.jpg", b"\xff\xd8\0"), write("big.txt", RIGHT * 9), write("a.txt", WRONG)
    result = foretype("check", "gone.txt", *files)
    gone, photo, big = result.stderr.splitlines()
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 2)
    assert "gone.txt: No such file" in gone
    assert "photo.jpg: a binary file" in photo
    assert "big.txt: over the limit" in big


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--fix --json", "Only one of"),
        ("--unsafe-fixes", "goes with --fix"),
        ("--review", "name files"),
        ("--kind markdwn", "markdwn"),
        ("--encoding klingon", "not an encoding"),
    ],
)
def test_options_that_make_no_sense_are_refused(refused, options, said):
    assert said in refused("check", *options.split(), stdin=WRONG)


def test_only_certain_fixes_are_made_unless_the_unsafe_are_asked_for(foretype, monkeypatch):
    issues = [
        lm.Issue(0, 1, "misspelt", [lm.Alternative("A")], certain=True),
        lm.Issue(2, 3, "confused", [lm.Alternative("B")]),
        lm.Issue(4, 5, "unknown", [lm.Alternative("C")]),
    ]
    monkeypatch.setattr(lm.Document, "check", lambda self: issues)
    assert foretype("check", "--fix", stdin="a b c").stdout == "A b c"
    assert foretype("check", "--fix", "--unsafe-fixes", stdin="a b c").stdout == "A B c"
    assert "+A b c" in foretype("check", "--diff", stdin="a b c").stdout
    assert "+A B c" in foretype("check", "--diff", "--unsafe-fixes", stdin="a b c").stdout


def test_a_clean_pipe_passes_through(foretype):
    result = foretype("check", "--fix", stdin=RIGHT)
    assert (result.exit_code, result.stdout) == (0, RIGHT)


def test_the_kind_comes_from_the_name_unless_it_is_given(foretype, write):
    write("people.csv", WRONG)
    assert foretype("check", "people.csv").exit_code == 0
    assert foretype("check", "--kind", "text", "people.csv").exit_code == 1


def test_gits_comment_string_is_honoured(foretype, write):
    subprocess.run("git init -q && git config core.commentChar ';'", shell=True, check=True)
    path = write(".git/COMMIT_EDITMSG", "Read it\n\n#1 was your mesage\n; I recieved it\n")
    found = json.loads(foretype("check", "--json", path).stdout)
    assert [each["word"] for each in found] == ["mesage"]


def test_a_given_encoding_overrules_the_guess(foretype, write):
    path = write("a.txt", "I recieved your note to Ødegård.".encode("cp865"))
    foretype("check", "--fix", "--encoding", "cp865", path)
    assert path.read_text("cp865") == "I received your note to Ødegård."


def finding(text, path="a.txt"):
    start = text.index("teh")
    issue = lm.Issue(start, start + 3, "misspelt", [lm.Alternative("the")], "100% a slip")
    return findings(path, text, [issue])[0]


def test_the_carets_stand_under_the_word_whatever_is_before_it(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert full(finding("\n\t日本\x1b\tteh end\r\nnext")).splitlines() == [
        "a.txt:2:6: misspelt: teh -> the",
        "    2 | 日本␛ teh end",
        "      |       ^^^",
        "      = 100% a slip",
    ]
    _, line, carets, _ = full(finding("word " * 99 + "teh" + " word" * 99)).splitlines()
    assert (len(line), line.index("teh"), line[8], line[-1]) == (40, carets.index("^"), "…", "…")


def test_githubs_format_escapes_what_it_must():
    assert github(finding("In teh end", "a,b:c.md")) == (
        "::error file=a%2Cb%3Ac.md,line=1,col=4,endColumn=7,title=Foretype"
        "::a,b:c.md:1:4: misspelt: teh -> the%0A100%25 a slip"
    )
