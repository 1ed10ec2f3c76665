"""Numbering the words of a large text without making a Python string of each."""

from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from lm.base.arrays import MIXER, Array, Bools, Ints, ranges

PADDING = b" " * 32  # after a text, so that reading a fixed number of bytes never runs off its end
_HASHED_BYTES = 32  # longer spans are rare, and are hashed one by one
_FIRST_BYTES = np.array([(1 << 8 * n) - 1 for n in range(9)], dtype=np.uint64)


class Spans(NamedTuple):
    """Pieces of UTF-8 text, each known by a 64-bit hash that is never 0."""

    characters: Array
    starts: Ints
    lengths: Ints
    hashes: Array

    def texts(self, which: Ints) -> list[str]:
        lengths = self.lengths[which] + 1
        joined = self.characters.take(ranges(self.starts[which], lengths))
        joined[np.cumsum(lengths) - 1] = ord("\n")
        return str(joined.data, "utf-8", "replace").split("\n")[:-1]


def cut(text: str) -> Spans:
    """At spaces and control characters."""
    characters = np.frombuffer(b"".join([b" ", text.encode(errors="replace"), PADDING]), np.uint8)
    return spans_where(characters, characters > ord(" "))


def spans_listing(words: list[str]) -> Spans:
    """One for each word, none of which holds a line end."""
    listed = "\n".join([*words, ""]).encode(errors="replace")
    characters = np.frombuffer(listed + PADDING, np.uint8)
    ends = (characters == ord("\n")).nonzero()[0]
    lengths = np.diff(ends, prepend=-1) - 1
    return spans_of(characters, ends - lengths, lengths)


def spans_where(characters: Array, inside: Bools) -> Spans:
    """Each run of the characters that are `inside`, which the first and the last are not."""
    edges = (inside[1:] != inside[:-1]).nonzero()[0]
    return spans_of(characters, edges[::2] + 1, edges[1::2] - edges[::2])


def spans_of(characters: Array, starts: Ints, lengths: Ints) -> Spans:
    """The hashes are made from eight bytes at a time."""
    eight_at: Array = np.ndarray(len(characters) - 7, "<u8", characters, strides=(1,))
    hashes: Array = eight_at[starts] & _FIRST_BYTES.take(lengths, mode="clip")
    hashes *= MIXER
    longer = (lengths > 8).nonzero()[0]
    for done in range(8, _HASHED_BYTES, 8):
        left = lengths[longer] - done
        so_far = hashes[longer]
        so_far = (so_far ^ (so_far >> 32)) * MIXER
        more = eight_at[starts[longer] + done] & _FIRST_BYTES.take(left, mode="clip")
        hashes[longer] = (so_far ^ (so_far >> 29) ^ more) * MIXER
        longer = longer[left > 8]
    data, spans = (
        characters.data,
        zip(starts[longer].tolist(), lengths[longer].tolist(), strict=True),
    )
    hashes[longer] = [xxh3_64_intdigest(data[start : start + n]) for start, n in spans]
    return Spans(characters, starts, lengths, np.maximum(hashes, 1, out=hashes))


class Interner:
    """Gives each distinct span a number, in an open-addressed hash table of two arrays."""

    def __init__(self) -> None:
        self._count = 0
        self._hash_in = np.zeros(0, np.uint64)  # 0 in a free slot
        self._number_in = np.zeros(0, np.int32)

    def number(self, spans: Spans) -> tuple[Ints, list[str]]:
        """The number of each span, and the texts that are new, in the order of their numbers."""
        self._make_room(self._count + len(spans.hashes))
        slots = self._slots(spans.hashes)
        numbers = self._number_in.take(slots)
        unnumbered = (numbers < 0).nonzero()[0]
        claimed = slots[unnumbered]
        self._number_in[claimed[::-1]] = unnumbered[::-1]  # of repeats, the first wins
        firsts = unnumbered[self._number_in[claimed] == unnumbered]
        self._number_in[slots[firsts]] = self._count + np.arange(len(firsts))
        self._count += len(firsts)
        numbers[unnumbered] = self._number_in[claimed]
        return numbers, spans.texts(firsts)

    def find(self, spans: Spans) -> Ints:
        """The number of each span, or -1. It changes nothing, so threads may share it."""
        hashes, last = spans.hashes, len(self._hash_in) - 1
        slots = (hashes >> (64 - last.bit_length())).view(np.int64)
        waiting, step = (self._hash_in.take(slots) != hashes).nonzero()[0], 0
        while len(waiting):
            there = self._hash_in[slots[waiting]]
            waiting, step = waiting[(there != hashes[waiting]) & (there != 0)], step + 1
            slots[waiting] = (slots[waiting] + step) & last
        return self._number_in.take(slots)

    def _slots(self, hashes: Array) -> Ints:
        """Where each hash is. One that is absent takes the first free slot from its own onward."""
        last = len(self._hash_in) - 1
        slots: Ints = (hashes >> (64 - last.bit_length())).view(np.int64)
        waiting = (self._hash_in.take(slots) != hashes).nonzero()[0]
        step = 0
        while len(waiting):
            tried, wanted = slots[waiting], hashes[waiting]
            free = self._hash_in[tried] == 0
            self._hash_in[tried[free]] = wanted[free]
            waiting, step = waiting[self._hash_in[tried] != wanted], step + 1
            slots[waiting] = (slots[waiting] + step) & last
        return slots

    def _make_room(self, most: int) -> None:
        if 2 * most < len(self._hash_in):
            return
        used = self._hash_in.nonzero()[0]
        used = used[
            np.argsort(-self._number_in[used])
        ]  # so that early, common words get home slots
        hashes, numbers = self._hash_in[used], self._number_in[used]
        size = 2 << max(most, 1).bit_length()
        self._hash_in, self._number_in = np.zeros(size, np.uint64), np.full(size, -1, np.int32)
        self._number_in[self._slots(hashes)] = numbers
