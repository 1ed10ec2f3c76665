"""Expected values are from KenLM 0.3.0's `lmplz -o N --discount_fallback` and `query`."""

from math import log10

import pytest
from pytest import approx

import lm

SIZES = (260, 1157, 1821, 1939, 1717, 1409)


@pytest.mark.parametrize(
    ("ngram", "probability", "backoff"),
    [
        ("<unk>", -2.972874, 0),
        ("</s>", -1.0948584, 0),
        ("w80", -2.4614577, -0.16696326),
        ("w33 w11", -1.8407434, -0.067025825),
        ("w12 w5", -0.79936373, -0.17175269),
        ("w5 w217", -2.2978067, -0.067025825),
        ("w16 w9 </s>", -0.7295449, None),
        ("<s> w96 w32", -0.3665374, None),
        ("w181 w29 w3", -0.4653839, None),
        ("w21 w27 w80", -1.831183, None),
        ("w4 w2 w138", -1.3028011, None),
    ],
)
def test_entries_agree_with_lmplz(sample, ngram, probability, backoff):
    model, words = lm.train(sample(seed=3), 3, tokenize="whitespace"), ngram.split()
    assert log10(model.prob(words[-1], words[:-1])) == approx(probability, abs=1e-5)
    if backoff is not None:
        weight = model.prob("<unk>", words) / model.prob("<unk>", words[1:])
        assert log10(weight) == approx(backoff, abs=1e-5)


@pytest.mark.parametrize(
    ("order", "perplexity", "without_unknown"),
    [
        (2, 26.338515, 21.275109),
        (3, 28.351832, 22.782551),
        (4, 28.667207, 23.029910),
        (5, 29.452095, 23.703485),
        (6, 29.746116, 23.950409),
    ],
)
def test_perplexity_agrees_with_lmplz(sample, order, perplexity, without_unknown):
    model = lm.train(sample(seed=3), order, tokenize="whitespace")
    found = lm.evaluate(model, sample(60, 2))
    assert (model.ngram_counts, found.tokens, found.unknown) == (SIZES[:order], 434, 18)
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


def test_discounts_that_would_turn_the_counts_round_give_way():
    lines = ["fed the cat"] * 3 + ["fed the dog"] * 2 + ["fed the hen", "fed the cow"]
    model = lm.train(lines)
    assert [word for word, _ in model.next_words(["fed", "the"], 2)] == ["cat", "dog"]
    assert model.notes == [
        "too little variety at orders 1, 2, 3: using fallback discounts (0.5, 1.0, 1.5)"
    ]
