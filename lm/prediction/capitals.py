"""Writing a suggestion as the writer would."""

import numpy as np

from lm.arrays import Floats
from lm.prediction.history import History, Seen
from lm.prediction.memory import Memory
from lm.prediction.words import Words
from lm.text.casing import Casing, capitalise, cased_like

_HABIT = 1.1  # how many uses in the document the corpora's habit counts for


class Capitals:
    def __init__(self, casing: Casing | None, words: Words, history: History) -> None:
        self._casing = casing or Casing(np.zeros(words.known, np.float16), {})
        self._words, self._history = words, history
        self.share: Floats = self._casing.capitalised.astype(np.float32)

    def write(self, word: int, typed: str, memories: tuple[Memory, ...], listed: str | None) -> str:
        """`listed` is how the word stands in the user's own list, if it is there."""
        history, form = self._history, self._words[word]
        share, capital = self._habit(word, memories)
        if listed and listed != form:
            share, capital = 1, listed
        before = [seen for seen in history.sentence[-3:] if seen.written]
        if len(before) > 1 and all(s.written.isupper() for s in before) and not typed.islower():
            return form.upper()
        if typed:
            wants_capital = (
                typed[0].isupper() or share > 0.85 or (share > 0.5 and capital[0].islower())
            )
        else:
            wants_capital = share > (0.15 if _is_name(history.sentence[-1]) else 0.5)
        # A capital that only the sentence's start calls for doesn't make "us" into "US".
        plain = share < 0.5 and (history.opens or len(capital) > 3 or capital[0].islower())
        if wants_capital:
            form = capitalise(form) if plain else capital
        elif history.opens and not typed and not self._writes_in_lower_case():
            form = capitalise(form)
        if typed[1:].islower() and form[: len(typed)].isupper() and share < 0.85:
            form = form.capitalize()
        return cased_like(typed, form)

    def write_after(self, before: str, word: int, memories: tuple[Memory, ...]) -> str:
        """A later word of a phrase."""
        share, capital = self._habit(word, memories)
        if before.isupper() and len(before) > 4:
            return capital.upper()
        after_name = before[0].isupper() and not self._history.opens
        return capital if share > (0.15 if after_name else 0.5) else self._words[word]

    def is_name(self, word: int, memories: tuple[Memory, ...]) -> bool:
        return self._habit(word, memories)[0] > 0.5

    def _habit(self, word: int, memories: tuple[Memory, ...]) -> tuple[float, str]:
        """How likely a word is to have a capital in mid-sentence, and how it is written then."""
        form = self._words[word]
        share = float(self.share[word]) if word < len(self.share) else 0.3
        capital = self._casing.capital_form(form)
        for memory in memories:
            if memory.uses_of(word):
                written, uses = memory.capitals.get(word, (capital, 0))
                share = (uses + _HABIT * share) / (float(memory.inside[word]) + _HABIT)
                capital = written if uses > 1 or word >= len(self.share) else capital
        for written in self._history.spellings(word):
            has_capital = written != written.lower()
            share = (has_capital + _HABIT * share) / (1 + _HABIT)
            if has_capital and not (written.isupper() and share < 0.55):
                capital = written.replace("’", "'")
        return share, capital

    def _writes_in_lower_case(self) -> bool:
        openings = [
            seen.written for seen in self._history.settled[-80:] if seen.opens and seen.written
        ]
        return len(openings) > 1 and openings[-1].islower() and openings[-2].islower()


def _is_name(seen: Seen) -> bool:
    return seen.written[:1].isupper() and not seen.opens and seen.written.partition("'")[0] != "I"
