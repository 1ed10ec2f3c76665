"""The second opinion, from a stand-in that likes some words and has no view of the rest."""

import numpy as np
import pytest

import lm
from lm.writing.spelling.checker import Checker
from lm.writing.spelling.habits import Habits
from lm.writing.spelling.second_opinion import seconded


class Partial:
    """A transformer and its cache, in which each word is a token."""

    longest_branch = 256

    def __init__(self, **liking):
        self.liking, self.words, self.read = liking, [], []

    def encode(self, text):
        self.words += [word for word in dict.fromkeys(text.split()) if word not in self.words]
        return [self.words.index(word) for word in text.split()]

    def scratch(self):
        return self

    def prune(self):
        pass

    def scores(self, context, branches, skipped):
        lines = [[self.words[token] for token in branch] for branch in branches]
        self.read += map(" ".join, lines)
        return [
            np.array([self.liking.get(word, 0.0) for word in line[start:]])
            for line, start in zip(lines, skipped, strict=True)
        ]


@pytest.fixture(scope="module")
def checker(default_model):
    return Checker(default_model)


def fixes(checker, text):
    return [(text[i.start : i.end], i.alternatives[0]) for i in checker.check(text)]


def test_it_withdraws_a_flag(checker):
    text = "It is much better then that."
    assert fixes(checker, text) == [("then", "than")]
    assert fixes(seconded(checker, Partial(then=30)), text) == []


def test_it_finds_what_the_n_grams_let_pass(checker):
    text = "The peace was short."
    assert fixes(checker, text) == []
    assert fixes(seconded(checker, Partial(piece=30)), text) == [("peace", "piece")]


def test_it_chooses_among_fixes_and_alternatives(checker):
    text = "She saw the bnad there."
    for word in ("band", "bad"):
        other = seconded(checker, Partial(**{word: 30}))
        assert fixes(other, text) == [("bnad", word)]
        assert other.alternatives(text, 13, Habits())[0] == word


def test_it_is_not_asked_about_what_is_beyond_doubt(checker):
    transformer = Partial()
    assert fixes(seconded(checker, transformer), "Thank you very much.") == []
    assert transformer.read == []


def test_an_edit_far_from_a_doubt_costs_nothing(checker):
    transformer = Partial()
    other, text = seconded(checker, transformer), "It is better then that. Thank you very much for"
    other.check(f"{text} coming.")
    assert "It is better than that. Thank you very much for" in transformer.read
    transformer.read.clear()
    other.check(f"{text} waiting.")
    assert transformer.read == []


def test_a_doubled_word_is_not_its_to_excuse(checker):
    text = "Send it to the the office."
    assert fixes(seconded(checker, Partial(the=30)), text) == fixes(checker, text)


def test_a_text_that_begins_mid_sentence_is_read_so(checker):
    transformer = Partial()
    seconded(checker, transformer).check("better then that.")
    assert "... better than that." in transformer.read


def test_an_assistant_asks_it_unless_the_document_opts_out(default_model):
    assistant, text = (
        lm.Assistant(default_model, neural=Partial(then=30)),
        "It is better then that.",
    )
    assert assistant.check(text) == []
    assert assistant.alternatives(text, 14)[0] == "then"
    assert len(assistant.document(text, neural=False).check()) == 1


def test_own_and_blocked_words_still_hold(checker):
    other = seconded(checker, Partial(band=30)).with_lists(["bnadd"], ["band"])
    assert fixes(other, "She saw the bnadd there.") == []
    assert "band" not in other.check("She saw the bnad there.")[0].alternatives


def test_it_has_no_say_in_another_language():
    checker = Checker(lm.Mixture([lm.train("Le hibou chasse la nuit.")]))
    assert seconded(checker, Partial()) is checker
