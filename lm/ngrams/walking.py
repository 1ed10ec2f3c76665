"""Scoring a word at a time, in plain Python: for one sentence that is far quicker than arrays."""

from bisect import bisect_left
from collections.abc import Sequence

from lm.ngrams.tables import Ngrams
from lm.ngrams.trie import LOW, MISSING

# The numbers of the n-grams that end at the last word, from its own id up; MISSING if not listed.
State = tuple[int, ...]

_WORTH_AN_INDEX = 3000  # words; from then on it is likely that many more will follow


class Walker:
    def __init__(self, ngrams: Ngrams) -> None:
        self._ngrams, self._walked = ngrams, 0
        self._unigram = ngrams.tables.probabilities[0].item
        self._bits = ngrams.vocabulary.bits
        self._prepare(indexed=False)

    def _prepare(self, indexed: bool) -> None:
        """A context's n-grams lie between `bounds[context >> shift]` and the next bound."""
        tables = self._ngrams.tables
        self._orders = [
            (
                keys.low.data,
                (keys.firsts(len(below)) if indexed else keys.pages).data,
                0 if indexed else 32 - self._bits,
                probabilities.item,
                backoffs.item,
                unseen,
            )
            for below, keys, probabilities, backoffs, unseen in zip(
                tables.trie.keys,
                tables.trie.keys[1:],
                tables.probabilities[1:],
                tables.backoffs,
                self._ngrams.unseen,
                strict=False,
            )
        ]

    def walk(self, state: State, words: Sequence[int]) -> tuple[list[float], State]:
        """The probability of each word in turn, and the state after the last."""
        walked, self._walked = self._walked, self._walked + len(words)
        if walked < _WORTH_AN_INDEX <= self._walked:
            self._prepare(indexed=True)
        orders, bits, unigram = self._orders, self._bits, self._unigram
        needs_suffix = self._ngrams.has_counts  # then an n-gram's suffix is always there
        contexts: Sequence[int] = state
        found = []
        for word in words:
            ngrams, longest, number, weight, possible = [word], unigram, word, 1.0, True
            for context, order in zip(contexts, orders):  # noqa: B905 - a keyword costs time
                low, bounds, shift, probability, backoff, unseen = order
                if context == MISSING:
                    weight *= unseen
                else:
                    if possible:
                        key, stop = (context << bits | word) & LOW, bounds[(context >> shift) + 1]
                        at = bisect_left(low, key, bounds[context >> shift], stop)
                        if at < stop and low[at] == key:
                            longest, number, weight = probability, at, 1.0
                            ngrams.append(at)
                            continue
                        possible = not needs_suffix
                    weight *= backoff(context)
                ngrams.append(MISSING)
            found.append(longest(number) * weight)
            contexts = ngrams
        return found, tuple(contexts[: len(orders)])
