"""The estimators' settings, against values worked by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import lm

# 8 tokens follow <s>: a 3, b 2, c 1, </s> 2. With <unk>, the vocabulary is 5.
TEXT = "a b a c\na b\n"


def train(smoothing, order=2, text=TEXT, **settings):
    return lm.train(text, order, smoothing, "whitespace", **settings)


def test_kneser_ney_takes_a_fixed_discount():
    # Of 6 kinds of bigram, 1 ends in b; 4 words end some; and a is followed by 2 kinds.
    continuation = (1 - 0.75) / 6 + 0.75 * 4 / 6 / 5
    model = train("kneser-ney", discount=0.75)
    assert model.prob("b", ["a"]) == approx((2 - 0.75) / 3 + 0.75 * 2 / 3 * continuation)
    assert not model.notes


def test_stupid_backoff_takes_a_factor():
    model = train("stupid-backoff", 3, factor=0.1)
    assert model.prob("c", ["b"]) == approx(0.1 / 8)
    assert model.prob("c", ["never", "a"]) == approx(0.1 / 3)
    assert model.prob("c", ["never", "ever"]) == approx(0.01 / 8)


@pytest.mark.parametrize("order", [2, 3])
def test_add_k_takes_a_unigram_prior(order):
    model = train("add-k", order, k=0.4, unigram_prior=True)  # k V is 2
    assert model.prob("a", ["<s>"]) == approx((2 + 2 * 3.4 / 10) / (2 + 2))
    assert model.prob("c", ["<s>"]) == approx((0 + 2 * 1.4 / 10) / (2 + 2))
    assert model.prob("c", ["never"]) == approx(1.4 / 10)
    assert model.distribution(model.token_ids("<s> a")).sum() == approx(1)


def test_k_is_tuned_for_the_prior_that_it_has(sample):
    held_out = sample(80, 2)
    tuned = train("add-k", text=sample(), unigram_prior=True, held_out=held_out)
    others = [tuned.reestimated("add-k", k=tuned.settings["k"] * by) for by in (0.5, 2)]
    assert all(each.settings["unigram_prior"] for each in [tuned, *others])
    assert tuned.perplexity(held_out) < min(each.perplexity(held_out) for each in others)


def test_the_plain_formulas_give_nothing_for_an_unseen_context():
    assert train("mle").prob("a", ["never"]) == approx(3 / 8)
    assert train("mle", plain=True).prob("a", ["never"]) == 0
    assert train("mle", 3, plain=True).prob("b", ["c", "a"]) == 0
    mixed = train("interpolated", 3, lambdas=[0.1, 0.3, 0.6], plain=True)
    assert mixed.prob("b", ["c", "a"]) == approx(0.1 * 2 / 8 + 0.3 * 2 / 3, rel=1e-5)
    assert mixed.prob("b", ["a", "never"]) == approx(0.1 * 2 / 8, rel=1e-5)
    assert mixed.prob("c", ["b", "a"]) == approx(0.1 / 8 + 0.3 / 3 + 0.6, rel=1e-5)


@pytest.mark.parametrize("suffix", ["ftm", "arpa"])
@pytest.mark.parametrize(
    ("smoothing", "settings"),
    [
        ("kneser-ney", {"discount": [0.6, 1, 1.4]}),
        ("stupid-backoff", {"factor": 0.1}),
        ("add-one", {"unigram_prior": True}),
        ("interpolated", {"plain": True}),
    ],
)
def test_settings_outlast_a_file(smoothing, settings, suffix, tmp_path):
    model = train(smoothing, 3, **settings)
    model.save(tmp_path / f"m.{suffix}")
    loaded, text = lm.load(tmp_path / f"m.{suffix}"), "c a b never a"
    assert loaded.score(text) == approx(model.score(text)) == loaded.scores([text])[0]
    if loaded.has_counts:
        assert loaded.extended("b c").settings == settings


@pytest.mark.parametrize(
    ("smoothing", "settings"),
    [
        ("kneser-ney", {"discount": 1.5}),
        ("kneser-ney", {"discount": float("nan")}),
        ("kneser-ney", {"discount": [0.5, 1]}),
        ("kneser-ney", {"discount": [0.1, 1.9, 2]}),
        ("stupid-backoff", {"factor": 0}),
        ("katz", {"plain": True}),
    ],
)
def test_senseless_settings_are_refused(smoothing, settings):
    with pytest.raises(lm.ForetypeError, match=next(iter(settings))):
        train(smoothing, **settings)


@pytest.mark.parametrize("smoothing", ["kneser-ney", "katz"])
@given(st.lists(st.integers(1, 7), min_size=2, max_size=12), st.integers(2, 3))
def test_a_word_seen_more_often_after_a_context_is_likelier_there(smoothing, times, order):
    lines = [f"fed the w{at}" for at, count in enumerate(times) for _ in range(count)]
    model = train(smoothing, order, lines)
    found = [model.prob(f"w{at}", ["fed", "the"]) for at in range(len(times))]
    by_count = [p for _, p in sorted(zip(times, found, strict=True))]
    assert by_count == approx(sorted(found))
