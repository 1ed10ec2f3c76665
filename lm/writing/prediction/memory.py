"""Counts of the writer's own words and phrases, which can be added to cheaply."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from lm.base.arrays import Floats, Ints, run_starts
from lm.text.casing import OPENERS
from lm.text.chunks import is_word
from lm.text.stream import Text, encode
from lm.text.vocabulary import START
from lm.writing.prediction.words import Words

LONGEST_CONTEXT = 3
RECENT = 500  # tokens
_WORD_BITS = 24
_WORD = (1 << _WORD_BITS) - 1
_CONTEXT = (1 << 63 - _WORD_BITS) - 1

Hash = TypeVar("Hash", int, Ints)
Followers = tuple[Ints, Floats]  # words, and how often each came next


def _longer(context: Hash, word_before: Hash) -> Hash:
    """The hash of a context with one more word at its front."""
    mixed: Hash = (context * 16_777_213 + word_before + 1) & _CONTEXT
    return mixed


@dataclass(frozen=True)
class Memory:
    """Never changed once made, so that one thread can build the next while another reads this."""

    uses: Floats = field(default_factory=lambda: np.zeros(0, np.float32))  # of each word
    inside: Floats = field(default_factory=lambda: np.zeros(0, np.float32))  # those that show case
    total: int = 0
    latest: Ints = field(default_factory=lambda: np.zeros(0, np.int64))  # the last few hundred ids
    # For each length of context: sorted keys, hash(context) << 24 | next word, and their counts.
    phrases: Sequence[tuple[Ints, Floats]] = (
        (np.zeros(0, np.int64), np.zeros(0)),
    ) * LONGEST_CONTEXT
    capitals: dict[int, tuple[str, int]] = field(default_factory=dict)  # a spelling, and its uses

    def uses_of(self, word: int) -> int:
        return int(self.uses[word]) if word < len(self.uses) else 0

    def with_text(self, text: Text, words: Words) -> "Memory":
        stream = encode(text)
        word_of = words.ids(stream.forms)
        opens = np.array([form in OPENERS for form in stream.forms])
        inside = np.bincount(stream.ids[1:][~opens[stream.ids[:-1]]], minlength=len(opens))
        inside[(word_of >= words.known) & (inside == 0)] = 1  # all there is to go by
        capitals = dict(self.capitals)
        for at in np.argsort(inside, kind="stable").tolist():
            spelling, word = stream.spellings[at], int(word_of[at])
            if inside[at] and spelling != spelling.lower():
                capitals[word] = spelling, capitals.get(word, ("", 0))[1] + int(inside[at])
        ids = word_of.take(stream.ids)
        counted = np.array([is_word(form) for form in stream.forms]).take(stream.ids)
        uses = _added(self.uses, np.bincount(ids[counted], minlength=len(words)))
        shown = _added(self.inside, np.bincount(word_of, inside, len(uses)))
        total = self.total + int(counted.sum())
        latest = np.append(self.latest, ids[-RECENT:])[-RECENT:]
        return Memory(uses, shown, total, latest, self._with_phrases(ids), capitals)

    def _with_phrases(self, ids: Ints) -> list[tuple[Ints, Floats]]:
        places = (ids != START).nonzero()[0]
        contexts: Ints = np.zeros(len(places), np.int64)
        phrases = []
        for length, (keys, counts) in enumerate(self.phrases, 1):
            before = ids[places - length]
            contexts = _longer(contexts, before)
            phrases.append(_merged(keys, counts, np.sort(contexts << _WORD_BITS | ids[places])))
            places, contexts = places[before != START], contexts[before != START]
        return phrases

    def followers(self, sentence: Sequence[int]) -> list[Followers]:
        """What came after the last word of `sentence`, after the last two, and so on."""
        found: list[Followers] = []
        context = 0
        for word, (keys, counts) in zip(reversed(sentence), self.phrases, strict=False):
            context = _longer(context, word)
            first, last = keys.searchsorted((context << _WORD_BITS, context << _WORD_BITS | _WORD))
            if first == last:
                break
            found.append((keys[first:last] & _WORD, counts[first:last]))
        return found


def _added(old: Floats, new: Ints | Floats) -> Floats:
    total = new.astype(np.float32)
    total[: len(old)] += old
    return total


def _merged(keys: Ints, counts: Floats, new: Ints) -> tuple[Ints, Floats]:
    firsts = run_starts(new).nonzero()[0]
    new, repeats = new[firsts], np.diff(firsts, append=len(new)).astype(np.float32)
    if not len(keys):
        return new, repeats
    at = keys.searchsorted(new)
    present = keys.take(at, mode="clip") == new
    counts = counts.copy()
    counts[at[present]] += repeats[present]
    at, new, repeats = at[~present], new[~present], repeats[~present]
    return np.insert(keys, at, new), np.insert(counts, at, repeats)


def recent_followers(recent: Ints, sentence: Sequence[int]) -> list[Followers]:
    """`Memory.followers`, by searching a short stream that ends with `sentence`."""
    found = []
    places = (recent[:-1] == sentence[-1]).nonzero()[0] + 1
    for length in range(1, min(LONGEST_CONTEXT, len(sentence)) + 1):
        if length > 1:
            places = places[recent[places - length] == sentence[-length]]
        if not len(places):
            break
        counts = Counter(recent[places].tolist())
        found.append((np.array(list(counts)), np.array(list(counts.values()), np.float32)))
    return found
