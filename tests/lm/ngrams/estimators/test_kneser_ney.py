"""Expected values are from KenLM 0.3.0's `lmplz -o N` and `query`, run on `sample()`."""

from math import log10

import pytest
from pytest import approx

import lm

SIZES = (260, 1186, 1844, 1956, 1737, 1413)


@pytest.mark.parametrize(
    ("ngram", "probability", "backoff"),
    [
        ("<unk>", -2.9850721, 0),
        ("</s>", -1.1150583, 0),
        ("w36", -1.8700503, -0.38144404),
        ("w165", -2.847377, -0.103468046),
        ("w101 w28", -0.94070077, -0.064176224),
        ("w39 w7", -1.7676582, -0.064176224),
        ("w12 w46", -2.0475612, -0.064176224),
        ("w213 w129 </s>", -0.6012221, None),
        ("w1 w8 w16", -0.6423398, None),
        ("w3 w46 w2", -0.302047, None),
        ("w23 w1 w73", -1.9597511, None),
    ],
)
def test_entries_agree_with_lmplz(sample, ngram, probability, backoff):
    model, words = lm.train(sample(), 3, tokenize="whitespace"), ngram.split()
    assert log10(model.prob(words[-1], words[:-1])) == approx(probability, abs=1e-5)
    if backoff is not None:
        weight = model.prob("<unk>", words) / model.prob("<unk>", words[1:])
        assert log10(weight) == approx(backoff, abs=1e-5)


@pytest.mark.parametrize(
    ("order", "perplexity", "without_unknown"),
    [
        (2, 28.344210, 22.411198),
        (3, 30.445766, 24.024216),
        (4, 30.704606, 24.252026),
        (5, 30.856328, 24.379098),
        (6, 30.840306, 24.367886),
    ],
)
def test_perplexity_agrees_with_lmplz(sample, order, perplexity, without_unknown):
    model = lm.train(sample(), order, tokenize="whitespace")
    found = lm.evaluate(model, sample(60, 2))
    assert (model.ngram_counts, found.tokens, found.unknown) == (SIZES[:order], 434, 20)
    assert found.perplexity == approx(perplexity, rel=1e-5)
    assert found.perplexity_without_unknown == approx(without_unknown, rel=1e-5)


def test_prefers_a_word_of_many_contexts_to_a_commoner_one_of_few():
    lines = ["Hong Kong"] * 9 + [f"{word} tea" for word in ("hot", "iced", "green", "mint")]
    model = lm.train(lines, 2)
    assert model.prob("tea", ["strange"]) > model.prob("Kong", ["strange"])


@pytest.mark.parametrize("text", ["owls hunt mice", "owls hunt mice\nbees make honey\n" * 3])
@pytest.mark.parametrize("order", range(1, 7))
def test_a_tiny_corpus_trains_and_reports_its_fallback(text, order):
    model = lm.train(text, order, tokenize="whitespace")
    assert "fallback discounts" in model.notes[0]
    for context in [], ["<s>"], ["owls", "hunt"]:
        assert sum(model.prob(word, context) for word in model.vocabulary) == approx(1)
