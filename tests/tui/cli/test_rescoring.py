"""`rank` on n-best lists, and the neural model in `rank`, `eval` and `compare`."""

import json
from pathlib import Path

import pytest
from pytest import approx

import lm


@pytest.fixture
def rank(foretype):
    lm.train("a a a", 1, "mle", "whitespace").save("m.ftm")  # a is 3/4, and </s> 1/4
    return lambda *more, stdin=None: foretype("rank", "-m", "m.ftm", *more, stdin=stdin)


def test_lists_of_one_line_each_have_a_winner(rank):
    result = rank("--best", stdin="a a\n\na\n\na a a\n")
    assert result.stdout.splitlines() == ["a a", "a", "a a a"]
    assert "Model: m.ftm (order 1)" in result.stderr and "only one candidate" in result.stderr


def test_length_is_normalised_or_paid_for(rank):
    winners = [
        rank("--best", "a", "a a", *o).stdout for o in ([], ["--normalise"], ["--word-penalty", -1])
    ]
    assert winners == ["a\n", "a a\n", "a a\n"]


def test_moses_format_comes_back_with_our_score_added(rank):
    lines = "7 ||| a a ||| TM0= -1 -2 ||| -0.5 ||| 0-0\n7 ||| a ||| TM0= -3 -4 ||| -0.25\n"
    output = rank("--moses", "--score-weight", 2, stdin=lines).stdout
    assert output.splitlines() == [
        "7 ||| a ||| TM0= -3 -4 Foretype0= -0.7270 ||| -1.2270",
        "7 ||| a a ||| TM0= -1 -2 Foretype0= -0.8519 ||| -1.8519 ||| 0-0",
    ]
    assert rank("--best", "--score-weight", 1, stdin=output).stdout == "a\n"


def test_moses_escapes_are_undone(foretype):
    lines = '1 ||| they &apos;re &quot; late &quot; &amp; wet\n1 ||| they\'re "late" & wet'
    first, second = json.loads(foretype("rank", "--json", stdin=lines).stdout)
    assert (first["text"], first["log10"]) == ('they \'re " late " & wet', second["log10"])


def test_a_model_that_was_trained_on_the_escapes_is_given_them(rank):
    lm.train("it &apos;s", 2, "mle", "whitespace").save("m.ftm")
    assert rank("--moses", stdin="0 ||| it &apos;s").stdout.startswith(
        "0 ||| it &apos;s ||| Foretype0= 0.0"
    )


@pytest.fixture
def transformer():
    pytest.importorskip("onnxruntime")
    from tests import tiny_transformer

    return tiny_transformer.install()


def test_rank_blends_in_the_neural_model_unless_a_corpus_was_chosen(foretype, owls, transformer):
    def best(*options):
        return json.loads(foretype("rank", "owls hunt", "--json", *options).stdout)[0]["log10"]

    assert best() == best("--neural") != best("--no-neural")
    assert best("-m", owls) == best("-m", owls, "--no-neural") != best("-m", owls, "--neural")
    assert best("-m", "everyday") == best("-m", "everyday", "--no-neural")
    assert f"blended with {transformer.name}" in foretype("rank", "owls hunt").stderr


def test_eval_sets_both_in_bits_per_character(foretype, rank, transformer):
    from lm.neural.scoring import text_log10

    options = "eval", "-", "-m", "m.ftm", "--typed", 0, "--neural"
    assert json.loads(foretype(*options, "--json", stdin="a  a").stdout)["bits_per_character"] == {
        "characters": 3,
        "ngrams": approx((6 - 3.169925) / 3),  # 9/64
        "neural": approx(-text_log10(transformer, "a a") * 3.321928 / 3),
    }
    assert f"by {transformer.name}" in foretype(*options, stdin="a a").stdout


def test_compare_takes_the_users_own_files(foretype, transformer):
    for name, text in {"train": "a a a", "dev": "a", "test": "a a"}.items():
        Path(name).write_text(text)
    options = "compare", "train", "--held-out", "dev", "--test", "test", "--order", 1
    found = json.loads(foretype(*options, "--smoothing", "mle", "--neural", "--json").stdout)
    assert [found[f"{part}_tokens"] for part in ("training", "held_out", "test")] == [4, 2, 3]
    assert (found["vocabulary"], found["characters"]) == (3, 3)
    assert found["results"][0]["perplexity"] == approx((64 / 9) ** (1 / 3))
    assert found["results"][0]["bits"] == approx((6 - 3.169925) / 3)
    assert "Bits per character" in foretype(*options, "--neural").stdout
    assert "Bits per character" not in foretype(*options).stdout
