import pytest

import lm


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
