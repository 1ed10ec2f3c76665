"""The measures, on stand-ins whose scores can be worked by hand."""

import random
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

import lm
from tests.accuracy import edited, spelling, writing
from tests.accuracy.__main__ import main
from tests.accuracy.words import Change, changes, documents


def test_changes_pair_words_off_where_they_can():
    assert changes("Teh cat sat", "the Cat sat") == {Change(0, 1, ("the",))}
    assert changes("alot of teh cats", "a lot of the cats") == {
        Change(0, 1, ("a", "lot")),
        Change(2, 3, ("the",)),
    }
    assert changes("on the the mat", "on the mat") in ({Change(1, 2, ())}, {Change(2, 3, ())})


def test_documents_are_paragraphs_or_else_lines():
    assert documents("a\nb\n\n\nc\n") == ["a b", "c"]
    assert documents("a\nb\n") == ["a", "b"]


def test_a_typist_saves_the_rest_of_a_word_and_its_space_less_one_key():
    offers = {"": ["a", "b", "see"], "See y": ["you"]}
    assistant = SimpleNamespace(
        suggest=lambda text, k: [lm.Suggestion(word, 0.1) for word in offers.get(text, [])]
    )
    # "See " costs 1 key for 4, "you " 2 for 4, and "soon." is typed: 5 of 13 keys are saved.
    assert writing.prediction(assistant, ["See you soon."]) == {
        "Savings": "38.5%",
        "Top 1": "0.0%",
        "Top 3": "33.3%",
        "Right case": "50.0%",
        "Words": "3",
    }


def test_a_phrase_is_right_only_if_all_of_it_follows():
    offers = {"": "let me", "Let ": "me see"}
    assistant = SimpleNamespace(
        phrase=lambda text: text in offers and lm.Suggestion(offers[text], 1)
    )
    row = writing.phrases(assistant, ["Let me know soon"])
    assert (row["Offered"], row["Right"]) == ("50.0%", "50.0%")


def test_a_wrong_fix_of_a_mistake_breaks_nothing():
    assistant = SimpleNamespace(correct=lambda text: "the cot sat in")
    assert spelling.mistakes(assistant, [("teh cta sat on", "the cat sat on")]) == {
        "Fixed": "50.0%",
        "Precision": "33.3%",
        "F1": "40.0%",
        "Broken, per 1,000 words": "250.00",
        "Mistakes": "2",
    }


def test_a_corrector_with_one_answer_fixes_half_and_alarms_at_half():
    assistant = SimpleNamespace(correct=lambda text: text.replace("then", "than"))
    row = spelling.confusions(assistant, ["more than that", "and then some"])
    assert (row["Fixed"], row["False alarms"], row["Swaps"]) == ("50.0%", "50.0%", "2")


@given(st.integers())
def test_planting_changes_just_the_words_that_it_reports(seed):
    text = "and we walked along their river until evening came down over it\n" * 40
    spoilt, planted = edited.plant(text, random.Random(seed))
    differing = [
        (number, wrong, right)
        for number, pair in enumerate(zip(spoilt.split("\n"), text.split("\n"), strict=True), 1)
        for wrong, right in zip(*map(str.split, pair), strict=True)
        if wrong != right
    ]
    assert differing == planted != []


def test_a_known_mistake_is_no_wrong_flag(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("We will recieve it soon.\nIt is definately on its way.\n")
    (tmp_path / "mistakes.tsv").write_text("a.txt\t1\trecieve\n")
    main(["--edited", str(tmp_path)])
    assert "| 909.09 | 909.09 |" in capsys.readouterr().out  # one of 11 words
