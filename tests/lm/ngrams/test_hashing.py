import numpy as np
import pytest

import lm
from lm.ngrams import hashing
from lm.ngrams.trie import Keys

CONTEXTS, WORD_BITS = 1 << 14, 20  # so that the keys lie on several pages


@pytest.mark.parametrize("size", [0, 1, 2, 341, 5000, 300_000])
def test_the_table_finds_what_the_sorted_keys_do(size, monkeypatch):
    monkeypatch.setattr(hashing, "_BULK", 0)
    random = np.random.default_rng(size)
    contexts, words = (random.integers(0, top, 2 * size + 9) for top in (CONTEXTS, 100))
    contexts[-1] = words[-1] = 0  # whose hash is 0, like the tag of a vacant slot
    keys = Keys.of(np.unique((contexts << WORD_BITS | words)[:size]), CONTEXTS, WORD_BITS)
    finder = hashing.Finder(keys)
    found = finder.look_up(contexts, words)
    assert finder._table is not None
    assert sorted(zip(*found, strict=True)) == sorted(
        zip(*keys.look_up(contexts, words), strict=True)
    )


def test_scores_are_the_same_once_the_tables_are_built(sample, monkeypatch):
    model, lines = lm.train(sample(), 4, tokenize="whitespace"), sample(900, 2).split("\n")
    before = model.scores(lines).tolist()
    monkeypatch.setattr(hashing, "_BULK", 0)
    assert model.scores(lines).tolist() == before
