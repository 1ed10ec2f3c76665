"""Writing a suggestion as the writer would."""

import numpy as np

from lm.base.arrays import Floats
from lm.text.casing import Casing, capitalise, cased_like
from lm.writing.prediction.history import History
from lm.writing.prediction.memory import Memory
from lm.writing.prediction.words import Words

_HABIT = 1.1  # how many uses in the document the corpora's habit counts for
_USUALLY, _NEARLY_ALWAYS, _AFTER_A_NAME = 0.5, 0.85, 0.15  # shares of uses with a capital


class Capitals:
    def __init__(self, casing: Casing | None, words: Words, history: History) -> None:
        self._casing = casing or Casing(np.zeros(words.known, np.float16), {})
        self._words, self._history = words, history
        self._share = self._casing.capitalised.astype(np.float32)
        self.listed: dict[int, str] = {}  # the user's own words, as the user wrote them
        # How far a first letter in lower case, and one in upper case, speaks for each word.
        self.evidence: tuple[Floats, Floats] = 1.4 - self._share, self._share + 0.03

    def look_back(self, memories: tuple[Memory, ...]) -> None:
        """Take note of the place where a new word begins."""
        sentence = self._history.sentence
        self._memories, self._habits = memories, dict[int, tuple[float, str]]()
        before = [seen.written for seen in sentence[-3:] if seen.written]
        self._shouting = len(before) > 1 and all(map(str.isupper, before))
        self._after_name = not sentence[-1].opens and _is_name(sentence[-1].written)
        self._opens = self._history.opens and not self._writes_in_lower_case()

    def write(self, word: int, typed: str) -> str:
        form = self._words[word]
        share, capital = self._habit(word)
        if self._shouting and not typed.islower():
            return cased_like(typed, form).upper()
        if share > (_NEARLY_ALWAYS if typed else _AFTER_A_NAME if self._after_name else _USUALLY):
            form = capital
        elif typed[:1].isupper():
            # "Us" opens a sentence, and "US" is in the middle of one.
            is_acronym = share > _USUALLY or (len(form) < 4 and not self._history.opens)
            form = capital if is_acronym and not typed[1:].islower() else form
        elif share > _USUALLY and capital[0].islower():
            form = capital
        if "'" not in typed:
            form = form.replace("'", self._history.apostrophe)
        if not typed[1:].islower() and form.lower().startswith(typed.lower()) and len(typed) > 1:
            form = typed + form[len(typed) :]
        if self._opens and not typed and form.islower():
            form = capitalise(form)
        return cased_like(typed, form)

    def write_after(self, before: str, word: int) -> str:
        """A later word of a phrase."""
        share, capital = self._habit(word)
        if self._shouting:
            return capital.upper()
        after_name = _is_name(before) and not self._history.opens
        return capital if share > (_AFTER_A_NAME if after_name else _USUALLY) else self._words[word]

    def is_name(self, word: int) -> bool:
        return self._habit(word)[0] > _USUALLY

    def _habit(self, word: int) -> tuple[float, str]:
        """How likely a word is to have a capital in mid-sentence, and how it is written then."""
        if word not in self._habits:
            self._habits[word] = self._find_habit(word)
        return self._habits[word]

    def _find_habit(self, word: int) -> tuple[float, str]:
        form, novel = self._words[word], word >= self._words.known
        if self.listed.get(word, form) != form:
            return 1, self.listed[word]
        share, capital = 0.3 if novel else self._share.item(word), self._casing.capital_form(form)
        for memory in self._memories:
            if memory.uses_of(word):
                written, uses = memory.capitals.get(word, (capital, 0))
                share = (uses + _HABIT * share) / (memory.inside.item(word) + _HABIT)
                capital = written if uses > 1 or novel else capital
        for written in self._history.spellings(word):
            has_capital = written != written.lower()
            share = (has_capital + _HABIT * share) / (1 + _HABIT)
            if has_capital and (share > 0.55 or not written.isupper()):
                capital = written
        return share, capital.replace("’", "'")

    def _writes_in_lower_case(self) -> bool:
        openings = [s.written for s in self._history.settled[-80:] if s.opens and s.written]
        return len(openings) > 1 and openings[-1].islower() and openings[-2].islower()


def _is_name(written: str) -> bool:
    return written[:1].isupper() and written[:2] not in ("I", "I'", "I’")
