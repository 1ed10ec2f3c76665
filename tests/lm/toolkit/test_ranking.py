import pytest
from pytest import approx

import lm
from corpora.bundle import with_language


@pytest.mark.parametrize(
    "sentences",
    [
        ["I think they're okay", "I think there okay", "I think their okay"],
        [f"by the way, are {word} likely to" for word in ("there", "they're", "their")],
        ["There are two midterms", "Their are two midterms"],
        ["I will be back soonish", "I will be bassoon dish"],
        [
            "Jon appeared on TV.",
            "Jon appeared in TV.",
            "Appeared on Jon TV.",
            "In Jon appeared TV.",
            "TV in Jon appeared.",
        ],
    ],
)
def test_the_textbook_rankings(default_model, sentences):
    assert lm.rank(default_model, reversed(sentences))[0].text == sentences[0]


def test_shares_are_worked_from_the_scores():
    model = lm.train("a\na\na\nb", order=2, smoothing="mle", tokenize="whitespace")
    ranked = lm.rank(model, ["b", "a"])
    assert [(each.text, each.probability) for each in ranked] == [
        ("a", pytest.approx(0.75)),
        ("b", pytest.approx(0.25)),
    ]
    assert ranked[0].log10 == pytest.approx(model.score("a"))


def test_choices_expand():
    assert lm.expand("{a|b} {c} {d|}") == ["a {c} d", "a {c} ", "b {c} d", "b {c} "]


def test_too_many_choices_are_refused():
    with pytest.raises(lm.ForetypeError, match="limit"):
        lm.expand("{a|b}" * 40)


@pytest.mark.parametrize("junk", ["serenadde", "qzx", "ser3naded", "fooBarBaz", "@@@", "83920174"])
@pytest.mark.parametrize("word", ["serenaded", "thanked"])
def test_a_string_that_is_no_word_does_not_outrank_a_word(default_model, word, junk):
    assert word in lm.rank(default_model, [f"she {junk} guests", f"she {word} guests"])[0].text


def test_a_word_that_only_the_dictionary_knows_beats_one_that_nobody_does():
    model = with_language(lm.train("We thanked the guests. They left the house at night."))
    ranked = lm.rank(model, lm.expand("we {greted|greeted} the guests"))
    assert ranked[0].text == "we greeted the guests"


@pytest.mark.parametrize("tokenize", ["prose", "whitespace", "characters"])
def test_rank_shares_out_unk_and_score_does_not(tokenize):
    model = lm.train("ab ac ad\nab xy\nab ac ac", 2, tokenize=tokenize, min_count=2)
    assert model.score("ab q") > model.score("ab ab ab")
    assert lm.rank(model, ["ab q"])[0].log10 < model.score("ab q") - 1


def test_length_can_be_normalised_or_paid_for():
    model = lm.train("a a a", 1, "mle", "whitespace")  # a is 3/4, and </s> 1/4

    def ranked(**options):
        return [(each.text, 10**each.log10) for each in lm.rank(model, ["a", "a a"], **options)]

    assert ranked() == [("a", approx(3 / 16)), ("a a", approx(9 / 64))]
    assert ranked(normalise=True)[0] == ("a a", approx((9 / 64) ** (1 / 3)))
    assert ranked(word_penalty=-1)[0] == ("a a", approx(9 / 64 * 100))


def test_words_that_a_tokeniser_cut_in_two_are_whole_again(default_model):
    first, second = lm.rank(default_model, ["we 're late , are n't we ?", "We're late, aren't we?"])
    assert first.log10 == second.log10
