import numpy as np
import pytest
from pytest import approx

import lm


@pytest.fixture(scope="module")
def model(sample):
    return lm.train(sample(3000), 3, tokenize="whitespace")


def test_pruning_by_count_keeps_the_frequent_as_they_were(model):
    pruned = model.pruned([2, 3])
    assert pruned.ngram_counts[1:] == ((model.counts[1] >= 2).sum(), (model.counts[2] >= 3).sum())
    kept = pruned.tables.trie.ngrams(3)
    assert pruned.last_word_probabilities(kept) == approx(model.last_word_probabilities(kept))


def test_a_higher_entropy_threshold_gives_a_smaller_model_further_from_the_first(model, sample):
    models = [model.pruned(entropy=threshold) for threshold in (0, 1e-5, 1e-4, 1e-3)]
    assert (np.diff([sum(each.ngram_counts) for each in models]) < 0).all()
    assert (np.diff([each.perplexity(sample(3000)) for each in models]) > 0).all()


def test_entropy_spares_a_rare_ngram_that_matters_and_drops_a_commoner_one_that_does_not():
    text = "x a b\ny a b\nz a b\n" * 20 + "q a c\n" * 5
    trie = lm.train(text, 3, "witten-bell", "whitespace").pruned(entropy=0.01).tables.trie
    trigrams = [" ".join(trie.vocabulary[word] for word in row) for row in trie.ngrams(3)]
    assert "q a c" in trigrams and "a b </s>" not in trigrams


def test_quantising_takes_under_seven_bytes_an_ngram_and_keeps_perplexity(model, sample, tmp_path):
    model.quantised(8).save(tmp_path / "small.ftm")
    small, text = lm.load(tmp_path / "small.ftm"), sample(300, 2)
    assert (tmp_path / "small.ftm").stat().st_size < 7 * sum(model.ngram_counts)
    assert small.perplexity(text) == approx(model.perplexity(text), rel=0.01)
    assert small.prob("w1") == model.prob("w1")


def test_quantising_keeps_the_impossible_impossible():
    model = lm.train("a b c\nb b a", 3, "mle", "whitespace").quantised(2)
    assert model.prob("a", ["a", "b"]) == 0


def test_a_shrunken_model_can_keep_its_counts(model, sample, tmp_path):
    model.quantised(4, counts=True).save(tmp_path / "small.ftm")
    again = lm.load(tmp_path / "small.ftm").reestimated("kneser-ney")
    assert again.score(sample()) == model.score(sample())
    smoothed = model.pruned(2, counts=True).reestimated("witten-bell")
    assert smoothed.distribution(smoothed.ids(["w1", "w7"]).tolist()).sum() == approx(1)


def test_refusals(model):
    with pytest.raises(lm.ForetypeError, match="does not keep its counts"):
        model.quantised().pruned(2)
    with pytest.raises(lm.ForetypeError, match="2 to 16 bits"):
        model.quantised(1)
    with pytest.raises(lm.ForetypeError, match="no probabilities"):
        model.reestimated("stupid-backoff").pruned(entropy=1e-6)
