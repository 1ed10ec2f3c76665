"""Evaluation, comparison, explanation and classification."""

from math import log, log10

import numpy as np
import pytest
from pytest import approx

import lm
from lm.toolkit.classification import PRIOR, _mean_log

TEXT = "a b a c\na b\n"


def train(text=TEXT, order=2, smoothing="witten-bell"):
    return lm.train(text, order, smoothing, "whitespace")


def test_evaluation_with_and_without_unknown_words():
    found = lm.evaluate(train(order=1, smoothing="add-one"), "a zebra\nb")
    known = 4 / 13 * (3 / 13) ** 3
    assert (found.sentences, found.tokens, found.unknown, found.unknown_rate) == (2, 5, 1, 0.2)
    assert found.perplexity == approx((known / 13) ** (-1 / 5))
    assert found.perplexity_without_unknown == approx(known ** (-1 / 4))


def test_token_scores_name_the_order_that_matched():
    model = train(order=3)
    scores = list(lm.token_scores(model, "a b c zebra"))
    assert [(s.token, s.order, s.unknown) for s in scores] == [
        ("a", 2, False), ("b", 3, False), ("c", 1, False), ("zebra", 1, True), ("</s>", 1, False),
    ]  # fmt: skip
    assert sum(score.log10 for score in scores) == approx(model.score("a b c zebra"))


def test_typing_saves_the_rest_of_each_word_and_its_space():
    assistant = lm.Assistant(lm.train(["Owls hunt mice."] * 3 + ["Owls hunt voles."]))
    typing = lm.simulate_typing(assistant, "Owls hunt voles.", k=1)
    assert typing == (3, [approx(2 / 3)], approx((4 + 4 + 3) / 16))


def test_comparison_is_seeded_and_ranks_the_estimators_as_the_books_do(manual):
    names = ["add-one", "add-k", "interpolated", "kneser-ney", "mle", "stupid-backoff"]
    found = lm.compare(manual[:150_000], [2], names)
    *smoothed, mle, stupid = (each.perplexity for each in found.results)
    assert smoothed == sorted(smoothed, reverse=True) and (mle, stupid) == (np.inf, None)
    assert found.training_tokens / found.test_tokens == approx(8, rel=0.25)
    again, other = (lm.compare(manual[:150_000], [2], names[:1], seed=seed) for seed in (0, 1))
    assert found.results[0] == again.results[0] != other.results[0]


@pytest.mark.parametrize("min_count", [1, 2])
def test_comparison_knows_no_word_of_the_test_part_alone(min_count):
    text = "\n".join(f"the word{n}" for n in range(100))
    found = lm.compare(text, [1], ["katz"], "whitespace", min_count=min_count)
    assert found.unknown_rate == approx(1 / 3)


def test_explanation_is_the_chain_rule_for_the_sentence_at_the_cursor():
    model, text = lm.train("Owls hunt mice. Owls sleep."), "Bees hum. Owls hunt bees. No."
    found = lm.explain(model, text, text.index("unt"))
    assert [(step.text, step.order) for step in found.steps] == [
        ("Owls", 2), ("hunt", 3), ("bees", 1), (".", 1), ("</s>", 2),
    ]  # fmt: skip
    assert text[found.steps[1].start : found.steps[1].end] == "hunt" and found.focus == 1
    assert found.log10 == approx(model.score("Owls hunt bees."))
    assert found.perplexity == approx(model.perplexity("Owls hunt bees."))
    assert {word for word, _ in found.next_words[:2]} == {"hunt", "sleep"}
    assert lm.explain(model, " \n", 1) is None


@pytest.mark.parametrize(
    ("text", "word"),
    [("Owls hunt.", "owls"), ("Owls hunt! ", "owls"), ("Owls ask Dr. ", "li"), ("Owls ask", "dr.")],
)
def test_after_a_sentence_the_next_words_begin_another(text, word):
    model = lm.train("Owls hunt. Owls ask Dr. Li.")
    assert lm.explain(model, text, len(text)).next_words[0][0] == word


def test_explanation_gives_each_order_its_lambda_of_the_frequency():
    model = lm.train(TEXT, 2, "interpolated", "whitespace", lambdas=[0.3, 0.7])
    (part,) = lm.explain(model, "a b", 3).contributions
    assert part.by_order == approx([0.3 * 2 / 8, 0.7 * 2 / 3], rel=1e-5)


@pytest.mark.parametrize("smoothing", lm.SMOOTHINGS)
@pytest.mark.parametrize("offset", [0, 2, 4, 6])
def test_contributions_add_up_to_the_probability(smoothing, offset):
    mixture = lm.Mixture([train(order=3, smoothing=smoothing), lm.train("B z, a b.")], [3, 1])
    found = lm.explain(mixture, "a b z c", offset)
    total = sum(part.weight * sum(part.by_order) for part in found.contributions)
    assert log10(total) == approx(found.steps[found.focus].log10, abs=1e-4)
    assert (found.perplexity is None) == (smoothing == "stupid-backoff")


def test_thinned_counts_average_as_a_binomial_does():
    expected = sum(p * log(k + PRIOR) for k, p in enumerate([0.49, 0.42, 0.09]))
    assert _mean_log(np.array([2.0]), 0.3) == approx([expected])
    assert _mean_log(np.array([0.0, 7.0]), 1) == approx(np.log([PRIOR, 7 + PRIOR]))


def test_more_text_of_the_same_kind_is_no_advantage(sample):
    classes = {"much": train(sample(6000, 3), 3), "little": train(sample(300, 4), 3)}
    texts = [sample(3, seed * 7919) for seed in range(1, 101)]
    by_score = sum(classes["much"].score(t) > classes["little"].score(t) for t in texts)
    by_classify = sum(lm.classify(text, classes)[0].name == "much" for text in texts)
    assert by_score > 70 and 35 < by_classify < 65


def test_a_class_with_little_text_wins_its_own(sample):
    def backwards(text):
        return "\n".join(" ".join(line.split()[::-1]) for line in text.splitlines())

    classes = {"much": train(sample(6000, 3), 3), "little": train(backwards(sample(100, 4)), 3)}
    for seed in range(5, 15):
        assert lm.classify(sample(10, seed), classes)[0].name == "much"
        assert lm.classify(backwards(sample(10, seed)), classes)[0].name == "little"


def test_characters_tell_languages_apart(manual):
    french = (
        "Les enfants jouent dans le jardin, pendant que leur mère prépare le déjeuner. Il fait "
        "beau depuis ce matin, et nous irons peut-être au bord de la rivière avec les voisins."
    )
    classes = {
        name: lm.train(text, tokenize="characters")
        for name, text in (("en", manual[:20_000]), ("fr", french))
    }
    assert lm.classify("leurs parents mangent dans la cuisine", classes)[0].name == "fr"
    assert lm.classify("their parents are eating in the kitchen", classes)[0].name == "en"


def test_models_without_counts_are_judged_by_their_words():
    classes = {"birds": lm.train("Owls hunt. Owls fly.").quantised(), "bees": lm.train("Bees hum.")}
    assert [verdict.name for verdict in lm.classify("Owls hum and fly", classes)] == [
        "birds",
        "bees",
    ]
