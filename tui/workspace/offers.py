"""What is on offer at the cursor."""

from __future__ import annotations

from typing import NamedTuple

import lm

_SPACED = frozenset(".,;:!?…)]}”»%")  # the marks that a word doesn't touch on their right
_LINE = 400  # characters in which to look for the quotation mark that opened


class Offer(NamedTuple):
    words: tuple[lm.Suggestion, ...] = ()
    phrase: lm.Suggestion | None = None
    gap: str = ""  # goes in before any of them
    is_pending: bool = False  # the words come in a moment, and until then none is to be shown

    def run_on(self, word: lm.Suggestion) -> lm.Suggestion:
        """The phrase, if it begins with `word`, or else the word: what ghost text shows."""
        phrase = self.phrase
        return phrase if phrase and phrase.word.startswith(f"{word.word} ") else word


def gap_at(text: str, cursor: int) -> str:
    """The space that a new word needs straight after punctuation."""
    line = text[max(0, cursor - _LINE) : cursor].rpartition("\n")[2]
    closes_a_quotation = line.endswith('"') and line.count('"') % 2 == 0
    return " " if line[-1:] in _SPACED or closes_a_quotation else ""
