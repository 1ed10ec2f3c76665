"""Finding the words within a few edits of a string."""

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from lm.english.letters import code_points

_LONGEST = 255  # lengths are sorted as bytes


class WordFinder:
    """Words by length, each with a bit for every letter in it.

    Words a few edits apart differ in few bits, which rules out most before any distance is taken.
    """

    def __init__(self, words: list[str]) -> None:
        self._words = words
        points = code_points("\0".join([*words, ""]))
        ends = (points == 0).nonzero()[0]
        lengths = np.diff(ends, prepend=-1) - 1
        letters = np.bitwise_or.reduceat(np.uint32(1) << (points & 31), ends - lengths)
        self._order = lengths.clip(max=_LONGEST).astype(np.uint8).argsort(kind="stable")
        self._letters = letters[self._order]
        self._first = np.bincount(lengths + 1, minlength=_LONGEST).cumsum().tolist()  # by length

    def near(self, form: str, edits: int) -> list[tuple[str, int]]:
        """The words within so many edits, each with its distance."""
        own = np.uint32(sum({1, *(1 << (ord(letter) & 31) for letter in form)}))
        shortest, longest = max(0, len(form) - edits), len(form) + edits
        if longest + 1 >= _LONGEST:
            return []
        first, last = self._first[shortest], self._first[longest + 1]
        letters = self._letters[first:last]
        # An edit takes away one letter at most, and brings one at most.
        close = (np.bitwise_count(letters ^ own) <= edits + 1).nonzero()[0]
        close = close[np.bitwise_count(own & ~letters.take(close)) <= edits]
        numbers = self._order[first:last].take(close).tolist()
        contenders = [*map(self._words.__getitem__, numbers)]
        found = extract(form, contenders, scorer=OSA.distance, score_cutoff=edits, limit=None)
        return [(word, int(distance)) for word, distance, _ in found if distance]


Shapes = WordFinder
