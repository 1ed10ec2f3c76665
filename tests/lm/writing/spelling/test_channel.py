import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from lm.english.letters import Letters
from lm.writing.spelling.channel import Channel, count_edits, edits_between
from lm.writing.spelling.nearby import WordFinder


@pytest.mark.parametrize(
    ("meant", "typed", "edits"),
    [
        ("cat", "cat", []),
        ("cat", "ct", [("c", "a", "", "t")]),
        ("cat", "cats", [("t", "", "s", "$")]),
        ("their", "thier", [("h", "ei", "ie", "r")]),
        ("phone", "fone", [("^", "ph", "f", "o")]),
    ],
)
def test_edits(meant, typed, edits):
    assert list(edits_between(meant, typed)) == edits


def test_without_data_a_neighbouring_key_is_the_likelier_slip():
    channel = Channel({})
    assert channel.log_probability("cst", "cat") > channel.log_probability("cpt", "cat")


def test_misspellings_teach_which_edits_are_likely():
    counts = count_edits([("fone", "phone"), ("foto", "photo"), ("grpah", "graph")])
    assert (counts["ph>f"], counts["ph"]) == (2, 3)
    assert Channel(counts).log_probability("fase", "phase") > Channel({}).log_probability(
        "fase", "phase"
    )


words = st.text("abcdé", min_size=1, max_size=5)


@given(st.lists(words, unique=True), words)
def test_every_word_one_edit_away_is_found(known, typed):
    assert {word for word, _ in WordFinder(known).near(typed, 1)} == {
        word for word in known if OSA.distance(word, typed) == 1
    }


def test_very_long_words_are_found():
    assert WordFinder(["a" * 70, "a" * 300]).near("a" * 71, 1) == [("a" * 70, 1)]


def test_letters_prefer_what_the_words_are_like():
    letters = Letters.of(["nation", "station", "ration"])
    assert 0 > letters.log_probability("tation") > letters.log_probability("noitat")
