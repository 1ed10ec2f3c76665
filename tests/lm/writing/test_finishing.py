"""The endings that a writer is offered."""

import re

import numpy as np
import pytest

import lm
from lm.writing.generation.finishing import finish
from lm.writing.generation.fluent import Footing

NONE = np.array([], np.int64)
PIECES = [" we", " go", " stay", " home", " Dr", " shit", "We", ".", ",", "\n", "'ll", " `"]
PIECES += [" office"]


class Scripted:
    """A transformer and its cache, in which only the last token matters."""

    pieces, longest_branch = PIECES, 60

    def __init__(self, follows):
        self.follows = follows

    def read(self, context, stop):
        return not stop()

    def after(self, context, branches):
        lasts = [PIECES[branch[-1]] if branch else "" for branch in branches]
        return np.log([[self.follows[last].get(p, 1e-9) for p in PIECES] for last in lasts])


@pytest.fixture
def written(default_model):
    def written(follows, prompt="Now", seed=1, model=default_model, opening=(), **settings):
        script = Scripted({piece: {".": 1} for piece in PIECES} | follows)
        script.head = [*map(PIECES.index, opening)]
        footing = lambda: Footing(script, script, [])  # noqa: E731
        return finish(model, prompt, seed, banned=NONE, footing=footing, **settings)

    return written


GO = {"": {"\n": 0.5, " `": 0.2, " we": 0.2, "We": 0.1}, " we": {" go": 1}, "We": {"'ll": 1}}


@pytest.mark.parametrize(
    ("prompt", "ending"),
    [
        ("Now", " we go."),
        ("Now ", "we go."),
        ("", "We'll."),
        ("(Now", " we go)."),
        ("“", "We’ll.”"),
    ],
)
def test_the_transformer_writes_plain_prose_that_fits_the_prompt(written, prompt, ending):
    assert written(GO, prompt) == ending


def test_blocked_and_offensive_words_are_passed_over(written):
    follows = {"": {" shit": 0.6, " go": 0.3, " stay": 0.1}}
    assert written(follows, blocked={"go"}) == " stay."


def test_the_hidden_opening_does_not_lend_its_subject(written):
    follows = {"": {" office": 0.8, " home": 0.2}}
    assert written(follows, temperature=0) == " office."
    assert written(follows, temperature=0, opening=[" office"]) == " home."


def test_each_press_gives_another_and_a_seed_the_same(written):
    follows = {"": {" go": 0.6, " stay": 0.4}}
    first = written(follows)
    assert first == written(follows)
    assert {first, written(follows, shown=[first])} == {" go.", " stay."}


def test_the_settings_hold(written):
    assert written(GO | {" go": {" home": 1}}, length=2) == " we go..."
    follows = {"": {" go": 0.6, " stay": 0.4}}
    assert written(follows, top_k=1, shown=[" go."]) == " go."
    assert written(GO, order=2) != " we go."


def test_an_abbreviation_ends_nothing(written):
    assert written({"": {" Dr": 1}, ".": {" home": 1}}) == " Dr. home."


def test_it_can_be_stopped(written):
    assert written(GO, stop=lambda: True) == ""


def test_a_chosen_corpus_keeps_its_voice(written):
    model = lm.Mixture([lm.train("Now doth the owl hoot.", 3, "mle")])
    assert written(GO, model=model) == " doth the owl hoot."


def test_general_english_alone_ends_briefly(default_model):
    endings = [finish(default_model, "I think that", seed, banned=NONE) for seed in range(8)]
    assert len(set(endings)) > 4
    assert all(re.fullmatch(r"( \S+){1,17}[.?!]", ending) for ending in endings), endings


def test_a_chosen_corpus_gives_another_ending_too(written):
    model = lm.Mixture([lm.train("Now hoot. " * 3 + "Now sleep.", 3, "mle")])
    assert written(GO, model=model, shown=[" hoot."]) == " sleep."
