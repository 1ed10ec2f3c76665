"""Which n-grams there are: one sorted array of keys for each order.

An n-gram's number is its place in its order's array, and a unigram's is its word id. The key of an
n-gram is (the number of its context, one order down) << word_bits | (its last word). Counts,
probabilities and back-off weights are arrays that run parallel to the keys.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lm.base.arrays import Floats, Ints, run_starts, sort_with_order
from lm.text.vocabulary import START, Vocabulary

MAX_ORDER = 10
MISSING = -1
LOW = 0xFFFFFFFF


@dataclass(frozen=True)
class Keys:
    """Sorted keys at four bytes each: their low halves, and where each value of the rest begins."""

    low: NDArray[np.uint32]
    pages: Ints  # the keys with `key >> 32 == p` lie from pages[p] to pages[p + 1]
    word_bits: int

    @classmethod
    def of(cls, keys: Ints, contexts: int, word_bits: int) -> "Keys":
        """From sorted whole keys, whose contexts are numbered below `contexts`."""
        return cls(keys.astype(np.uint32), page_starts(keys, contexts, word_bits), word_bits)

    def __len__(self) -> int:
        return len(self.low)

    def whole(self, start: int = 0, stop: int | None = None) -> Ints:
        stop = len(self) if stop is None else stop
        on_page = np.diff(self.pages.clip(start, stop))
        keys: Ints = np.repeat(np.arange(len(on_page)) << 32, on_page)
        keys |= self.low[start:stop]
        return keys

    def packed(self, contexts: Ints, words: Ints) -> Ints:
        """The whole keys that some n-grams would have."""
        keys: Ints = np.left_shift(contexts, self.word_bits, dtype=np.int64)
        keys |= words
        return keys

    def contexts(self, start: int = 0, stop: int | None = None) -> Ints:
        return self.whole(start, stop) >> self.word_bits

    def contexts_at(self, numbers: Ints) -> Ints:
        page = np.searchsorted(self.pages, numbers, side="right") - 1
        contexts: Ints = (page << 32 | self.low[numbers]) >> self.word_bits
        return contexts

    def words(self, which: slice | Ints = slice(None)) -> Ints:
        words: Ints = np.bitwise_and(self.low[which], (1 << self.word_bits) - 1, dtype=np.int64)
        return words

    @cached_property
    def _page_bounds(self) -> list[int]:
        return list(self.pages.tolist())

    @cached_property
    def _low(self) -> memoryview:
        """Gives Python's own numbers, which is quicker for one at a time."""
        return self.low.data

    def __reduce__(self) -> tuple[Any, ...]:
        return Keys, (self.low, self.pages, self.word_bits)  # a memoryview can't be pickled

    def _place(self, key: int) -> int:
        """How many keys are smaller."""
        bounds = self._page_bounds
        return bisect_left(self._low, key & LOW, bounds[key >> 32], bounds[(key >> 32) + 1])

    def children(self, context: int) -> slice:
        """The n-grams that continue one context."""
        first = context << self.word_bits
        return slice(self._place(first), self._place(first + (1 << self.word_bits) - 1))

    def firsts(self, contexts: int) -> Ints:
        """Where the children of each of so many contexts begin, and then where the last end."""
        firsts = np.zeros(contexts + 1, np.uint32)
        for page, (start, stop) in enumerate(pairwise(self._page_bounds)):
            children = np.bincount(self.low[start:stop] >> self.word_bits)
            firsts[(page << 32 >> self.word_bits) + 1 :][: len(children)] = children
        return np.cumsum(firsts, out=firsts)

    def find_one(self, context: int, word: int) -> int:
        key = context << self.word_bits | word
        at = self._place(key)
        on_page = at < self._page_bounds[(key >> 32) + 1]
        return at if on_page and self._low[at] == key & LOW else MISSING

    def find(self, contexts: Ints, words: Ints) -> Ints:
        """The number of each n-gram, or MISSING."""
        found = np.full(len(words), MISSING)
        present, numbers = self.look_up(contexts, words)
        found[present] = numbers
        return found

    def look_up(self, contexts: Ints, words: Ints) -> tuple[Ints, Ints]:
        """Which of some n-grams are here, and their numbers, which rise.

        Asking in sorted order keeps the cache warm, for whatever is then read at those numbers too.
        """
        if not len(self) or not len(words):
            return np.empty(0, np.int64), np.empty(0, np.int64)
        keys, order = sort_with_order(self.packed(contexts, words))
        is_new = run_starts(keys)
        at = self._search(keys.compress(is_new)).take(is_new.cumsum(dtype=np.int32) - 1)
        present = (at != MISSING).nonzero()[0]
        return order.take(present), at.take(present)

    def _search(self, keys: Ints) -> Ints:
        """`find` for sorted whole keys, a page at a time."""
        low, page = keys.astype(np.uint32), keys >> 32
        at = np.empty(len(keys), np.int64)
        firsts = run_starts(page).nonzero()[0]
        bounds = self._page_bounds
        for p, (a, b) in zip(
            page[firsts].tolist(), pairwise([*firsts.tolist(), len(keys)]), strict=True
        ):
            at[a:b] = self.low[bounds[p] : bounds[p + 1]].searchsorted(low[a:b])
        at += self.pages.take(page)
        is_here = (self.low.take(at, mode="clip") == low) & (at < self.pages[1:].take(page))
        return np.where(is_here, at, MISSING)

    def is_sound(self, contexts: int, words: int) -> bool:
        """Whether the keys rise, and name only contexts and words below these numbers."""
        bounds = page_count(contexts, self.word_bits) + 1
        if (self.low.dtype.str, self.pages.dtype.str, len(self.pages)) != ("<u4", "<i8", bounds):
            return False
        if (self.pages[0], self.pages[-1]) != (0, len(self)) or (np.diff(self.pages) < 0).any():
            return False
        mask = np.uint32((1 << self.word_bits) - 1)
        for first, end in pairwise(self._page_bounds):
            for start in range(first, end, 1 << 16):
                part = self.low[start : min(start + (1 << 16) + 1, end)]
                if (part[1:] <= part[:-1]).any() or (part & mask).max() >= words:
                    return False
        return not len(self) or bool(self.contexts(len(self) - 1)[0] < contexts)

    def blocks(self, size: int) -> Iterator[tuple[int, int]]:
        """Spans of about `size` n-grams that keep each context's children together."""
        start = 0
        while start < len(self):
            last = min(start + size, len(self)) - 1
            stop = self.children(int(self.contexts(last, last + 1)[0])).stop
            yield start, stop
            start = stop


