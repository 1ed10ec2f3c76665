"""Scoring as KenLM's users do it: many lines, with or without markers, and word by word."""

import multiprocessing
import pickle
from copy import deepcopy
from itertools import repeat
from math import log10

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import lm
from lm.ngrams import walking
from lm.text import lines as line_reading

TEXT = "a b a c\na b\n"
PIECES = [
    *"abc",
    "B",
    "zz",
    "é",
    ".",
    ",",
    "3",
    "<s>",
    "</s>",
    "<UNK>",
    "`",
    "-",
    "\t",
    "\xa0",
    "#",
]
lines = st.lists(st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join), max_size=8)


@pytest.fixture
def bigrams():
    return lm.train(TEXT, 2, "add-one", "whitespace")  # V is 5


@pytest.fixture(scope="module", params=["whitespace", "prose", "characters", "mixture"])
def model(request):
    text = "a b a c . B é , a\na b 3 c\n"
    if request.param == "mixture":
        return lm.Mixture([lm.train(text), lm.train(TEXT, 2, tokenize="whitespace")])
    return lm.train(text, 3, tokenize=request.param)


@given(lines, st.booleans(), st.booleans())
def test_scores_are_those_of_score(model, lines, bos, eos):
    expected = [model.score(line, bos, eos) for line in lines]
    assert model.scores(lines, bos, eos).tolist() == approx(expected)
    assert [sum(p for p, _, _ in model.full_scores(line, bos, eos)) for line in lines] == approx(
        expected
    )


def test_a_line_may_keep_its_end_or_hold_others(model):
    texts = ["a b\n", "\n", "a c\r\n", "b a.\n\nc a\rb", "", "a"]
    assert model.scores(iter(texts)).tolist() == approx([*map(model.score, texts)])


def test_lines_stay_in_order_across_batches(sample, monkeypatch):
    model, lines = lm.train(sample(), 4, tokenize="whitespace"), sample(90, 2).split("\n")
    monkeypatch.setattr(line_reading, "_BATCH", 100)
    assert len([*model.line_scores(lines)]) > 20
    assert model.scores(lines).tolist() == approx([*map(model.score, lines)])


def test_endless_lines_are_scored_as_they_come(bigrams, monkeypatch):
    monkeypatch.setattr(line_reading, "_BATCH", 100)
    assert next(bigrams.line_scores(repeat("a b"))).log10[0] == approx(bigrams.score("a b"))


def test_one_text_is_not_taken_for_many_lines(bigrams):
    with pytest.raises(lm.ForetypeError, match="not one str"):
        bigrams.scores("a b")


def test_either_marker_can_be_left_out(bigrams):
    start, middle, end, alone = 3 / 7, 3 / 8, 2 / 7, 1 / 5
    assert 10 ** bigrams.score("a b") == approx(start * middle * end)
    assert 10 ** bigrams.score("a b", eos=False) == approx(start * middle)
    assert 10 ** bigrams.score("a b", bos=False) == approx(alone * middle * end)
    assert bigrams.score("<s> a b </s>", False, False) == approx(bigrams.score("a b"))
    assert bigrams.score("", False, False) == 0


def test_full_scores_give_the_order_and_whether_the_word_is_unknown(bigrams):
    assert list(bigrams.full_scores("a z")) == [
        (approx(log10(3 / 7)), 2, False),
        (approx(log10(1 / 8)), 1, True),
        (approx(log10(1 / 5)), 1, False),
    ]


def test_in_tells_which_words_it_knows(bigrams):
    assert [word in bigrams for word in ("a", "</s>", "A", "<unk>", "a b")] == [1, 1, 0, 0, 0]
    assert "Owls" in lm.train("owls hunt")


@pytest.mark.parametrize("smoothing", lm.SMOOTHINGS)
@pytest.mark.parametrize("stored", ["as trained", "quantised", "arpa"])
def test_a_word_at_a_time_agrees_with_arrays(sample, smoothing, stored, tmp_path, monkeypatch):
    monkeypatch.setattr(walking, "_WORTH_AN_INDEX", 100)
    model = lm.train(sample(100), 4, smoothing, "whitespace")
    if stored == "quantised":
        model = model.quantised()
    elif stored == "arpa":
        model.save(tmp_path / "m.arpa")
        model = lm.load(tmp_path / "m.arpa")
    for line in sample(30, 2).splitlines():
        state, logs = model.begin(), []
        for word in [*line.split(), "</s>"]:
            log, state = model.step(state, word)
            logs.append(log)
        assert logs == approx([each.log10 for each in model.full_scores(line)])


