"""The graph, the cache and the tree, held to a plain numpy forward pass."""

import random

import numpy as np
import pytest

pytest.importorskip("onnx")

from lm.neural import Transformer, opening
from lm.neural.conversion import convert
from lm.neural.rivals import Slot, gains
from lm.neural.runtime import Runtime
from lm.neural.scoring import blended_log10s, text_log10
from tests import tiny_transformer as tiny

ROUNDING = 0.06  # what 8 bits may cost on average; a wrong position or mask costs far more
POSITIONS = 96  # so a window of 64 tokens


class Pair:
    def __init__(self, folder, family):
        self.weights = tiny.publish(folder / "source", family, POSITIONS)
        convert(folder / "source", folder / "model", "tiny")
        self.transformer = Transformer(folder / "model", threads=1)

    def expected(self, ids):
        return tiny.forward(self.weights, [0, *ids])

    def holds(self, row, ids):
        return np.abs(row - self.expected(ids)[-1]).mean() < ROUNDING


@pytest.fixture(scope="module", params=["llama", "qwen2", "gpt2"])
def pair(request, tmp_path_factory):
    return Pair(tmp_path_factory.mktemp(request.param), request.param)


@pytest.fixture
def passes(monkeypatch):
    """The number of tokens in each pass."""
    sizes, feed = [], Runtime.feed

    def counting(self, binding, tokens, *rest):
        sizes.append(len(tokens))
        feed(self, binding, tokens, *rest)

    monkeypatch.setattr(Runtime, "feed", counting)
    return sizes


def tokens(count, seed=0):
    return random.Random(seed).choices(range(1, tiny.TOKENS), k=count)


@pytest.mark.parametrize("count", [0, 1, 7, 63])
def test_the_graph_is_the_model(pair, count):
    row = pair.transformer.cache().probabilities(tokens(count))
    assert row.sum() == pytest.approx(1, abs=1e-4)
    assert pair.holds(np.log(row), tokens(count))


def test_the_tolerance_would_catch_two_tokens_swapped(pair):
    assert not pair.holds(pair.transformer.cache().after([5, 6, 7], [()])[0], [6, 5, 7])


def test_any_edits_and_branches_give_what_a_fresh_reading_gives(pair):
    cache, context, chance = pair.transformer.cache(), [], random.Random(1)

    def few(most):  # of three tokens, so that branches and contexts often share a start
        return chance.choices([3, 40, 270], k=chance.randint(0, most))

    for _ in range(40):
        context = (context[: len(context) - chance.choice([0, 0, 0, 1, 6])] + few(3))[:50]
        branches = [few(6) for _ in range(chance.randint(0, 8))]
        if chance.random() < 0.2:
            cache.read([*context, 9, 9], lambda: True)
        for branch, row in zip(branches, cache.after(context, branches), strict=True):
            assert pair.holds(row, context + branch)


def test_scores_are_those_of_each_token_even_when_the_tree_overflows(pair):
    context, branches = tokens(40), [tokens(count, count) for count in range(0, 32, 3)]
    scores = pair.transformer.cache().scores(context, branches)
    for branch, found in zip(branches, scores, strict=True):
        expected = pair.expected(context + branch)[40:][range(len(branch)), branch]
        assert found == pytest.approx(expected, abs=3 * ROUNDING)


def test_nothing_is_read_twice(pair, passes):
    cache = pair.transformer.cache()
    cache.read([1, 2, 3])
    cache.after([1, 2, 3, 4], [[5, 6], [5, 7], [8]])  # one pass: 4, then 5, 6, 7, 8
    cache.after([1, 2, 3, 4], [[5, 7, 9]])
    cache.probabilities([1, 2, 3, 4, 5, 7])  # was a branch
    cache.probabilities([1, 2])
    cache.probabilities([1, 2, 8, 8])
    assert passes == [4, 5, 1, 2]


def test_a_cancelled_reading_goes_on_where_it_stopped(pair, passes):
    cache = pair.transformer.cache()
    assert not cache.read(tokens(50), lambda: len(passes) == 2)
    assert cache.read(tokens(50), lambda: False)
    assert passes == [16, 16, 16, 3]
    assert pair.holds(cache.after(tokens(50), [()])[0], tokens(50))


def test_the_window_slides_in_strides_and_keeps_the_opening(pair, passes):
    cache, text = pair.transformer.cache("the the"), tokens(200)
    head = pair.transformer.encode("the the")
    for end in range(1, 201):
        cache.read(text[:end])
    assert sum(passes) < 2 * 200
    row = cache.after(text, [()])[0]
    assert any(pair.holds(row, head + text[-kept:]) for kept in range(29, 60))


def test_a_branch_that_cannot_fit_is_refused(pair):
    with pytest.raises(ValueError, match="32 tokens at most"):
        pair.transformer.cache().after([], [tokens(33)])


def test_a_text_is_scored_to_its_last_character(pair):
    text = "Owls hunt in the dark, and we let them be by day or night.\n"
    ids = pair.transformer.encode(text)
    assert len(ids) > 32  # so more than one branch
    expected = pair.expected(ids)[range(len(ids)), ids].sum() / np.log(10)
    assert text_log10(pair.transformer, text) == pytest.approx(expected, abs=0.3)
    assert text_log10(pair.transformer, "") == 0


def test_a_blend_rescores_the_best_and_keeps_the_rest_below(pair):
    lines = [f"we {number}" for number in range(60)]
    log10s = np.append(-np.arange(59.0), -np.inf)
    blended = blended_log10s(pair.transformer, lines, log10s)
    expected = 0.7 * text_log10(pair.transformer, "we 3\n") + 0.3 * -3
    assert blended[3] == pytest.approx(expected, abs=0.1)
    assert blended[:50].min() > blended[50] > blended[51] > blended[59] == -np.inf


def test_rivals_are_weighed_with_the_words_on_both_sides(pair):
    def log(text):
        ids = pair.transformer.encode(text)
        return pair.expected(ids)[range(len(ids)), ids].sum()

    slots = [Slot("we know ", ("there", "ox"), " is a to", 2), Slot("", ("a", "b", "c"), "", 2)]
    first, second = gains(pair.transformer, pair.transformer.scratch(), slots)
    assert first == pytest.approx([0, log("we know ox is a") - log("we know there is a")], abs=0.4)
    assert second == pytest.approx([0, log("b") - log("a"), log("c") - log("a")], abs=0.2)


def test_text_stays_text(pair):
    transformer = pair.transformer
    ids = transformer.encode(" the café <|end|>\n")
    assert 0 not in ids
    assert transformer.decode(ids) == " the café <|end|>\n"
    assert (transformer.pieces[0], transformer.pieces[ids[0]]) == ("", " the")
    assert transformer.decode(transformer.encode("a\udcff")) == "a?"


def test_openings_follow_the_kind():
    assert len({opening(kind) for kind in ("mail", "markdown", "commit", "rust")}) == 4
    assert opening("rust") == opening("python")
