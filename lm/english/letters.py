"""How much a string looks like a word: a 4-gram model of letters, quick enough to count at need."""

from collections.abc import Sequence

import numpy as np

from lm.base.arrays import Ints

_ORDER = 4
_BITS = 5  # a symbol's; the letters of any one alphabet hardly ever share one
_SAMPLE = 30_000  # words; more add little
_PRIOR_SIGHTINGS = 6  # what the shorter context's estimate counts for


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


class Letters:
    def __init__(self, words: Sequence[str]) -> None:
        grams = _grams(words[:: 1 + len(words) // _SAMPLE])
        self._counts = [
            (
                np.bincount(_last(grams, n), minlength=1 << _BITS * n),
                np.bincount(_last(grams, n) >> _BITS, minlength=1 << _BITS * (n - 1)),
            )
            for n in range(1, _ORDER + 1)
        ]

    def log_probability(self, form: str) -> float:
        """The natural log of the chance that a new word is spelt so."""
        grams, probabilities = _grams([form]), np.array(1 / (1 << _BITS))
        for n, (counts, contexts) in enumerate(self._counts, 1):
            seen = _last(grams, n)
            probabilities = (counts[seen] + _PRIOR_SIGHTINGS * probabilities) / (
                contexts[seen >> _BITS] + _PRIOR_SIGHTINGS
            )
        return float(np.log(probabilities).sum())


def _grams(words: Sequence[str]) -> Ints:
    """Each letter, and each word's end, packed with the symbols before it. 0 is the edge."""
    edge = "\0" * (_ORDER - 1)
    points = code_points(f"{edge}{edge.join(words)}\0".replace("'", "{"))  # "{" follows "z"
    symbols = np.where(points, points % ((1 << _BITS) - 1) + 1, 0).astype(np.intp)
    grams = symbols[_ORDER - 1 :].copy()
    for back in range(1, _ORDER):
        grams |= symbols[_ORDER - 1 - back : -back] << _BITS * back
    return grams[_last(grams, 2) != 0]


def _last(grams: Ints, n: int) -> Ints:
    return grams & ((1 << _BITS * n) - 1)
