import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lm
from lm.models.mixture import fit_weights


def unigrams(text, smoothing="mle"):
    return lm.train(text, order=1, smoothing=smoothing, tokenize="whitespace")


def total(model, context):
    return sum(model.prob(word, context) for word in model.vocabulary)


def test_a_mixture_is_the_weighted_sum():
    mix = lm.Mixture([unigrams("a a b"), unigrams("b c c c")], weights=[3, 1])
    assert mix.weights == [0.75, 0.25]
    assert mix.prob("a") == pytest.approx(0.75 * 2 / 4)
    assert mix.prob("b") == pytest.approx(0.75 * 1 / 4 + 0.25 * 1 / 5)


def test_a_small_model_shares_its_unknown_mass_among_the_words_it_lacks():
    small, large = unigrams("a", "add-one"), unigrams("b c d")
    # Add-one gives <unk> 1/5, to be shared by <unk>, b, c and d.
    assert lm.Mixture([small, large], [1, 0]).prob("c") == pytest.approx(1 / 5 / 4)


def test_a_model_without_punctuation_sees_the_context_without_it():
    spoken = lm.train("yes please\nno thanks", order=2, tokenize="whitespace")
    mix = lm.Mixture([spoken, lm.train("Well, well.")], [1, 0])
    assert mix.prob("please", ["yes", '"', "-"]) == pytest.approx(spoken.prob("please", ["yes"]))
    after_a_pause = (spoken.prob("no", ["yes"]) + spoken.prob("no", ["<s>"])) / 2
    assert mix.prob("no", ["yes", ","]) == pytest.approx(after_a_pause)


def test_spellings_of_a_word_are_summed_when_the_mixture_folds_case():
    cased = lm.train("The cat saw the dog .\nSo THE end .", order=2, tokenize="whitespace")
    mix = lm.Mixture([cased, lm.train("Other text.")], [1, 0])
    expected = sum(cased.prob(word, ["<s>"]) for word in ("The", "the", "THE"))
    assert mix.prob("the", ["<s>"]) == pytest.approx(expected)


lines = st.lists(st.sampled_from(["a", "A", "b", "c", "d", ",", ".", "\n"]), max_size=25)
models = st.builds(
    lambda words, order, tokenize: lm.train(" ".join(["a", *words]), order, tokenize=tokenize),
    lines,
    st.integers(1, 4),
    st.sampled_from(["prose", "whitespace"]),
)


@given(
    st.lists(models, min_size=1, max_size=3), models, st.lists(st.sampled_from("abz,"), max_size=3)
)
def test_any_mixture_sums_to_one_by_either_way_of_asking(members, other, context):
    for mix in (lm.Mixture(members), lm.Mixture([lm.Mixture(members), other], [2, 1])):
        distribution = mix.distribution(mix.ids(context).tolist())
        assert distribution.sum() == pytest.approx(1, abs=1e-5)
        assert [mix.prob(w, context) for w in mix.vocabulary] == pytest.approx(
            distribution, abs=1e-6
        )


def test_em_finds_the_weights_that_made_the_text():
    assert fit_weights(np.array([[1.0, 1, 1, 0], [0, 0, 0, 1]]), np.array([0.5, 0.5])) == (
        pytest.approx([0.75, 0.25])
    )


def test_tuning_lowers_perplexity_and_leaves_the_original_alone():
    mix = lm.Mixture([lm.train("Owls hunt mice at night."), lm.train("Bees make honey by day.")])
    tuned = mix.tuned("Bees make honey.")
    assert mix.weights == [0.5, 0.5]
    assert tuned.weights[1] > 0.9
    assert tuned.perplexity("Bees make honey.") < mix.perplexity("Bees make honey.")


def test_a_mixture_is_saved_and_loaded_like_any_model(tmp_path):
    mix = lm.Mixture([lm.train("Owls hunt mice."), lm.train("Bees make honey.")], [0.7, 0.3])
    mix.save(tmp_path / "mix.ftm")
    assert lm.load(tmp_path / "mix.ftm").score("Owls make honey") == mix.score("Owls make honey")


@pytest.mark.parametrize("weights", [[1], [0, 0], [-1, 2], [float("nan"), 1], [float("inf"), 1]])
def test_bad_weights_are_refused(weights):
    with pytest.raises(lm.ForetypeError, match="weights"):
        lm.Mixture([unigrams("a"), unigrams("b")], weights)


def test_a_small_corpus_shows_beside_a_large_one(default_model):
    small = lm.train("The gribble eats wet timber. " * 20)
    assistant = lm.Assistant(lm.Mixture([small, default_model]))
    offered = [each.word for each in assistant.suggest("I saw the ", k=10)]
    assert "gribble" in offered
    assert not set(offered) <= set(small.vocabulary)
