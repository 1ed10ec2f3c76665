"""The lists that only spelling needs, as the language's file holds them.

The long ones are kept as hashes, so that they cost nothing to open. About one string in 20,000 is
taken for a member by chance, so none of them decides anything alone.
"""

import zlib
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from math import inf

import numpy as np
from xxhash import xxh32_intdigest

from lm.base.arrays import Array, Floats, Ints
from lm.english.language_file import English
from lm.english.letters import Letters
from lm.english.sounds import sound_key
from lm.text.vocabulary import UNKNOWN, starting
from lm.writing.spelling.habits import GB, OXFORD, US
from lm.writing.spelling.nearby import WordFinder

LANGUAGE_BITS, LOG_STEP = 24, -0.1  # how a foreign word's languages and frequency share a number


def hashes_of(words: Iterable[str]) -> Ints:
    return np.fromiter(map(_hash, words), np.uint32)


def _hash(word: str) -> int:
    return xxh32_intdigest(word.encode("utf-8", "replace"))


def deflated(lines: list[str]) -> Array:
    """For the two long lists that can't be hashed."""
    return np.frombuffer(zlib.compress("\n".join(lines).encode(), 9), np.uint8)


class HashedList:
    def __init__(self, sorted_hashes: Ints) -> None:
        self._hashes = sorted_hashes.data

    def place(self, word: str) -> int | None:
        key = _hash(word)
        at = bisect_left(self._hashes, key)
        return at if at < len(self._hashes) and self._hashes[at] == key else None

    def __contains__(self, word: str) -> bool:
        return self.place(word) is not None


class Lore:
    """With no language, or before the recipe has added them, every list is empty."""

    def __init__(self, language: English | None) -> None:
        self._file = language.file if language else None
        self._words = language.vocabulary.words if language else []
        self.listed = self._hashed("listed")  # words too rare, or too like a slip, to be trusted
        self.seen = self._hashed("seen")  # strings that are used on the web, rightly or not
        self.misspelt = self._hashed("misspelt")  # the usual misspellings
        self.proper = self._hashed("proper")  # words that always have a capital
        self.jargon = self._hashed("jargon")  # uncommon words of the models that no dictionary has
        self.ordinary = self._hashed("ordinary")  # no names, though they often stand in one
        self._doubled = self._hashed("doubled")
        self._doubled_odds = self._array("doubled odds", np.float16)
        self._meant = self._array("misspelt for", np.uint32)
        self._foreign = self._hashed("foreign")
        self._foreign_uses = self._array("foreign uses", np.uint32)

    def _array(self, name: str, dtype: type) -> Array:
        return self._file.array(name) if self._file and name in self._file else np.empty(0, dtype)

    def _hashed(self, name: str) -> HashedList:
        return HashedList(self._array(name, np.uint32))

    def _lines(self, name: str) -> list[str]:
        return self._file.words(name) if self._file and name in self._file else []

    def _inflated(self, name: str) -> list[str]:
        packed = self._array(name, np.uint8)
        return zlib.decompress(packed.data).decode().split("\n") if len(packed) else []

    def rare(self) -> tuple[list[str], Floats]:
        """The words that the language's vocabulary lacks, in order, and their frequencies."""
        return self._inflated("rare"), np.exp(self._array("rare logs", np.float16), dtype=float)

    def finder(self, name: str, words: list[str]) -> WordFinder:
        """For the language's list of that name."""
        shapes = self._array(f"{name} shapes", np.uint32)
        return WordFinder(words, shapes if len(shapes) else None)

    def letters(self) -> Letters | None:
        keys, counts = (self._array(f"letter {part}", np.uint32) for part in Letters._fields)
        return Letters(keys, counts) if len(keys) else None

    def abroad(self, form: str) -> tuple[float, int]:
        """Its log frequency where it is commonest, and a bit for each language near that."""
        at = self._foreign.place(form)
        if at is None:
            return -inf, 0
        steps, languages = divmod(self._foreign_uses.item(at), 1 << LANGUAGE_BITS)
        return steps * LOG_STEP, languages

    def usually_meant(self, form: str) -> str | None:
        """What one of the usual misspellings stands for, if that is always the same word."""
        at = self.misspelt.place(form)
        row = UNKNOWN if at is None else self._meant.item(at)
        return None if row == UNKNOWN else self._words[row]

    def doubling(self, form: str) -> float | None:
        """The log-odds that a word which stands twice is a mistake. None if it is often meant."""
        at = self._doubled.place(form)
        return None if at is None else self._doubled_odds.item(at)

    @cached_property
    def respelt(self) -> dict[str, dict[str, str]]:
        """For each dialect, the words that it doesn't have, and how it spells them."""
        return {
            dialect: dict(zip(self._lines(f"not {dialect}"), self._lines(dialect), strict=True))
            for dialect in (US, GB, OXFORD)
        }

    @cached_property
    def votes(self) -> dict[str, str]:
        """The dialect that each of those words speaks for."""
        lacked_by = {OXFORD: GB, GB: US, US: OXFORD}  # a later one overrules
        return {word: vote for vote, other in lacked_by.items() for word in self.respelt[other]}

    @cached_property
    def sounds(self) -> list[str]:
        return self._inflated("sounds")  # sorted lines of key, word, and its spellings by ear

    def sounding_like(self, form: str) -> list[list[str]]:
        """Common words, each followed by its spellings by ear."""
        lines = self.sounds[starting(self.sounds, f"{sound_key(form)}\t")]
        return [line.split("\t")[1:] for line in lines]

    @cached_property
    def _slips(self) -> tuple[Ints, Array, Array]:
        counts = self._array("slip counts", np.uint8)
        firsts = np.concatenate([[0], counts.cumsum(dtype=np.int64)])
        return firsts, self._array("slip words", np.uint32), self._array("slip odds", np.float16)

    def slips(self, row: int) -> dict[str, float] | None:
        """`Readings.slips` for a word of the language, if it was worked out beforehand."""
        firsts, words, odds = self._slips
        if row + 1 >= len(firsts):
            return None
        own = slice(*firsts[row : row + 2].tolist())
        meant = map(self._words.__getitem__, words[own].tolist())
        return dict(zip(meant, odds[own].tolist(), strict=True))

    def best_slips(self, rows: Ints) -> Floats:
        """The log-odds, out of context, of each word's likeliest slip. Infinite if unknown."""
        return self._best_slips.take(rows, mode="clip")

    @cached_property
    def _best_slips(self) -> Floats:
        return np.append([np.inf], self._array("best slips", np.float16)[1:])  # 0 is <unk>
