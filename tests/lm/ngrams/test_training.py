import errno
import tempfile
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import lm
from lm.ngrams import counting
from lm.ngrams.estimators import backoff
from lm.ngrams.trie import MISSING, Keys
from lm.text import stream
from lm.text.markup import as_prose
from lm.text.tokens import TOKENIZERS, sentences


def counts_in(model):
    return {
        tuple(model.vocabulary[word] for word in row): int(count)
        for order, counts in enumerate(model.counts, 1)
        for row, count in zip(model.tables.trie.ngrams(order), counts[:], strict=True)
        if count
    }


def counted_naively(lines, order):
    padded = [("<s>", *line.split(), "</s>") for line in lines if line.split()]
    sizes = range(1, order + 1)
    return Counter(s[at : at + n] for s in padded for n in sizes for at in range(len(s) - n + 1))


@pytest.fixture
def small_batches(monkeypatch):
    """So that a short text takes the paths that a long one does."""
    monkeypatch.setattr(counting, "BATCH", 64)
    monkeypatch.setattr(backoff, "BATCH", 64)
    monkeypatch.setattr(stream, "PAGE", 500)


@given(st.lists(st.text("abc é", max_size=20), max_size=20), st.integers(1, 6))
def test_counts_are_those_of_a_naive_count(lines, order):
    lines = [*lines, "a"]
    assert counts_in(lm.train(lines, order, tokenize="whitespace")) == counted_naively(lines, order)


def test_counts_are_right_across_batches(sample, small_batches):
    model = lm.train(sample(), 4, tokenize="whitespace")
    assert counts_in(model) == counted_naively(sample().splitlines(), 4)


def test_keys_are_found_across_pages():
    random, bits = np.random.default_rng(0), 30
    whole = np.unique(random.integers(40, size=900) << bits | random.integers(50, size=900))
    keys = Keys.of(whole, 40, bits)
    contexts, words = np.divmod(np.arange(40 * 50), 50)
    number_of = {key: at for at, key in enumerate(whole.tolist())}
    expected = [number_of.get(key, MISSING) for key in (contexts << bits | words).tolist()]
    assert keys.find(contexts, words).tolist() == expected
    assert [*map(keys.find_one, contexts.tolist(), words.tolist())] == expected
    assert keys.contexts_at(np.arange(len(whole))).tolist() == (whole >> bits).tolist()


FRAGMENTS = """
    Mr mrs Approx etc Inc www mailto unk http a I s th pm Word word WORD camelCaseName iPhone é ß
    1 23 . . , : ; ! ? ' ’ " ( ) [ ] < > - -- / _ @ $ ` …
"""


@pytest.mark.parametrize("tokenize", TOKENIZERS)
@given(
    fragments=st.lists(st.sampled_from([*FRAGMENTS.split(), *[" "] * 12, "\n", "\t"]), max_size=120)
)
def test_training_reads_text_as_the_editor_does(tokenize, fragments):
    text = "".join(fragments) + "\n"
    found = stream.encode(text, tokenize)
    each = sentences(as_prose(text, "text") if tokenize == "prose" else text, tokenize)
    expected = [w for s in each for w in ("<s>", *(t.form for t in s), "</s>")]
    assert [found.forms[each] for each in found.ids] == expected


def test_a_long_text_scores_as_its_lines_do(sample, small_batches):
    model, text = lm.train(sample(), tokenize="whitespace"), sample(300, 2)
    assert model.score(text) == approx(sum(map(model.score, text.splitlines())))


@pytest.mark.parametrize("smoothing", lm.SMOOTHINGS)
def test_a_low_memory_cap_gives_the_same_file(sample, small_batches, smoothing, tmp_path):
    capped = lm.train(sample(), 5, smoothing, "whitespace", memory=1)
    assert not capped.tables.probabilities[-1].flags.writeable  # it is mapped from a file
    capped.save(tmp_path / "capped.ftm")
    lm.train(sample(), 5, smoothing, "whitespace").save(tmp_path / "free.ftm")
    assert (tmp_path / "capped.ftm").read_bytes() == (tmp_path / "free.ftm").read_bytes()


def test_ctrl_c_leaves_no_temporary_files(sample, tmp_path, monkeypatch):
    def interrupt(fraction):
        if fraction > 0.5:
            raise KeyboardInterrupt

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(KeyboardInterrupt):
        lm.train(sample(), 5, memory=1, progress=interrupt)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["m.ftm", "m.arpa.gz", "m.counts"])
def test_a_full_disk_leaves_the_old_file_and_no_other(sample, tmp_path, monkeypatch, name):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / name).write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space") as failure:
        lm.train(sample()).save(tmp_path / name)
    assert failure.value.filename == str(tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("limit", "kept", "unknown"),
    [
        ({}, "a b c d", 0),
        ({"min_count": 2}, "a b", 2),
        ({"max_words": 1}, "a", 4),
        ({"words": ["b", "c", "z"]}, "b c z", 4),
    ],
)
def test_words_outside_the_vocabulary_train_unk(limit, kept, unknown):
    model = lm.train("a a a b b c d", 1, "mle", "whitespace", **limit)
    assert model.vocabulary.words[3:] == kept.split()
    assert model.prob("never") == approx(unknown / 8)


def test_a_word_list_for_prose_is_in_any_case_and_need_not_list_marks():
    model = lm.train("Owls hunt, mice hide.", words=["OWLS", "Mice"])
    assert model.vocabulary.words[3:] == [",", ".", "mice", "owls"]


def test_a_limited_vocabulary_stays_when_text_is_added():
    model = lm.train("a a b", 1, "mle", "whitespace", min_count=2).extended("a c")
    assert ("c" in model.vocabulary, model.prob("<unk>")) == (False, approx(2 / 7))


def test_text_whose_rare_words_are_already_unk_trains_as_it_stands():
    model = lm.train(" the <unk> sat \n the <unk> ran \n the cat sat \n", 2, "mle", "whitespace")
    assert (model.prob("dog", ["the"]), model.prob("sat", ["dog"])) == approx((2 / 3, 1 / 2))


def test_punctuation_is_left_out_of_the_word_count_of_prose():
    counts = [lm.train("Owls , 2 of them .", tokenize=way).word_count for way in TOKENIZERS[:2]]
    assert counts == [4, 6]


def test_an_overlong_token_is_unknown():
    model = lm.train(f"a {'x' * 1001} {'y' * 2000}", 1, "mle", "whitespace")
    assert (len(model.vocabulary), model.prob("<unk>")) == (4, approx(2 / 4))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" \n", {}, "no words"),
        ("a", {"order": 11}, "from 1 to 10"),
        ("a", {"tokenize": "bytes"}, "no tokeniser"),
        ("a b", {"words": ["a"], "closed": True}, "closed, but the text has 'b'"),
        ("a", {"words": ["a b"]}, "has a space"),
        ("a", {"min_count": 0}, "1 or more"),
        ([b"a"], {}, "made of str"),
    ],
)
def test_refuses(text, options, message):
    with pytest.raises(lm.ForetypeError, match=message):
        lm.train(text, **options)


def test_an_endless_line_is_refused():
    with pytest.raises(lm.ForetypeError, match="longer than the limit"):
        lm.train("x" * (stream.LONGEST_LINE + 1), tokenize="whitespace")
