"""Numbering the chunks of a large text without making a Python string of each."""

from typing import NamedTuple

import numpy as np

from lm.arrays import Array, Ints

_HASHED_BYTES = 24  # longer chunks are rare, and go by their text
_FIRST_BYTES = np.array([(1 << 8 * n) - 1 for n in range(9)], dtype=np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio


class Cut(NamedTuple):
    """UTF-8 text cut at its spaces."""

    data: bytes
    starts: Ints
    ends: Ints
    hashes: Array
    breaks: Ints  # the offsets of the byte that ends a sentence for certain


def cut(text: str, sentence_break: str) -> Cut:
    data = f" {text}{' ' * 8}".encode(errors="replace")
    characters = np.frombuffer(data, np.uint8)
    is_space = characters <= ord(" ")
    edges = (is_space[1:] != is_space[:-1]).nonzero()[0]
    starts, ends = edges[::2] + 1, edges[1::2] + 1
    breaks = (characters == ord(sentence_break)).nonzero()[0]
    return Cut(data, starts, ends, _hashes(data, starts, ends - starts), breaks)


def _hashes(data: bytes, starts: Ints, lengths: Ints) -> Array:
    """64 bits for each chunk, read eight bytes at a time."""
    eight_at: Array = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    hashes: Array = eight_at[starts] & _FIRST_BYTES.take(lengths, mode="clip")
    hashes *= _MIXER
    longer = (lengths > 8).nonzero()[0]
    for done in range(8, _HASHED_BYTES, 8):
        left = lengths[longer] - done
        so_far = hashes[longer]
        so_far = (so_far ^ (so_far >> 32)) * _MIXER
        more = eight_at[starts[longer] + done] & _FIRST_BYTES.take(left, mode="clip")
        hashes[longer] = (so_far ^ (so_far >> 29) ^ more) * _MIXER
        longer = longer[left > 8]
    spans = zip(starts[longer].tolist(), lengths[longer].tolist(), strict=True)
    hashes[longer] = [hash(data[start : start + n]) % 2**64 for start, n in spans]
    return hashes


class Interner:
    """Gives each distinct chunk a number. A table of hashes spares the dict nearly every visit."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        self._resize(0)

    def _resize(self, bits: int) -> None:
        self._bits = bits
        self._hash_in = np.zeros(1 << bits, np.uint64)
        self._number_in = np.zeros(1 << bits, np.int32)

    def number(self, text: Cut) -> tuple[Ints, list[str]]:
        """The number of each chunk, and the chunks that are new, in the order of their numbers."""
        bits = min(20, len(text.hashes).bit_length() + 3)
        if bits > self._bits:
            self._resize(bits)
        slots = (text.hashes >> (64 - self._bits)).view(np.int64)
        numbers = self._number_in.take(slots)
        missed = (self._hash_in.take(slots) != text.hashes).nonzero()[0]
        new: list[str] = []
        while len(missed):
            # One miss for each slot goes to the dict, and then answers for its repeats.
            missed_slots = slots[missed]
            self._number_in[missed_slots] = missed
            chosen = missed[self._number_in[missed_slots] == missed]
            self._hash_in[slots[chosen]] = text.hashes[chosen]
            self._number_in[slots[chosen]] = self._look_up(text, chosen, new)
            numbers[missed] = self._number_in[missed_slots]
            missed = missed[self._hash_in[missed_slots] != text.hashes[missed]]
        return numbers, new

    def _look_up(self, text: Cut, chunks: Ints, new: list[str]) -> list[int]:
        known, before = self._numbers, len(self._numbers)
        numbers = [known.setdefault(key, len(known)) for key in text.hashes[chunks].tolist()]
        fresh = chunks[np.array(numbers) >= before]
        spans = zip(text.starts[fresh].tolist(), text.ends[fresh].tolist(), strict=True)
        new += [text.data[start:end].decode() for start, end in spans]
        return numbers
