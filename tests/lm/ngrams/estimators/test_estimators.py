"""Each estimator against values worked by hand, and what must hold for all of them."""

from math import isfinite

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as tries
from hypothesis import strategies as st
from pytest import approx

import lm
from lm.ngrams.estimators.katz import good_turing

# 8 tokens follow <s>: a 3, b 2, c 1, </s> 2. With <unk>, the vocabulary is 5.
TEXT = "a b a c\na b\n"
NORMALISED = [name for name in lm.SMOOTHINGS if name != "stupid-backoff"]
TUNABLE = ["add-k", "interpolated", "jelinek-mercer"]

words = st.sampled_from([*"abcdefg", "<unk>", "<s>", "É", "x\xa0y", "p\x0bq", "\\", "1e5"])
texts = st.lists(st.lists(words, max_size=8).map(" ".join), max_size=25).map(
    lambda lines: "\n".join([*lines, "a b"])
)


def train(smoothing, order=2, text=TEXT, **settings):
    return lm.train(text, order, smoothing, "whitespace", **settings)


def test_add_k():
    model = train("add-k", k=0.5)
    assert model.prob("b", ["a"]) == approx(2.5 / 5.5)
    assert model.prob("a", ["a"]) == approx(0.5 / 5.5)
    assert model.prob("a", ["never"]) == approx(1 / 5)


def test_a_vocabulary_size_that_is_given_serves_every_context():
    model = train("add-one", vocabulary_size=20)
    found = [model.prob(word, [before]) for before, word in ("ab", "aa", "za")]
    assert found == approx([3 / 23, 1 / 23, 1 / 20])


def test_add_one_uses_the_short_context_at_the_start_of_a_sentence():
    model = train("add-one", 3)
    assert model.prob("a", ["<s>"]) == approx(3 / 7)
    assert model.prob("b", ["<s>", "a"]) == approx(3 / 7)
    assert model.prob("b", ["c", "a"]) == approx(1 / 5)


def test_a_closed_vocabulary_leaves_unknown_words_out_of_v():
    model = train("add-one", closed=True)
    assert (model.prob("b", ["a"]), model.prob("never", ["a"])) == (approx(3 / 7), 0)


def test_interpolated():
    model = train("interpolated", 3, lambdas=[0.1, 0.3, 0.6])
    assert model.prob("a", ["a", "b"]) == approx(0.1 * 3 / 8 + 0.3 / 2 + 0.6 / 2, rel=1e-5)
    assert model.prob("c", ["a", "b"]) == approx(0.1 / 8, rel=1e-5)


def test_jelinek_mercer_trusts_a_context_by_its_count():
    model = train("jelinek-mercer", lambdas=[0.8, [0.2, 0.6]])
    unigram = 0.8 * 2 / 8 + 0.2 / 5
    assert model.prob("</s>", ["c"]) == approx(0.2 + 0.8 * unigram)
    assert model.prob("b", ["a"]) == approx(0.6 * 2 / 3 + 0.4 * unigram)


def test_witten_bell():
    unigram = (2 + 4 / 5) / (8 + 4)
    assert train("witten-bell").prob("b", ["a"]) == approx((2 + 2 * unigram) / (3 + 2))


def test_good_turing_discounts():
    counts = np.repeat([1, 2, 3, 4, 5, 6], [120, 40, 24, 13, 8, 5])
    starred = np.array([80 / 120, 72 / 40, 52 / 24, 40 / 13, 30 / 8])
    assert good_turing(counts) == approx((starred / [1, 2, 3, 4, 5] - 0.25) / 0.75)


def test_katz_discounts_only_small_counts_and_backs_off_only_for_unseen_words(sample):
    katz, plain = (train(name, text=sample()) for name in ("katz", "mle"))
    ratios = good_turing(katz.counts[1])
    seen_after = round(plain.prob("w1") * plain.counts[0][2:].sum())
    unseen = []
    for word in katz.vocabulary.words[2:]:
        count = round(plain.prob(word, ["w1"]) * seen_after)
        if count:
            ratio = ratios[count - 1] if count <= len(ratios) else 1
            assert katz.prob(word, ["w1"]) == approx(ratio * count / seen_after)
        else:
            unseen.append(katz.prob(word, ["w1"]) / katz.prob(word))
    assert unseen == approx([unseen[0]] * len(unseen))


def test_stupid_backoff_gives_scores_and_no_perplexity():
    model = train("stupid-backoff", 3)
    expected = {"a b a": 1 / 2, "b a b": 0.4 * 2 / 3, "c a b": 0.4 * 2 / 3, "a b": 2 / 3}
    expected |= {"a b c": 0.16 / 8, "never seen c": 0.16 / 8}
    for ngram, score in expected.items():
        *context, word = ngram.split()
        assert model.prob(word, context) == approx(score)
        assert dict(model.next_words(context, 9))[word] == approx(score)
    with pytest.raises(lm.ForetypeError, match="scores, not probabilities"):
        model.perplexity("a b")


