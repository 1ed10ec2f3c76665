"""The worked examples of Jurafsky and Martin's chapter on n-grams."""

import pytest
from pytest import approx

import lm

SAM = "I am Sam\nSam I am\nI do not like green eggs and ham\n"
BERKELEY = {
    "i": (2533, [5, 827, 0, 9, 0, 0, 0, 2]),
    "want": (927, [2, 0, 608, 1, 6, 6, 5, 1]),
    "to": (2417, [2, 0, 4, 686, 2, 0, 6, 211]),
    "eat": (746, [0, 0, 2, 0, 16, 2, 42, 0]),
    "chinese": (158, [1, 0, 0, 0, 0, 82, 1, 0]),
    "food": (1093, [15, 0, 15, 0, 1, 4, 0, 0]),
    "lunch": (341, [2, 0, 0, 0, 0, 1, 0, 0]),
    "spend": (278, [1, 0, 1, 0, 0, 0, 0, 0]),
}
PAIRS = [("i", "want"), ("want", "to"), ("to", "eat"), ("chinese", "food"), ("to", "food")]


@pytest.fixture
def berkeley(tmp_path):
    lines = [f"{word}\t{count}" for word, (count, _) in BERKELEY.items()]
    for first, (_, row) in BERKELEY.items():
        lines += [f"{first} {second}\t{n}" for second, n in zip(BERKELEY, row, strict=True)]
    path = tmp_path / "berkeley.counts"
    path.write_text("\n".join(lines))
    return path


def to_two_figures(model):
    return [float(f"{model.prob(word, [before]):.2g}") for before, word in PAIRS]


@pytest.mark.parametrize("tokenize", ["whitespace", "prose"])
def test_bigram_mle(tokenize):
    model = lm.train(SAM.splitlines(), 2, "mle", tokenize)
    expected = {
        ("I", "<s>"): 2 / 3,
        ("Sam", "<s>"): 1 / 3,
        ("am", "I"): 2 / 3,
        ("</s>", "Sam"): 1 / 2,
        ("Sam", "am"): 1 / 2,
        ("do", "I"): 1 / 3,
    }
    assert {pair: model.prob(pair[0], [pair[1]]) for pair in expected} == approx(expected)


def test_perplexity_counts_the_end_of_a_sentence_and_not_its_start():
    model = lm.train(SAM, 2, "mle", "whitespace")
    probability = 2 / 3 * 2 / 3 * 1 / 2 * 1 / 2
    assert 10 ** model.score("I am Sam") == approx(probability)
    assert model.perplexity("I am Sam") == approx(probability ** (-1 / 4))


def test_berkeley_mle(berkeley):
    model = lm.train_on_counts(berkeley, smoothing="mle")
    assert to_two_figures(model) == [0.33, 0.66, 0.28, 0.52, 0]
    assert "leave out" in model.notes[0]


def test_berkeley_add_one_and_its_adjusted_counts(berkeley):
    model = lm.train_on_counts(berkeley, smoothing="add-one", vocabulary_size=1446)
    assert to_two_figures(model) == [0.21, 0.26, 0.18, 0.052, 0.00026]
    adjusted = [model.prob(word, [before]) * BERKELEY[before][0] for before, word in PAIRS]
    assert [*map(round, adjusted[:3]), round(adjusted[3], 1), round(adjusted[4], 2)] == [
        527, 238, 430, 8.2, 0.63,
    ]  # fmt: skip


def test_on_real_text_perplexity_falls_from_unigram_to_trigram(manual):
    unigram, bigram, trigram = lm.compare(manual, (1, 2, 3), ["kneser-ney"]).results
    assert unigram.perplexity > bigram.perplexity > trigram.perplexity


def test_order_one_is_word_salad_and_order_four_is_near_quotation(sample):
    text = sample()

    def quoted(order):
        model = lm.train(text, order, "mle", "whitespace")
        made = [lm.generate(model, seed=seed).lower().rstrip(".").split() for seed in range(30)]
        runs = [" ".join(w[at : at + 4]) for w in made for at in range(len(w) - 3)]
        return sum(run in text for run in runs) / len(runs)

    assert quoted(1) < 0.1 and quoted(4) == 1
