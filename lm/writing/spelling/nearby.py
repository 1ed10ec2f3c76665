"""Finding the words within a few edits of a string."""

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from lm.base.arrays import Ints
from lm.english.letters import code_points

_LETTER_BITS = 26  # of a shape's 32. The rest hold the length
_LONGEST = 63  # longer words are filed with these


def shapes_of(words: list[str]) -> Ints:
    """For each word its length, and a bit for every letter in it."""
    points = code_points("\0".join([*words, ""] if words else []))
    ends = (points == 0).nonzero()[0]
    lengths = np.diff(ends, prepend=-1) - 1
    bits = (points != 0).astype(np.uint32) << points % _LETTER_BITS
    letters = np.bitwise_or.reduceat(bits, ends - lengths)
    shapes: Ints = letters | lengths.clip(max=_LONGEST).astype(np.uint32) << _LETTER_BITS
    return shapes


class WordFinder:
    """Words a few edits apart differ little in shape, which rules out most of them at once."""

    def __init__(self, words: list[str], shapes: Ints | None = None) -> None:
        self._words, shapes = words, shapes_of(words) if shapes is None else shapes
        lengths = (shapes >> _LETTER_BITS).astype(np.uint8)
        self._order = lengths.argsort(kind="stable")
        self._letters = shapes.take(self._order) & np.uint32((1 << _LETTER_BITS) - 1)
        self._first = [0, *np.bincount(lengths, minlength=_LONGEST + 1).cumsum().tolist()]

    def near(self, form: str, edits: int) -> list[tuple[str, int]]:
        """The words within so many edits, each with its distance."""
        own = np.uint32(sum({1 << ord(letter) % _LETTER_BITS for letter in form}))
        shortest, longest = (min(max(0, len(form) + by), _LONGEST) for by in (-edits, edits))
        first, last = self._first[shortest], self._first[longest + 1]
        letters = self._letters[first:last]
        # An edit takes away a letter, or brings one. Only one of them is allowed to do both.
        close = (np.bitwise_count(letters ^ own) <= edits + 1).nonzero()[0]
        close = close[np.bitwise_count(own & ~letters.take(close)) <= edits]
        numbers = self._order[first:last].take(close).tolist()
        contenders = [*map(self._words.__getitem__, numbers)]
        found = extract(form, contenders, scorer=OSA.distance, score_cutoff=edits, limit=None)
        return [(word, int(distance)) for word, distance, _ in found if distance]
