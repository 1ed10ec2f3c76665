"""A quicker way to find n-grams in bulk, which is built once so many are asked for that it pays.

It is a hash table with no probing. A slot holds one key, and a flag if other keys fell there too.
Only a look-up that finds another key in such a crowded slot goes on to the sorted keys.
"""

import numpy as np

from lm.base.arrays import MIXER, Array, Ints, parts_of
from lm.ngrams.trie import Keys

_BULK = 50_000  # look-ups at a time. The editor asks for fewer, and so never waits for a table
_MOST_BITS = 22  # of a slot's number: 32 MB. A larger table misses the cache too often to pay
_AMPLE, _ENOUGH = 4, 1.5  # slots for each key
_CROWDED = np.uint64(1)


class Finder:
    """`Keys.look_up`, but in no particular order. Threads may share it."""

    def __init__(self, keys: Keys) -> None:
        self._keys, self._bits = keys, min((_AMPLE * len(keys) + 1).bit_length(), _MOST_BITS)
        self._table: Array | None = None
        # To put a key in takes about the time that one look-up then saves, and more will follow.
        self._until_it_pays = len(keys) / 2 if _ENOUGH * len(keys) < 1 << self._bits else np.inf

    def look_up(self, contexts: Ints, words: Ints) -> tuple[Ints, Ints]:
        if len(words) >= _BULK:
            self._until_it_pays -= len(words)
            if self._until_it_pays < 0:
                self._until_it_pays = np.inf
                self._table = self._built()
        if self._table is None:
            return self._keys.look_up(contexts, words)
        slots, tags = self._hashed(self._keys.packed(contexts, words))
        entries = self._table.take(slots)
        entries ^= tags  # which leaves only the number and the flag, if it is the same key
        is_here = entries < 2 * len(self._keys)
        here = is_here.nonzero()[0]
        unsure = ((entries & _CROWDED).astype(bool) & ~is_here).nonzero()[0]
        present, numbers = self._keys.look_up(contexts.take(unsure), words.take(unsure))
        return (
            np.concatenate([here, unsure.take(present)]),
            np.concatenate([entries.take(here).view(np.int64) >> 1, numbers]),
        )

    def _hashed(self, keys: Ints) -> tuple[Ints, Array]:
        """Each key's slot, and its tag, whose low bits are free for a number and the flag.

        Multiplying by an odd number loses nothing, so no two keys have the same slot and tag.
        """
        mixed = keys.view(np.uint64) * (MIXER << 1)
        return (mixed >> (64 - self._bits)).view(np.int64), mixed << self._bits

    def _built(self) -> Array:
        vacant = ((1 << self._bits) - 1) << 1  # a number that no key has
        table = np.full(1 << self._bits, vacant, np.uint64)
        for part in parts_of(len(self._keys)):
            slots, entries = self._hashed(self._keys.whole(part.start, part.stop))
            entries |= np.arange(part.start, part.stop, dtype=np.uint64) << 1
            entries |= table.take(slots) != vacant
            table[slots] = entries
            table[slots[table.take(slots) != entries]] |= _CROWDED
        return table
