"""How much a string looks like a word: a 4-gram model of letters."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Ints

_ORDER = 4
_BITS = 5  # a symbol's; the letters of any one alphabet hardly ever share one
_SAMPLE = 30_000  # words; more add little
_PRIOR_SIGHTINGS = 6  # what the shorter context's estimate counts for


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


class Letters(NamedTuple):
    keys: Ints  # of the n-grams and contexts that were seen, in order
    counts: Ints

    @classmethod
    def of(cls, words: Sequence[str]) -> "Letters":
        grams = _grams(words[:: 1 + len(words) // _SAMPLE])
        keys, counts = np.unique(_keys(grams), return_counts=True)
        return cls(keys, counts.astype(np.uint32))

    def log_probability(self, form: str) -> float:
        """The natural log of the chance that a new word is spelt so."""
        keys, probabilities = _keys(_grams([form])), np.array(1 / (1 << _BITS))
        at = self.keys.searchsorted(keys)
        counts = self.counts.take(at, mode="clip") * (self.keys.take(at, mode="clip") == keys)
        for seen, chances in counts:
            probabilities = (seen + _PRIOR_SIGHTINGS * probabilities) / (chances + _PRIOR_SIGHTINGS)
        return float(np.log(probabilities).sum())


def _keys(grams: Ints) -> Ints:
    """For each order, the grams' ends and those less their last symbol, each kind numbered."""
    ends = np.array([_last(grams, n) for n in range(1, _ORDER + 1)])
    kinds = np.arange(2 * _ORDER).reshape(_ORDER, 2, 1) << _BITS * _ORDER
    keys: Ints = (np.stack([ends, ends >> _BITS], axis=1) | kinds).astype(np.uint32)
    return keys


def _grams(words: Sequence[str]) -> Ints:
    """Each letter, and each word's end, packed with the symbols before it. 0 is the edge."""
    edge = "\0" * (_ORDER - 1)
    points = code_points(f"{edge}{edge.join(words)}\0".replace("'", "{"))  # "{" follows "z"
    symbols = np.where(points, points % ((1 << _BITS) - 1) + 1, 0).astype(np.intp)
    grams = symbols[_ORDER - 1 :].copy()
    for back in range(1, _ORDER):
        grams |= symbols[_ORDER - 1 - back : -back] << _BITS * back
    within: Ints = grams[_last(grams, 2) != 0]
    return within


def _last(grams: Ints, n: int) -> Ints:
    return grams & ((1 << _BITS * n) - 1)
