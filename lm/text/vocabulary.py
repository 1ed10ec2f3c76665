"""Words and their numbers."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np

from lm.base.arrays import Ints
from lm.text.interning import Interner, Spans, spans_listing

MARKERS = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(len(MARKERS))


class Vocabulary:
    """The three markers, then the words in sorted order, so that a prefix is a range of ids."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self._index: dict[str, int] = {}

    @classmethod
    def of(cls, words: Iterable[str]) -> "Vocabulary":
        distinct = dict.fromkeys(words)  # unlike a set, keeps the runs that are sorted already
        for marker in MARKERS:
            distinct.pop(marker, None)
        return cls([*MARKERS, *sorted(distinct)])

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __getitem__(self, word_id: int) -> str:
        return self.words[word_id]

    def __contains__(self, word: str) -> bool:
        return self.words[self.id(word)] == word

    @property
    def bits(self) -> int:
        """How many bits hold any id."""
        return len(self).bit_length()

    @property
    def index(self) -> dict[str, int]:
        self._index = self._index or dict(zip(self.words, range(len(self)), strict=True))
        return self._index

    def id(self, word: str) -> int:
        """The word's number, or UNKNOWN."""
        at = bisect_left(self.words, word, len(MARKERS))
        if at < len(self.words) and self.words[at] == word:
            return at
        return MARKERS.index(word) if word in MARKERS else UNKNOWN

    def ids(self, words: Sequence[str]) -> Ints:
        worth_an_index = len(words) > len(self) // 20 or self._index
        found = (
            map(self.index.get, words, repeat(UNKNOWN)) if worth_an_index else map(self.id, words)
        )
        return np.fromiter(found, np.int64, len(words))

    def find(self, words: Spans) -> Ints:
        """`ids`, without making a string of each word."""
        interner, id_of = self._interned
        return id_of.take(interner.find(words))

    @cached_property
    def _interned(self) -> tuple[Interner, Ints]:
        interner, id_of = Interner(), np.full(len(self) + 1, UNKNOWN)  # the last is for -1
        id_of[interner.number(spans_listing(self.words))[0]] = np.arange(len(self))
        return interner, id_of

    def __reduce__(self) -> tuple[type["Vocabulary"], tuple[list[str]]]:
        return Vocabulary, (self.words,)

    def starting(self, prefix: str) -> slice:
        """The ids of the words that begin with `prefix`."""
        return starting(self.words, prefix, len(MARKERS))

    @cached_property
    def not_words(self) -> Ints:
        """The ids of markers, marks, numbers and all else that doesn't begin with a letter."""
        found, first = [*range(len(MARKERS))], len(MARKERS)
        while first < len(self):
            initial = self.words[first][:1]
            stop = self.starting(initial).stop if initial else first + 1
            found += () if initial.isalpha() else range(first, stop)
            first = max(stop, first + 1)
        return np.array(found)

    def starting_any(self, prefixes: Iterable[str]) -> set[int]:
        """The ids of the words that begin with any of many prefixes, most of which begin none."""
        words, found = self.words, set[int]()
        for prefix in prefixes:
            first = bisect_left(words, prefix, len(MARKERS))
            if first < len(words) and words[first].startswith(prefix):
                found.update(range(first, starting(words, prefix, first).stop))
        return found


def starting(ordered: list[str], prefix: str, low: int = 0) -> slice:
    """The part of a sorted list that begins with `prefix`."""
    first = bisect_left(ordered, prefix, low)
    return slice(first, bisect_left(ordered, prefix + "\U0010ffff", first))
