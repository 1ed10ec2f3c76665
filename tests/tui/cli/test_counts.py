import json
import sys

import pytest
from pytest import approx

import lm
from tui.cli.shading import say_shaded

TEXT = "a b a c\na b\n"


@pytest.fixture
def counts(foretype):
    lm.train(TEXT, 3, "add-one", "whitespace").save("m.ftm")
    return lambda *more: foretype("counts", "-m", "m.ftm", *more)


def test_the_three_tables_are_the_textbooks(counts):
    rows = [line.split() for line in counts("a", "b").stdout.splitlines()]
    assert rows[0][-3:] == ["V", "=", "5."]
    assert [row for row in rows if row[:1] in (["a"], ["b"])] == [
        *(["a", "3", "0", "2"], ["b", "2", "1", "0"]),
        *(["a", "0.13", "0.38"], ["b", "0.29", "0.14"]),  # 1/8, 3/8; 2/7, 1/7
        *(["a", "0.38", "1.1"], ["b", "0.57", "0.29"]),
    ]


def test_longer_contexts_and_other_smoothing(counts):
    (row, _) = json.loads(counts("b a", "--after", "a", "--smoothing", "mle", "--json").stdout)[
        "rows"
    ]
    assert (row["context"], row["total"], row["counts"]) == (["a", "b"], 2, [0, 1])
    assert row["probabilities"] == [0, 0.5]


def test_with_no_words_it_takes_a_census(counts):
    options = "--top", 2, "--smoothing", "kneser-ney", "--discount", 0.75
    unigrams, bigrams, _ = json.loads(counts(*options, "--json").stdout)["orders"]
    assert (unigrams["total"], unigrams["commonest"][0]) == (8, ["a", 3])
    assert (bigrams["distinct"], bigrams["commonest"]) == (6, [["<s> a", 2], ["a b", 2]])
    assert bigrams["counts_of_counts"][:3] == [4, 2, 0]
    assert bigrams["good_turing"][:3] == [approx(2 * 2 / 4), 0, None]
    assert "0.750" in counts(*options).stdout


def test_an_unknown_word_is_named(counts):
    assert "taken as <unk>: zz" in counts("a", "zz", "<UNK>").stderr


def test_a_model_without_counts_still_shows_probabilities(foretype, refused):
    result = foretype("counts", "thank", "you")
    assert "Probabilities" in result.stdout and "keeps no counts" in result.stderr
    assert "keeps no counts" in refused("counts")


def test_only_a_terminal_is_shaded(capsys, monkeypatch):
    def shown():
        say_shaded(["h", "x", "y", "z"], [["\x1b[2J"]], [[0, 1, 90]], str)
        return capsys.readouterr().out

    assert "\x1b" not in shown()
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", "")
    monkeypatch.setenv("TERM", "xterm")
    assert shown().count("48;5;") == 2 and "\x1b[2J" not in shown()
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in shown()
