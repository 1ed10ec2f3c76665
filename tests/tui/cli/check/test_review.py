import sys

import pytest

from corpora.profile import Profile
from tui.cli.check.review import Reviewer
from tui.settings.project import project_of

TEXT = "Hello. They sold\nthere boat. It was old.\n\nWe saw a xqzvbrk today.\n"


def test_each_finding_is_shown_in_its_sentence_with_its_odds(foretype, write, assistant):
    shown = foretype("check", "--review", write("a.txt", TEXT), stdin="q\n").stdout
    _, place, sentence, best, *_, question = shown.splitlines()
    assert place == f"a.txt:2:1: {assistant.check(TEXT)[0].reason}"
    assert sentence == "    They sold [there] boat."
    assert best.split()[:2] == ["1", "their"]
    assert float(best.split()[2].strip(">%")) > 50
    assert "add to my words" not in question


@pytest.mark.parametrize(
    ("answers", "changes"),
    [
        ("1\ns\n", {"there": "their"}),
        ("what?\n9\ny\nq\n", {"there": "their"}),
        ("1\n", {"there": "their"}),
        ("\ne\nzebra\n", {"xqzvbrk": "zebra"}),
        ("e\n\nq\n", {}),
    ],
)
def test_only_what_is_chosen_is_changed(foretype, write, answers, changes):
    path, expected = write("a.txt", TEXT), TEXT
    foretype("check", "--review", path, stdin=answers)
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert path.read_text() == expected


@pytest.mark.parametrize(("answer", "mine", "projects"), [("a", 1, 0), ("p", 0, 1), ("i", 0, 0)])
def test_a_word_that_is_accepted_is_not_asked_about_again(foretype, write, answer, mine, projects):
    write(".git/HEAD", "")
    paths = [write(f"{folder}/a.txt", "We saw a xqzvbrk today.") for folder in "ab"]
    shown = foretype("check", "--review", *paths, stdin=f"{answer}\n").stdout
    assert shown.count("[xqzvbrk]") == 1
    assert Profile().words() == ["xqzvbrk"] * mine
    assert project_of(".").words == ("xqzvbrk",) * projects


def test_with_fix_only_the_doubtful_are_asked_about(foretype, write):
    path = write("a.txt", "I recieved your note. We saw a xqzvbrk today.")
    shown = foretype("check", "--fix", "--review", path, stdin="e\nzebra\n").stdout
    assert "[recieved]" not in shown
    assert path.read_text() == "I received your note. We saw a zebra today."


def test_what_was_chosen_is_kept_when_the_review_is_ended(foretype, write, monkeypatch):
    answers = iter(["1"])
    monkeypatch.setattr(Reviewer, "_read", lambda *_: next(answers, None) or sys.exit(143))
    path = write("a.txt", TEXT)
    assert foretype("check", "--review", path).exit_code == 143
    assert "their boat" in path.read_text()
