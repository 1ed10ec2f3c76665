"""Finding the words within a few edits of a string."""

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from lm.base.arrays import Ints


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


class Shapes:
    """Words by length, each with a bit for every letter in it.

    Words a few edits apart differ in few bits, which rules out most before any distance is taken.
    """

    def __init__(self, words: list[str]) -> None:
        self._words = np.array(sorted(words, key=len), dtype=object)
        self._lengths = np.fromiter(map(len, self._words), np.int64, len(words))
        bits = np.uint32(1) << (code_points("".join(self._words)) & 31)
        self._letters = np.bitwise_or.reduceat(bits, np.cumsum(self._lengths) - self._lengths)

    def near(self, form: str, edits: int) -> list[tuple[str, int]]:
        first, last = self._lengths.searchsorted((len(form) - edits, len(form) + edits + 1))
        letters = np.uint32(sum({1 << (ord(letter) & 31) for letter in form}))
        close = np.bitwise_count(self._letters[first:last] ^ letters) <= edits + 1
        contenders = self._words[first + close.nonzero()[0]].tolist()
        found = extract(form, contenders, scorer=OSA.distance, score_cutoff=edits, limit=None)
        return [(word, int(distance)) for word, distance, _ in found if distance]
