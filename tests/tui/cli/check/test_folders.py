import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tui.cli.check import workers
from tui.cli.check.files import targets

WRONG = "# I recieved your note.\n"
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links")


def checked(*names, known_kinds=False):
    return [Path(each.name).as_posix() for each in targets(names, known_kinds, pytest.fail)]


def test_a_folder_gives_each_file_with_prose_once(write):
    names = ["README", "a.tex", "b/NOTES.MD", "run.py"]
    for name in [*names, "x.csv", "x.unheard", ".git/a.txt", "node_modules/a.md"]:
        write(f"p/{name}", WRONG)
    assert sorted(checked("p", "./p/run.py", "p/b")) == [f"p/{name}" for name in names]
    assert checked("p/x.unheard") == ["p/x.unheard"]
    assert checked("p/x.unheard", known_kinds=True) == []


@pytest.mark.parametrize(
    "rules",
    [
        {".gitignore": "b/\r\n/x.md\r\n[z-a]\r\n", "a/.gitignore": "y.md"},
        {".gitignore": "x.md\nb\n!b/x.md", "a/.gitignore": "!x.md"},
        {".gitignore": "*\n!*/\n!y.md"},
        {".gitignore": "a/*\n!a/b\nb/**\n!b/x.md"},
        {".gitignore": "a/**/x.md\n**/b/y.md", ".git/info/exclude": "/y.md"},
        {".gitignore": "b/", "a/.gitignore": "!b/"},
    ],
)
def test_what_is_left_out_is_what_git_ignores(write, rules):
    subprocess.run(["git", "init", "-q"], check=True)
    files = {f"{folder}/{name}.md": "" for folder in (".", "a", "a/b", "b") for name in "xy"}
    for name, text in (files | rules).items():
        write(name, text)
    listing = ["git", "ls-files", "--others", "--exclude-standard", "*.md"]
    kept = sorted(subprocess.check_output(listing, text=True).split())
    assert sorted(checked(".")) == kept
    assert sorted(checked("a")) == [name for name in kept if name.startswith("a/")]


def test_what_git_ignores_is_checked_if_it_is_named(write):
    for name, text in {".git/HEAD": "", ".gitignore": "out", "out/docs/a.md": WRONG}.items():
        write(name, text)
    assert checked(".") == []
    assert checked("out/docs") == checked("out/docs/a.md") == ["out/docs/a.md"]


def test_what_a_project_excludes_is_never_fixed_even_by_name(foretype, write):
    write(".foretype.toml", 'exclude = ["old/"]')
    old, new = write("old/a.md", WRONG), write("a.md", WRONG)
    result = foretype("check", "--fix", ".", old)
    assert (old.read_text(), "received" in new.read_text()) == (WRONG, True)
    assert "a.md: excluded by" in result.stderr


def test_each_file_has_the_words_of_its_nearest_project(foretype, write):
    write(".foretype.toml", 'words = ["xqzvbrkt"]')
    write("sub/pyproject.toml", "[tool.foretype]")
    for name in ["a.md", "sub/a.md"]:
        write(name, "We saw the xqzvbrkt there.")
    (found,) = json.loads(foretype("check", "--json", "a.md", "sub/a.md").stdout)
    assert Path(found["path"]) == Path("sub/a.md")


def test_a_mistake_in_the_settings_stops_all_fixing(refused, write):
    write("z/.foretype.toml", "exlude = []")
    path, _ = write("a.md", WRONG), write("z/a.md", WRONG)
    assert ".foretype.toml: exlude is not a setting" in refused("check", "--fix", ".")
    assert path.read_text() == WRONG


def test_a_word_that_the_folder_uses_often_is_a_term(foretype, write):
    paths = [write(f"docs/{n}.md", f"The vrondle takes {n} hours to run.") for n in range(8)]
    assert foretype("check", *paths).exit_code == 1
    assert foretype("check", "docs").exit_code == 0


@pytest.mark.parametrize("can_fork", {False, sys.platform == "linux"})
def test_several_processes_find_what_one_does(foretype, write, monkeypatch, can_fork):
    for n in range(8):
        write(f"docs/{n}.md", "The vrondle is slow.\n\n" + WRONG * n)
    write("docs/binary.md", b"\0\xff\0\0\1")
    alone = foretype("check", "--json", "docs")
    monkeypatch.setattr(workers, "_CAN_FORK", can_fork)
    monkeypatch.setattr(workers, "BYTES_A_WORKER", 1)
    monkeypatch.setattr(workers, "cores", lambda: 2)
    shared = foretype("check", "--json", "docs")
    assert (shared.exit_code, shared.stdout, shared.stderr) == (2, alone.stdout, alone.stderr)
    assert "recieved" in shared.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="the patch reaches workers by forking")
def test_a_worker_that_dies_is_a_failure(refused, write, monkeypatch):
    monkeypatch.setattr(workers, "BYTES_A_WORKER", 1)
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers.Batch, "examine", lambda *_: os._exit(9))
    assert "ended too soon" in refused("check", write("a.md", WRONG), write("b.md", WRONG))


@posix
def test_fixing_a_folder_changes_nothing_outside_it(foretype, write):
    outside = write("outside.txt", WRONG)
    Path("project").mkdir()
    Path("project/link.txt").symlink_to(outside.absolute())
    assert "link.txt: a link" in foretype("check", "--fix", "project").stderr
    assert outside.read_text() == WRONG
