"""What the transformer expects next in one document."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.neural import Cache, Transformer, opening
from lm.text.chunks import STAND_IN
from lm.writing.prediction.phrases import LIKELY
from lm.writing.prediction.tokening import Tokening
from lm.writing.prediction.words import Words

Stop = Callable[[], bool]
Sequel = list[tuple[str, float]]  # words, each with its probability after those before it

_LONGEST_CONTEXT, _ANCHOR = 6000, 80  # characters
_REMEMBERED = 4
_LONGEST_SEQUEL = 8  # tokens
_SPACES = re.compile(r"[ \t]{2,}")


class Glimpse(NamedTuple):
    tokens: Floats  # the probability of each
    lead: str  # the space that the next token will begin with, if any


class Foresight:
    """`look` and `run_on` are slow, and for one thread. The document's may read what they leave."""

    def __init__(self, tokening: Tokening, words: Words, kind: str) -> None:
        self.tokening, self._transformer = tokening, tokening.transformer
        self._words, self._opening = words, opening(kind)
        self._cache = self._transformer.cache(self._opening)
        self._anchor = ""
        self._first_tokens: dict[str, Ints] = {}
        self.glimpses: dict[str, Glimpse] = {}  # by the prose that they follow
        self.sequels: dict[tuple[str, str], Sequel] = {}  # by that, and their first word

    def serves(self, tokening: Tokening, kind: str) -> bool:
        return tokening is self.tokening and opening(kind) == self._opening

    def look(self, head: str, stop: Stop | None = None) -> None:
        if head not in self.glimpses:
            context, lead = self._context(head)
            if self._cache.read(context, stop):
                glimpse = Glimpse(self._cache.probabilities(context), lead)
                self.glimpses = dict([*self.glimpses.items(), (head, glimpse)][-_REMEMBERED:])

    def run_on(self, head: str, first: str, stop: Stop | None = None) -> None:
        """Follow the likeliest tokens after the word `first`, for as long as they spell words."""
        if (head, first) in self.sequels:
            return
        (context, lead), pieces = self._context(head), self._transformer.pieces
        branch, sequel = self._transformer.encode(lead + first), Sequel()
        word, likelihood = "", 1.0
        for _ in range(_LONGEST_SEQUEL):
            if stop and stop():
                return
            row = np.exp(self._cache.after(context, [branch])[0, : len(pieces)])
            token = int(row.argmax())
            goes_on = self.tokening.continues[token]
            if word and not goes_on:
                sequel.append((word, likelihood * (1 - float(row @ self.tokening.continues))))
                word, likelihood = "", 1.0
            likelihood *= float(row[token])
            begins_a_word = pieces[token][:1] == " " and pieces[token][1:2].isalpha()
            if likelihood < LIKELY or not (goes_on if word else begins_a_word):
                break
            word += pieces[token].strip()
            branch.append(token)
        self.sequels = dict([*self.sequels.items(), ((head, first), sequel)][-_REMEMBERED:])

    def by_case(self, glimpse: Glimpse, scores: Floats, opens: bool) -> tuple[Floats, Floats]:
        """`Tokening.shared`, with the document's own words too. For the document's thread."""
        tokening, lead = self.tokening, glimpse.lead
        first = self._first_tokens.get(lead, tokening.of_vocabulary(lead))
        if new := [self._words[word] for word in range(first.shape[1], len(scores))]:
            first = self._first_tokens[lead] = np.hstack([first, tokening.of(new, lead)])
        return tokening.shared(glimpse.tokens, first[:, : len(scores)], scores, opens)

    def footing(self, head: str) -> tuple[Transformer, Cache, list[int]]:
        """What generation goes on from."""
        return self._transformer, self._cache, self._context(head)[0]

    def _context(self, head: str) -> tuple[list[int], str]:
        """Its tokens, from a place that seldom moves, and the space that goes with the next."""
        earliest = max(0, len(head) - _LONGEST_CONTEXT)
        start = head.find(self._anchor, earliest) if self._anchor else -1
        if start < 0:
            start = max(0, len(head) - _LONGEST_CONTEXT // 3)
            start += head[start:].find(" ") + 1 if start else 0
        self._anchor = head[start : start + _ANCHOR] if len(head) - start > _ANCHOR else ""
        text = _SPACES.sub(" ", head[start:]).replace("\r\n", "\n").replace(STAND_IN, "`x`")
        bare = text.rstrip(" \t")
        return self._transformer.encode(bare), " " * (bare != text and bare[-1:] not in "\n")
