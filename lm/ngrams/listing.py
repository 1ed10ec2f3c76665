"""From n-grams that are listed one by one, as files list them, to a trie and a model."""

from collections.abc import Sequence

import numpy as np

from lm.base.arrays import Floats, Ints, in_parallel, parts_of, run_starts, sort_with_order
from lm.ngrams.counting import Counts
from lm.ngrams.tables import Facts, Ngrams, Tables, of_last_words
from lm.ngrams.trie import MISSING, Keys, Trie
from lm.text.casing import Casing
from lm.text.vocabulary import START, Vocabulary


def trie_from_rows(vocabulary: Vocabulary, rows: Sequence[Ints]) -> tuple[Trie, list[Ints]]:
    """The trie of some n-grams and of their contexts, and each row's number in it.

    `rows[n - 1]` has the word ids of one n-gram in each row. They come in any order and may repeat.
    """
    trie = Trie.of(vocabulary)
    nodes = [each[:, 0] for each in rows]  # the number of as much of each row as the trie holds

    def whole_keys(order: int, n: int, which: slice | Ints = slice(None)) -> Ints:
        contexts = np.left_shift(nodes[order - 1][which], vocabulary.bits, dtype=np.int64)
        keys: Ints = contexts | rows[order - 1][which, n - 1]
        return keys

    for n in range(2, len(rows) + 1):
        longer = range(n + 1, len(rows) + 1)
        listed = whole_keys(n, n)
        keys, numbers = _distinct(listed, trie)
        found = [_find(keys, nodes[m - 1], rows[m - 1][:, n - 1]) for m in longer]
        unlisted = [
            whole_keys(m, n, (each == MISSING).nonzero()[0])
            for m, each in zip(longer, found, strict=True)
        ]
        if any(map(len, unlisted)):
            keys, numbers = _distinct(np.concatenate([listed, *unlisted]), trie)
            found = [_find(keys, nodes[m - 1], rows[m - 1][:, n - 1]) for m in longer]
        trie.keys.append(keys)
        nodes[n - 1 :] = [numbers[: len(listed)], *found]
    return trie, nodes


def _distinct(whole: Ints, below: Trie) -> tuple[Keys, Ints]:
    ordered, came_from = sort_with_order(whole)
    is_new = run_starts(ordered)
    numbers = np.empty(len(whole), np.int32)
    numbers[came_from] = np.cumsum(is_new, dtype=np.int32) - 1
    return Keys.of(ordered[is_new], len(below.keys[-1]), below.vocabulary.bits), numbers


def _find(keys: Keys, contexts: Ints, words: Ints) -> Ints:
    def find(part: slice) -> Ints:
        return keys.find(contexts[part], words[part]).astype(np.int32)

    return np.concatenate([*in_parallel(find, parts_of(len(words)))])


def model_from_rows(
    vocabulary: Vocabulary,
    rows: Sequence[Ints],
    probabilities: Sequence[Floats],
    backoffs: Sequence[Floats],
    facts: Facts,
    casing: Casing | None = None,
) -> Ngrams:
    """Each list has an array for each order, with an entry for each row; none are logarithms.

    A word that isn't listed gets probability 0. A context that isn't gets what backing off gives.
    """
    trie, numbers = trie_from_rows(vocabulary, rows)
    return model_from_numbers(trie, numbers, probabilities, backoffs, facts, casing)


def model_from_numbers(
    trie: Trie,
    numbers: Sequence[Ints],
    probabilities: Sequence[Floats],
    backoffs: Sequence[Floats],
    facts: Facts,
    casing: Casing | None = None,
) -> Ngrams:
    """`model_from_rows`, given what `trie_from_rows` gives."""

    def placed(n: int, values: Sequence[Floats], default: float) -> Floats:
        precision = np.result_type(values[0], np.float32) if n == 1 else np.float32
        column = np.full(len(trie.keys[n - 1]), default, precision)
        column[numbers[n - 1]] = values[n - 1]
        return column

    weights = [placed(n, backoffs, 1) for n in range(1, trie.order)]
    columns = [placed(n, probabilities, np.nan if n > 1 else 0) for n in range(1, trie.order + 1)]
    model = Ngrams(facts, Tables(trie, columns, weights, casing))
    for n, column in enumerate(columns[1:], 2):
        unlisted = np.isnan(column).nonzero()[0]
        lower = of_last_words(model.probabilities, trie.ngrams_at(n, unlisted)[:, 1:])
        column[unlisted] = np.minimum(
            weights[n - 2][trie.keys[n - 1].contexts_at(unlisted)] * lower, 1
        )
    return model


def counts_from_rows(
    vocabulary: Vocabulary, rows: Sequence[Ints], counts: Sequence[Ints]
) -> Counts:
    """Repeated rows add up. A shorter n-gram is counted at least as often as longer ones imply."""
    wanted = [
        (each > 0) & (ngrams[:, 1:] != START).all(axis=1)  # some tools pad with several <s>
        for ngrams, each in zip(rows, counts, strict=True)
    ]
    rows = [ngrams[which] for ngrams, which in zip(rows, wanted, strict=True)]
    with_suffixes = [
        np.concatenate([longer[:, -n:] for longer in rows[n - 1 :]])
        for n in range(1, len(rows) + 1)
    ]
    trie, numbers = trie_from_rows(vocabulary, with_suffixes)
    totals = [
        np.bincount(number[: np.count_nonzero(which)], each[which], len(keys))
        for number, each, which, keys in zip(numbers, counts, wanted, trie.keys, strict=True)
    ]
    suffixes = trie.suffixes()
    for n in range(trie.order - 1, 0, -1):
        for shorter in (trie.keys[n].contexts(), suffixes[n]):
            implied = np.bincount(shorter, totals[n], len(totals[n - 1]))
            totals[n - 1] = np.maximum(totals[n - 1], implied)
    return Counts(trie, [each.astype(np.int64) for each in totals], suffixes)
