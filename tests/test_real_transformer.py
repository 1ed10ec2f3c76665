"""The real model, in the home that FORETYPE_REAL_HOME names. `.ci/run` fetches it there."""

import os

import pytest

import lm
from corpora.library import neural

HOME = os.environ.get("FORETYPE_REAL_HOME")
pytestmark = pytest.mark.skipif(not HOME, reason="FORETYPE_REAL_HOME is not set")


@pytest.fixture(scope="module")
def transformer():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FORETYPE_HOME", HOME)
        return neural.load()


@pytest.fixture(scope="module")
def assistant(default_model, transformer):
    return lm.Assistant(default_model, neural=transformer)


def test_scores_are_those_of_transformers(transformer):
    text = "The meeting has been moved to Thursday, so please let me know if you can still come."
    (scores,) = transformer.cache().scores([], [transformer.encode(text)])
    # From transformers 5.27, in float32. Only the start token's own forecast rounds badly.
    assert scores[1:].sum() == pytest.approx(-59.02, abs=1)
    assert scores[0] == pytest.approx(-3.56, abs=3)


def test_a_blank_line_is_read_as_it_is_before_a_word(transformer):
    ids = transformer.encode("Dear Sam,\n\n")
    assert transformer.encode("Dear Sam,\n\nThanks")[: len(ids)] == ids


def test_it_suggests_what_n_grams_cannot_know(assistant):
    assert assistant.suggest("The capital of Italy, and its largest city, is ")[0].word == "Rome"


def test_it_finds_a_confusion_and_leaves_a_right_word(assistant):
    wrong = "We would sooner walk to the station then drive."
    assert assistant.correct(wrong) == wrong.replace("then", "than")
    assert assistant.check("Are there dogs on the beach?") == []


def test_endings_are_short_and_differ(assistant):
    endings = {assistant.generate("I read your draft and I think", seed) for seed in range(4)}
    assert len(endings) > 2
    assert all(len(ending.split()) < 20 and ending[-1] in ".?!" for ending in endings)


def test_it_judges_the_parts_of_a_compound(assistant):
    wrong = "It was a though-provoking talk."
    assert assistant.correct(wrong) == wrong.replace("though", "thought")
