"""What is on offer at the cursor, and the neural member's work behind it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import NamedTuple

import lm
from tui.workspace.engine import Engine

_SPACED = frozenset(".,;:!?…)]}”»%")  # the marks that a word doesn't touch on their right
_LINE = 400  # characters in which to look for the quotation mark that opened
_LONGEST_WAIT = 0.06  # seconds that the bar stays empty for the neural member


class Offer(NamedTuple):
    words: tuple[lm.Suggestion, ...] = ()
    phrase: lm.Suggestion | None = None
    gap: str = ""  # goes in before any of them
    is_pending: bool = False  # the words come in a moment, and until then none is to be shown

    def run_on(self, word: lm.Suggestion) -> lm.Suggestion:
        """The phrase, if it begins with `word`, or else the word: what ghost text shows."""
        phrase = self.phrase
        return phrase if phrase and phrase.word.startswith(f"{word.word} ") else word


class Offering:
    """The offer for one text and cursor. Once its words are there they never change.

    No key waits for the neural member. It has usually worked ahead. If not, the offer is pending
    until it has spoken, or for a moment at most, and then the n-grams answer alone.
    """

    def __init__(
        self,
        engine: Engine,
        document: lm.Document,
        cursor: int,
        k: int,
        with_phrase: bool,
        on_change: Callable[[], object],
    ) -> None:
        self._engine, self._document, self._on_change = engine, document, on_change
        self._cursor, self._k, self._gap = cursor, k, gap_at(document.text, cursor)
        self._predictor, self._place = document.predictor, document.place(cursor, self._gap)
        self._with_phrase, self._is_stale = with_phrase, False
        self.offer = Offer(gap=self._gap, is_pending=True)
        self.settled = asyncio.Event()
        self.finished = asyncio.Event()
        """Set once the phrase too is as good as it will be."""
        if self._predictor.is_waiting(self._place):
            asyncio.get_running_loop().call_later(_LONGEST_WAIT, self._settle_late)
        else:
            self._settle()
        if self._predictor.knowledge.neural_share:
            self._task = asyncio.create_task(self._work())
        else:
            self.finished.set()

    def drop(self) -> None:
        """The text or the cursor has moved on. Work in hand stops at its next step."""
        self._is_stale = True
        self.settled.set()
        self.finished.set()

    def _settle(self) -> None:
        words = tuple(self._document.suggest(self._cursor, self._k, self._gap))
        phrase = self._predictor.phrase(self._place) if words and self._with_phrase else None
        self.offer = Offer(words, phrase, self._gap)
        self.settled.set()

    def _settle_late(self) -> None:
        if not self.settled.is_set():
            self._settle()
            self._on_change()

    async def _work(self) -> None:
        try:
            if self._predictor.is_waiting(self._place):
                await self._do_homework()
                self._settle_late()
            await self._do_homework()
            lacks_phrase = self._with_phrase and self.offer.words and not self.offer.phrase
            if lacks_phrase and not self._is_stale:
                self.offer = self.offer._replace(phrase=self._predictor.phrase(self._place))
                if self.offer.phrase:
                    self._on_change()
        finally:
            self.finished.set()

    async def _do_homework(self) -> None:
        for work in [] if self._is_stale else self._predictor.homework(self._place):
            if not self._is_stale:
                await self._engine.foresee(work, lambda: self._is_stale)


def gap_at(text: str, cursor: int) -> str:
    """The space that a new word needs straight after punctuation."""
    line = text[max(0, cursor - _LINE) : cursor].rpartition("\n")[2]
    closes_a_quotation = line.endswith('"') and line.count('"') % 2 == 0
    return " " if line[-1:] in _SPACED or closes_a_quotation else ""
