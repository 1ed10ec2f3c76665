"""Scoring a word at a time, in plain Python: for one sentence that is far quicker than arrays."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from lm.ngrams.tables import Coded, Column, Ngrams
from lm.ngrams.trie import LOW, MISSING, Keys

# The numbers of the n-grams that end at the last word, from its own id up; MISSING if not listed.
State = tuple[int, ...]

_WORTH_AN_INDEX = 3000  # words; from then on it is likely that many more will follow


class _Computed:
    """Indexed like a memoryview, for what is not at hand as one."""

    __slots__ = ("__getitem__",)

    def __init__(self, item: Callable[[int], Any]) -> None:
        self.__getitem__ = item


class _Spans(NamedTuple):
    """For each context, two places among the keys that its n-grams lie between."""

    starts: Any
    stops: Any

    @classmethod
    def of_pages(cls, keys: Keys) -> "_Spans":
        pages, shift = keys.pages.data, 32 - keys.word_bits
        return cls(
            _Computed(lambda context: pages[context >> shift]),
            _Computed(lambda context: pages[(context >> shift) + 1]),
        )

    @classmethod
    def exact(cls, keys: Keys, contexts: int) -> "_Spans":
        firsts = keys.firsts(contexts).data
        return cls(firsts[:-1], firsts[1:])


class Walker:
    def __init__(self, ngrams: Ngrams) -> None:
        self._ngrams, self._walked = ngrams, 0
        self._unigrams = _items(ngrams.tables.probabilities[0])
        self._bits = ngrams.vocabulary.bits
        # Counted n-grams have all their suffixes, so after one miss nothing longer can match.
        self._stops_early = ngrams.has_counts and min(ngrams.unseen, default=1) == 1
        self._orders = self._prepared(indexed=False)

    def _prepared(self, indexed: bool) -> list[tuple[Any, ...]]:
        tables = self._ngrams.tables
        return [
            (
                keys.low.data,
                *(_Spans.exact(keys, len(backoffs)) if indexed else _Spans.of_pages(keys)),
                _items(probabilities),
                _items(backoffs),
            )
            for keys, probabilities, backoffs in zip(
                tables.trie.keys[1:], tables.probabilities[1:], tables.backoffs, strict=True
            )
        ]

    def walk(self, state: State, words: Sequence[int]) -> tuple[list[float], State]:
        """The probability of each word in turn, and the state after the last."""
        walked, self._walked = self._walked, self._walked + len(words)
        if walked < _WORTH_AN_INDEX <= self._walked:
            self._orders = self._prepared(indexed=True)
        orders, bits, unigrams, unseen = (
            self._orders,
            self._bits,
            self._unigrams,
            self._ngrams.unseen,
        )
        stops_early = self._stops_early
        contexts: Sequence[int] = state
        found = []
        for word in words:
            ngrams, longest, number, weight = [word], unigrams, word, 1.0
            longer = zip(contexts, orders)  # noqa: B905 - a keyword would cost a tenth of the time
            for context, (low, starts, stops, probabilities, backoffs) in longer:
                if context == MISSING:
                    weight *= unseen[len(ngrams) - 1]
                else:
                    key, stop = (context << bits | word) & LOW, stops[context]
                    at = bisect_left(low, key, starts[context], stop)
                    if at < stop and low[at] == key:
                        longest, number, weight = probabilities, at, 1.0
                        ngrams.append(at)
                        continue
                    weight *= backoffs[context]
                    if stops_early:
                        for context, order in longer:
                            weight *= order[-1][context]
                        break
                ngrams.append(MISSING)
            found.append(longest[number] * weight)
            contexts = ngrams
        return found, tuple(contexts[: len(orders)])


def _items(column: Column) -> Any:
    """A memoryview gives Python's own numbers, and sooner than numpy does."""
    if isinstance(column, Coded):
        table, codes = column.table.tolist(), column.codes.data
        return _Computed(lambda at: table[codes[at]])
    return column.data if column.itemsize > 2 else _Computed(column.item)
