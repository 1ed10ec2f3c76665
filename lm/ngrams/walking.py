"""Scoring a word at a time, in plain Python: for one sentence that is far quicker than arrays."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any

from lm.ngrams.tables import Coded, Column, Ngrams
from lm.ngrams.trie import LOW, MISSING, Keys

# The numbers of the n-grams that end at the last word, from its own id up; MISSING if not listed.
State = tuple[int, ...]
# One order's keys, starts, stops, probabilities and its contexts' back-off weights; then the next
# order. A chain of plain tuples is the quickest thing for Python to step through.
_Order = tuple[Any, Any, Any, Any, Any, Any]

_WORTH_AN_INDEX = 3000  # words; from then on it is likely that many more will follow


class Walker:
    def __init__(self, ngrams: Ngrams) -> None:
        self._ngrams, self._walked = ngrams, 0
        self._unigrams = _items(ngrams.tables.probabilities[0])
        self._bits, self._remembered = ngrams.vocabulary.bits, ngrams.order - 1
        # Counted n-grams have all their suffixes, so after one miss nothing longer can match.
        self._stops_early = ngrams.has_counts and min(ngrams.unseen, default=1) == 1
        self._bigrams = self._chained(indexed=False)

    def _chained(self, indexed: bool) -> Any:
        tables = self._ngrams.tables
        order: _Order | None = None
        for n in range(self._remembered, 0, -1):
            keys, backoffs = tables.trie.keys[n], tables.backoffs[n - 1]
            starts, stops = _children(keys, len(backoffs)) if indexed else _pages(keys)
            probabilities = _items(tables.probabilities[n])
            order = keys.low.data, starts, stops, probabilities, _items(backoffs), order
        return order

    def walk(self, state: State, words: Sequence[int]) -> tuple[list[float], State]:
        """The probability of each word in turn, and the state after the last."""
        walked, self._walked = self._walked, self._walked + len(words)
        if walked < _WORTH_AN_INDEX <= self._walked:
            self._bigrams = self._chained(indexed=True)
        unigrams, bigrams, bits = self._unigrams, self._bigrams, self._bits
        unseen, stops_early = self._ngrams.unseen, self._stops_early
        contexts: Sequence[int] = state
        found = []
        for word in words:
            ngrams, order = [word], bigrams
            longest, number = unigrams, word
            weight, may_match = 1.0, True
            for context in contexts:
                if order is None:
                    break
                low, starts, stops, probabilities, backoffs, order = order
                if context == MISSING:
                    weight *= unseen[len(ngrams) - 1]
                    ngrams.append(MISSING)
                    continue
                if may_match:
                    key, stop = (context << bits | word) & LOW, stops[context]
                    at = bisect_left(low, key, starts[context], stop)
                    if at < stop and low[at] == key:
                        longest, number, weight = probabilities, at, 1.0
                        ngrams.append(at)
                        continue
                    if stops_early:
                        may_match = False
                    else:
                        ngrams.append(MISSING)
                weight *= backoffs[context]
            found.append(longest[number] * weight)
            contexts = ngrams
        return found, tuple(contexts[: self._remembered])


class _Computed:
    """Indexed like a memoryview, for what is not at hand as one."""

    __slots__ = ("__getitem__",)

    def __init__(self, item: Callable[[int], Any]) -> None:
        self.__getitem__ = item


def _items(column: Column) -> Any:
    """A memoryview gives Python's own numbers, and sooner than numpy does."""
    if isinstance(column, Coded):
        table, codes = column.table.tolist(), column.codes.data
        return _Computed(lambda at: table[codes[at]])
    return column.data if column.itemsize > 2 else _Computed(column.item)


def _pages(keys: Keys) -> tuple[Any, Any]:
    """For each context, two places among the keys that its n-grams lie between."""
    pages, shift = keys.pages.data, 32 - keys.word_bits
    return (
        _Computed(lambda context: pages[context >> shift]),
        _Computed(lambda context: pages[(context >> shift) + 1]),
    )


def _children(keys: Keys, contexts: int) -> tuple[Any, Any]:
    """The closest two such places, which take a while to find."""
    firsts = keys.firsts(contexts).data
    return firsts[:-1], firsts[1:]