def page_count(contexts: int, word_bits: int) -> int:
    return (contexts << word_bits >> 32) + 1


def page_starts(keys: Ints, contexts: int, word_bits: int) -> Ints:
    """`Keys.pages` for sorted whole keys. The arrays for consecutive runs of keys add up."""
    return np.searchsorted(keys, np.arange(page_count(contexts, word_bits) + 1) << 32)


@dataclass(frozen=True)
class Trie:
    vocabulary: Vocabulary
    keys: list[Keys]  # keys[n - 1] is for order n; every word is a child of the empty context, 0

    @classmethod
    def of(cls, vocabulary: Vocabulary, longer: Sequence[Ints] = ()) -> "Trie":
        """From the sorted whole keys of orders 2 and up."""
        keys = [Keys.of(np.arange(len(vocabulary)), 1, vocabulary.bits)]
        for whole in longer:
            keys.append(Keys.of(whole, len(keys[-1]), vocabulary.bits))
        return cls(vocabulary, keys)

    @property
    def order(self) -> int:
        return len(self.keys)

    def find(self, ngram: Sequence[int]) -> int:
        """The number of one n-gram, or MISSING."""
        node = ngram[0]
        for keys, word in zip(self.keys[1:], ngram[1:], strict=False):
            node = keys.find_one(node, word)
            if node == MISSING:
                break
        return node

    def counts_along(self, words: Ints, counts: Sequence[Any]) -> Floats:
        """For each order (a row), the count of the n-gram that ends at each of `words`."""
        found, ngrams = np.zeros((len(counts), len(words))), words
        found[0] = counts[0][words]
        for n in range(1, len(counts)):
            contexts, ngrams = ngrams[:-1], np.full(len(words), MISSING)
            asked = ((contexts != MISSING) & (words[1:] != START)).nonzero()[0]
            ngrams[asked + 1] = self.keys[n].find(contexts[asked], words[asked + 1])
            found[n, ngrams != MISSING] = counts[n][ngrams[ngrams != MISSING]]
        return found

    def opening(self, order: int) -> range:
        """The numbers of the n-grams that begin with <s>."""
        found = range(START, START + 1) if order else range(0)
        for keys in self.keys[1:order]:
            found = found and range(keys.children(found[0]).start, keys.children(found[-1]).stop)
        return found

    def ngrams(self, order: int, start: int = 0, stop: int | None = None) -> Ints:
        """The word ids of a run of n-grams, one to a row."""
        return self.ngrams_at(
            order, np.arange(*slice(start, stop).indices(len(self.keys[order - 1])))
        )

    def ngrams_at(self, order: int, numbers: Ints) -> Ints:
        rows = np.empty((len(numbers), order), np.int64)
        for n in reversed(range(order)):
            rows[:, n], numbers = self.keys[n].words(numbers), self.keys[n].contexts_at(numbers)
        return rows

    def suffixes(self) -> list[Ints]:
        """For each order, the number of each n-gram less its first word, or MISSING."""
        suffixes: list[Ints] = [np.zeros(len(self.vocabulary), np.int32)]
        for below, keys in pairwise(self.keys):
            contexts = suffixes[-1][keys.contexts()]
            found = below.find(contexts.clip(0), keys.words())
            suffixes.append(np.where(contexts == MISSING, MISSING, found).astype(np.int32))
        return suffixes
