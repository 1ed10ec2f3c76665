"""ChunkTokens many chunks of prose at once, by their shape.

The rules treat `Woodhouse,` as they treat `Xxxxxxxxx,`. They look at a run of letters only if it is
very short or they name it. So they run once for each shape, and numpy applies what they find.
"""

import re
import string
from array import array
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Array, Bools, Ints, ranges
from lm.text.chunks import RULES, WORD, read_chunk
from lm.text.interning import Interner, Spans, cut, spans_of, spans_where

_SHORTEST_ORDINARY = 3
_NAMED = cut(" ".join(re.findall("[a-z]+", RULES.lower()))).hashes
_DISGUISE = np.frombuffer(
    bytes.maketrans(string.ascii_letters.encode(), b"x" * 26 + b"X" * 26), np.uint8
)
_LOWER_CASE = 0x20  # the bit that makes an ASCII letter so


class ChunkTokens(NamedTuple):
    """What some chunks hold."""

    tokens: Spans  # of all of them, end to end: words as they are written, and the rest by form
    sizes: Ints  # how many tokens each has
    flags: Ints


class Numbers:
    """A list of integers that can grow, and be indexed by an array."""

    def __init__(self) -> None:
        self._numbers = array("i")

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, which: Ints) -> Ints:
        return np.asarray(self._numbers).take(which)

    def extend(self, more: Ints | list[int]) -> None:
        self._numbers.frombytes(np.asarray(more, np.intc).tobytes())


class ShapeReader:
    def __init__(self) -> None:
        self._shapes = Interner()
        self._first, self._size, self._flags = Numbers(), Numbers(), Numbers()  # for each shape
        # For each piece of a shape: its bytes in the chunk or, counted from their end, in `_forms`.
        self._start, self._length = Numbers(), Numbers()
        self._forms, self._form_at = b"", dict[str, int]()

    def read(self, chunks: Spans) -> ChunkTokens:
        shapes, new = self._shapes.number(_disguised(chunks))
        self._learn(new)
        sizes = self._size[shapes]
        pieces = ranges(self._first[shapes], sizes)
        starts = self._start[pieces]
        in_chunk = np.repeat(chunks.starts, sizes) * (starts >= 0)
        characters = np.concatenate([np.frombuffer(self._forms, np.uint8), chunks.characters])
        tokens = spans_of(characters, len(self._forms) + in_chunk + starts, self._length[pieces])
        return ChunkTokens(tokens, sizes, self._flags[shapes])

    def _learn(self, shapes: list[str]) -> None:
        starts, lengths, sizes, flags = [], [], [], []
        for shape in shapes:
            chunk = read_chunk(shape)
            sizes.append(len(chunk.pieces))
            flags.append(chunk.flags)
            for start, end, kind, form in chunk.pieces:
                starts.append(len(shape[:start].encode()) if kind == WORD else self._place(form))
                lengths.append(len((shape[start:end] if kind == WORD else form).encode()))
        self._first.extend(len(self._start) + np.cumsum(sizes) - sizes)
        self._size.extend(sizes)
        self._flags.extend(flags)
        self._start.extend(starts)
        self._length.extend(lengths)

    def _place(self, form: str) -> int:
        if form not in self._form_at:
            self._forms = form.encode() + self._forms
            self._form_at[form] = -len(self._forms)
        return self._form_at[form]


def _disguised(chunks: Spans) -> Spans:
    """With x or X for the letters of each ordinary run, and 0 for each digit."""
    characters = chunks.characters.copy()
    lowered = characters | np.uint8(_LOWER_CASE)
    runs = spans_where(lowered, _between(lowered, "a", "z"))
    ordinary = (runs.lengths >= _SHORTEST_ORDINARY) & ~np.isin(runs.hashes, _NAMED)
    letters = ranges(runs.starts[ordinary], runs.lengths[ordinary])
    characters[letters] = _DISGUISE.take(characters[letters])
    characters[_between(characters, "0", "9")] = ord("0")
    return spans_of(characters, chunks.starts, chunks.lengths)


def _between(characters: Array, first: str, last: str) -> Bools:
    between: Bools = (characters >= ord(first)) & (characters <= ord(last))
    return between