def test_states_are_equal_when_the_model_remembers_the_same(bigrams):
    after_a = bigrams.step(bigrams.begin(), "a")[1]
    assert {bigrams.step(after_a, "b")[1]} == {bigrams.step(bigrams.begin(bos=False), "b")[1]}


def test_a_mixture_steps_too(default_model):
    state, total = default_model.begin(), 0
    for word in ["Well", ",", "I", "have", "3", "</s>"]:
        log, state = default_model.step(state, word)
        total += log
    assert total == approx(default_model.score("Well, I have 3"))


def test_lists_of_tokens_are_sentences():
    sentences = [["Dr.", "Li", "left", "."], [], ["<s>", "New York", "left", "</s>"]]
    model = lm.train(iter(sentences), 2, "mle")
    assert (model.tokenize, model.count(["</s>"]), model.count(["New York", "left"])) == (
        "whitespace",
        2,
        1,
    )
    assert 10 ** model.score(sentences) == approx(1 / 16)
    assert (10 ** model.scores(sentences)).tolist() == approx([1 / 4, 0, 1 / 4])
    assert model.perplexity(sentences) == approx(16 ** (1 / 8))


def test_a_prose_model_folds_listed_tokens_and_finds_no_sentences_in_them():
    model = lm.train([["Stop", ".", "Take", "12"]], 2, "mle", "prose")
    assert (model.count([".", "take"]), model.count(["take", "99"])) == (1, 1)
    assert model.score([["stop", ".", "TAKE", "7"]]) == 0


def test_texts_and_tokens_cannot_be_mingled(bigrams):
    for work in lm.train, bigrams.scores:
        with pytest.raises(lm.ForetypeError, match="not some of each"):
            work([["a"], "b"])


def test_a_saved_model_pickles_as_its_path(sample, tmp_path):
    model = lm.train(sample(), tokenize="whitespace")
    by_value = pickle.dumps(model)
    mixture = lm.Mixture([model, lm.train(TEXT, tokenize="whitespace")], [3, 1])
    mixture.save(tmp_path / "m.ftm")
    for each in model, mixture, lm.load(tmp_path / "m.ftm"):
        each.score("w1 w2")
        assert len(pickle.dumps(each)) < 1000 < len(by_value)
        assert deepcopy(each).score("w1 a") == each.score("w1 a")
    assert pickle.loads(by_value).score("w1 a") == model.score("w1 a")


def test_a_pickle_never_gives_another_model(bigrams, tmp_path):
    bigrams.save(tmp_path / "m.ftm")
    stale = pickle.dumps(bigrams)
    assert pickle.loads(pickle.dumps(bigrams.reestimated("mle"))).smoothing == "mle"
    lm.train("something else").save(tmp_path / "m.ftm")
    with pytest.raises(lm.ModelFileError, match="changed since"):
        pickle.loads(stale)
    assert pickle.loads(pickle.dumps(bigrams)).score("a b") == bigrams.score("a b")


def test_workers_can_be_sent_the_bundled_mix(default_model):
    texts = ["Thank you very much.", "Much very you thank."]
    expected = [*map(default_model.score, texts)]
    assert len(pickle.dumps(default_model)) < 2000
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(default_model.score, texts) == expected


def test_a_model_of_characters_may_keep_case_and_go_to_order_ten():
    model = lm.train("Abracadabra abracadabra", 10, "mle", "cased-characters")
    assert (model.count("Abra"), model.count("abra"), model.count("a a")) == (1, 3, 1)
    assert lm.next_tokens(model, "Abracadabra ", 2) == [("a", 1)]
    assert lm.train("Abra abra", 4, "mle", "characters").count("ABRA") == 2


def test_unk_in_capitals_is_the_unknown_word():
    model = lm.train("a <UNK> b", 2, "mle", "whitespace", words=["a", "b", "<UNK>"])
    assert (model.vocabulary_size, model.prob("never", ["a"]), model.prob("b", ["<UNK>"])) == (
        4,
        1,
        1,
    )