@pytest.mark.parametrize("smoothing", lm.SMOOTHINGS)
def test_unseen_words_are_possible_under_all_but_mle(smoothing):
    score = lm.train("bees make honey", smoothing=smoothing).score("wasps make paper")
    assert isfinite(score) == (smoothing != "mle")


@pytest.mark.parametrize("smoothing", TUNABLE)
def test_tuning_beats_the_default_on_other_text(sample, smoothing):
    default = train(smoothing, 3, sample())
    tuned = train(smoothing, 3, sample(), held_out=sample(200, 5))
    assert tuned.perplexity(sample(200, 9)) < default.perplexity(sample(200, 9))


@pytest.mark.parametrize("smoothing", TUNABLE)
def test_settings_survive_saving_and_adding_text(sample, smoothing, tmp_path):
    tuned = train(smoothing, 3, sample(), held_out=sample(200, 5))
    tuned.save(tmp_path / "m.ftm")
    extended = lm.load(tmp_path / "m.ftm").extended(sample(50, 7))
    at_once = train(smoothing, 3, sample() + sample(50, 7), **tuned.settings)
    assert extended.score(sample(30, 9)) == at_once.score(sample(30, 9))


@pytest.mark.parametrize("smoothing", lm.SMOOTHINGS)
def test_switching_the_smoothing_is_like_training_with_it(sample, smoothing):
    switched = train("add-k", 3, sample(), k=2).reestimated("katz").reestimated(smoothing)
    assert switched.score(sample()) == train(smoothing, 3, sample()).score(sample())


@pytest.mark.parametrize(
    ("smoothing", "settings", "message"),
    [
        ("good", {}, "no smoothing is called 'good'"),
        ("katz", {"k": 1}, "katz has no setting called k"),
        ("katz", {"held_out": "a"}, "but not katz"),
        ("add-k", {"k": 0}, "above 0"),
        ("add-k", {"k": float("nan")}, "above 0"),
        ("add-k", {"k": 1, "held_out": "a"}, "not both"),
        ("add-k", {"held_out": " "}, "no words"),
        ("interpolated", {"lambdas": [1]}, "needs 2 lambdas"),
        ("interpolated", {"lambdas": [0.7, 0.7]}, "sum to 1 or less"),
        ("jelinek-mercer", {"lambdas": [0.5, 1]}, "below 1"),
    ],
)
def test_refuses_bad_settings(smoothing, settings, message):
    with pytest.raises(lm.ForetypeError, match=message):
        train(smoothing, **settings)


@st.composite
def models(draw, smoothing):
    text = draw(texts)
    limits = [{}, {"min_count": 2}, {"max_words": 3}, {"closed": "<unk>" not in text}]
    model = train(smoothing, draw(st.integers(1, 6)), text, **draw(st.sampled_from(limits)))
    pruning = draw(st.sampled_from([None, {"min_counts": 2}, {"entropy": 0.01}]))
    return model.pruned(**pruning) if pruning else model


def assert_sums_to_one(model, text):
    ids = model.encode(text).tolist()
    every_word = np.arange(len(model.vocabulary))
    for end in range(1, min(len(ids), 12)):
        context = ids[max(0, end - 5) : end]
        distribution = model.distribution(context)
        assert distribution.sum() == approx(1, abs=2e-5)
        rows = np.column_stack([np.tile(context, (len(every_word), 1)), every_word])
        assert model.last_word_probabilities(rows) == approx(distribution, abs=1e-6)


@pytest.mark.parametrize("smoothing", NORMALISED)
@tries(max_examples=25)
@given(data=st.data(), text=texts)
def test_every_context_sums_to_one_and_files_keep_the_scores(
    tmp_path_factory, smoothing, data, text
):
    model = data.draw(models(smoothing))
    assert_sums_to_one(model, text)
    for name in "m.ftm", "m.arpa":
        path = tmp_path_factory.getbasetemp() / name
        model.save(path)
        assert lm.load(path).score(text) == approx(model.score(text), abs=1e-3)


@given(data=st.data(), text=texts, weight=st.floats(0.01, 0.99))
def test_a_mixture_sums_to_one_as_it_is_and_in_files(tmp_path_factory, data, text, weight):
    pair = [data.draw(st.sampled_from(NORMALISED).flatmap(models)) for _ in range(2)]
    mixture, folder = lm.Mixture(pair, [weight, 1 - weight]), tmp_path_factory.getbasetemp()
    assert_sums_to_one(mixture, text)
    mixture.save(folder / "mix.ftm")
    assert lm.load(folder / "mix.ftm").score(text) == approx(mixture.score(text))
    mixture.save(folder / "mix.arpa")
    flat = lm.load(folder / "mix.arpa")
    assert_sums_to_one(flat, text)
    for order in range(1, flat.order + 1):
        listed = flat.tables.trie.ngrams(order)
        exact = mixture.last_word_probabilities(listed)
        assert flat.last_word_probabilities(listed) == approx(exact, abs=1e-4)
