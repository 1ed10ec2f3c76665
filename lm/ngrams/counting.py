"""Counting n-grams by sorting the places where they occur.

Places that are sorted by the n words that start there are already grouped for order n + 1, so each
order only sorts within groups, by one more word, a cache-sized batch at a time.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Ints, run_starts, sort_with_order
from lm.base.scratch import Spool, release, sweep
from lm.ngrams.trie import Keys, Trie, page_starts
from lm.text.vocabulary import END, START, UNKNOWN, Vocabulary

BATCH = 1 << 16


@dataclass
class Counts:
    trie: Trie
    counts: list[Ints]  # counts[n - 1] runs parallel to the keys of order n
    suffixes: list[Ints] = field(default_factory=list)  # as `Trie.suffixes`, which is the default
    on_disk: bool = False  # whether what is derived from these should be spilled too
    closed: bool = False  # whether the vocabulary does without <unk>

    def __post_init__(self) -> None:
        self.suffixes = self.suffixes or self.trie.suffixes()

    @property
    def predicted(self) -> Ints:
        """The words that get a probability. <s> is only ever a context."""
        never = [UNKNOWN, START] if self.closed else [START]
        return np.delete(np.arange(len(self.trie.vocabulary)), never)

    def up_to(self, order: int) -> "Counts":
        trie = Trie(self.trie.vocabulary, self.trie.keys[:order])
        return replace(self, trie=trie, counts=self.counts[:order], suffixes=self.suffixes[:order])


class _Places(NamedTuple):
    """Every place where an n-gram of one order starts, sorted by n-gram."""

    places: Ints
    batches: list[tuple[slice, slice]]  # which n-grams, and which of `places` are theirs


def count(
    ids: Ints,
    vocabulary: Vocabulary,
    order: int,
    on_disk: bool = False,
    order_done: Callable[[], None] = lambda: None,
) -> Counts:
    """The n-grams of orders 1 to `order` in a stream of <s> ... </s> sentences."""
    unigrams = Trie.of(vocabulary)
    frequency = tally(ids, len(vocabulary))
    counts = Counts(unigrams, [frequency], on_disk=on_disk)
    order_done()
    if order == 1:
        return counts
    places = _sort_by_word(ids, frequency, on_disk)
    ngram_at = ids
    for n in range(2, order + 1):
        places = _extend(counts, ids, places, ngram_at)
        if n < order:
            ngram_at = np.empty_like(ids) if ngram_at is ids else ngram_at
            _note_numbers(ngram_at, places, counts.counts[-1])
        order_done()
    return counts


def tally(values: Ints, size: int) -> Ints:
    """`np.bincount` in 32 bits, a part at a time."""
    totals = np.zeros(size, np.int32)
    for start in range(0, len(values), 16 * BATCH):
        np.add.at(totals, values[start : start + 16 * BATCH], np.int32(1))
        release()
    return totals


def counts_of_counts(counts: Ints, most: int) -> Ints:
    """How many n-grams have the count 0, how many 1, and so on up to `most`."""

    def count_counts(start: int) -> list[int]:
        part = counts[start : start + 4 * BATCH]
        return [int(np.count_nonzero(part == k)) for k in range(most + 1)]

    parts = sweep(count_counts, range(0, len(counts), 4 * BATCH))
    totals: Ints = np.sum([[0] * (most + 1), *parts], axis=0)
    return totals


def _batches(counts: Ints, first_ngram: int = 0, first_place: int = 0) -> list[tuple[slice, slice]]:
    """Runs of n-grams that have about BATCH places between them."""
    before = np.concatenate([[0], np.cumsum(counts)])
    inside = np.searchsorted(before, np.arange(BATCH, before[-1] - BATCH // 2, BATCH))
    cuts = sorted({0, *inside.tolist(), len(counts)})
    return [
        (
            slice(first_ngram + a, first_ngram + b),
            slice(first_place + int(before[a]), first_place + int(before[b])),
        )
        for a, b in pairwise(cuts)
    ]


def _sort_by_word(ids: Ints, frequency: Ints, on_disk: bool) -> _Places:
    """A counting sort: each batch is sorted, then dealt out to where its words belong."""
    places = np.empty(len(ids), np.int32)
    free = np.cumsum(frequency) - frequency

    def sort(start: int) -> tuple[Ints, Ints, Ints]:
        words, order = sort_with_order(ids[start : start + 4 * BATCH])
        firsts = run_starts(words).nonzero()[0]
        return words[firsts], firsts, (order + start).astype(np.int32)

    for words, firsts, found in sweep(sort, range(0, len(ids), 4 * BATCH)):
        lengths = np.diff(firsts, append=len(found))
        places[np.repeat(free[words] - firsts, lengths) + np.arange(len(found))] = found
        free[words] += lengths
    if on_disk:
        spool = Spool(np.int32, len(places), on_disk)
        spool.append(places)
        places = spool.finish()
    return _Places(places, _batches(frequency))


def _extend(counts: Counts, ids: Ints, shorter: _Places, ngram_at: Ints) -> _Places:
    """Add the next order to `counts`. `ngram_at` numbers the shorter n-gram at each place."""
    below, frequency = counts.trie.keys[-1], counts.counts[-1]
    bits, next_word, suffix_at = below.word_bits, ids[counts.trie.order :], ngram_at[1:]

    def extend(batch: tuple[slice, slice]) -> tuple[Ints, Ints, Ints, Ints]:
        contexts, span = batch
        places, repeats = shorter.places[span], frequency[contexts]
        goes_on = below.words(contexts) != END
        places = places[np.repeat(goes_on, repeats)]
        keys = np.repeat(np.arange(len(repeats)) << bits, repeats * goes_on)
        keys |= next_word.take(places)
        keys, order = sort_with_order(keys)
        places = places.take(order)
        firsts = run_starts(keys).nonzero()[0]
        distinct = keys.take(firsts) + (contexts.start << bits)
        repeats = np.diff(firsts, append=len(keys))
        return places, distinct, repeats, suffix_at.take(places.take(firsts))

    most = len(shorter.places)
    places, lows, totals, suffixes = (
        Spool(dtype, most, counts.on_disk) for dtype in (np.int32, np.uint32, np.int32, np.int32)
    )
    pages = page_starts(np.empty(0, np.int64), len(below), bits)
    batches = []
    for sorted_places, keys, repeats, suffix in sweep(extend, shorter.batches):
        batches += _batches(repeats, lows.length, places.length)
        pages += page_starts(keys, len(below), bits)
        places.append(sorted_places)
        lows.append(keys)
        totals.append(repeats)
        suffixes.append(suffix)
    counts.trie.keys.append(Keys(lows.finish(), pages, bits))
    counts.counts.append(totals.finish())
    counts.suffixes.append(suffixes.finish())
    return _Places(places.finish(), batches)


def _note_numbers(ngram_at: Ints, places: _Places, frequency: Ints) -> None:
    def note(batch: tuple[slice, slice]) -> None:
        ngrams, span = batch
        numbers = np.arange(ngrams.start, ngrams.stop, dtype=np.int32)
        ngram_at[places.places[span].astype(np.intp)] = np.repeat(numbers, frequency[ngrams])

    for _ in sweep(note, places.batches):
        pass


def merge(first: Counts, second: Counts) -> Counts:
    """The counts of two texts together."""
    vocabulary = Vocabulary.of([*first.trie.vocabulary, *second.trie.vocabulary])
    words = [vocabulary.ids(part.trie.vocabulary.words) for part in (first, second)]
    numbers: list[Ints] = [np.zeros(1, np.int64)] * 2
    keys, totals = [], []
    for n in range(first.trie.order):
        renamed = [
            number[part.trie.keys[n].contexts()] << vocabulary.bits
            | word[part.trie.keys[n].words()]
            for part, word, number in zip((first, second), words, numbers, strict=True)
        ]
        together = np.sort(np.concatenate(renamed))
        keys.append(together[run_starts(together)])
        numbers = [np.searchsorted(keys[-1], part) for part in renamed]
        totals.append(np.zeros(len(keys[-1]), np.int64))
        for number, part in zip(numbers, (first, second), strict=True):
            totals[-1][number] += part.counts[n]
    return Counts(Trie.of(vocabulary, keys[1:]), list(totals))
