"""Writing a suggestion as the writer would."""

from collections.abc import Mapping

from lm.base.arrays import Floats
from lm.text.casing import capitalise, cased_like
from lm.writing.prediction.corpora import Corpora
from lm.writing.prediction.history import History
from lm.writing.prediction.memory import Memory
from lm.writing.prediction.words import Words

# Set by trial, not fitted.
_HABIT = 1.1  # how many uses in the document the corpora's habit counts for
_USUALLY, _NEARLY_ALWAYS, _BESIDE_A_NAME = 0.5, 0.85, 0.15  # shares of uses with a capital
_OF_A_NEW_WORD = 0.3  # that share, before any use is seen
_SETTLED = 0.55  # below this share, a use in capitals is taken for emphasis
_LONGEST_ACRONYM = 3
_LATELY = 80  # tokens in which to look for how sentences begin


class Capitals:
    def __init__(
        self, corpora: Corpora, words: Words, history: History, listed: Mapping[int, str]
    ) -> None:
        """`listed` has the user's own words, as the user wrote them."""
        self._casing, self._share = corpora.casing, corpora.capitalised
        self._words, self._history, self._listed = words, history, listed

    def look_back(self, memories: tuple[Memory, ...], following: str) -> None:
        """Take note of the place where a new word begins."""
        sentence = self._history.sentence
        self._memories, self._habits = memories, dict[int, tuple[float, str]]()
        self._heard: tuple[Floats, Floats] | None = None
        before = [seen.written for seen in sentence[-3:] if seen.written]
        self._shouting = len(before) > 1 and all(map(str.isupper, before))
        after_name = not sentence[-1].opens and _is_name(sentence[-1].written)
        self._beside_name = after_name or _is_name(following)
        self._opens = self._history.opens and not self._writes_in_lower_case()

    def hear(self, lower: Floats, capital: Floats) -> None:
        """Give the neural member, which has read this sentence, a say in each word's case."""
        self._heard, self._habits = (lower, capital), {}

    def write(self, word: int, typed: str) -> str:
        form = self._words[word]
        share, capital = self._habit(word)
        is_plain = share <= _BESIDE_A_NAME and "'" not in form
        if is_plain and (typed.islower() or not (typed or self._opens or self._shouting)):
            return form
        if self._shouting and not typed.islower():
            return cased_like(typed, form).upper()
        if share > (_NEARLY_ALWAYS if typed else _BESIDE_A_NAME if self._beside_name else _USUALLY):
            form = capital
        elif typed[:1].isupper():
            # "Us" opens a sentence, and "US" is in the middle of one.
            is_acronym = share > _USUALLY or (
                len(form) <= _LONGEST_ACRONYM and not self._history.opens
            )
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

    def write_fix(self, words: str, typed: str) -> str:
        first, *others = (self._words.id(form) for form in words.split())
        written = [self.write(first, typed[:1])]
        for word in others:
            written.append(self.write_after(written[-1], word))
        return cased_like(typed, " ".join(written))

    def write_after(self, before: str, word: int) -> str:
        """A later word of a phrase."""
        share, capital = self._habit(word)
        if self._shouting:
            return capital.upper()
        after_name = _is_name(before) and not self._history.opens
        return (
            capital if share > (_BESIDE_A_NAME if after_name else _USUALLY) else self._words[word]
        )

    def is_name(self, word: int) -> bool:
        return self._habit(word)[0] > _USUALLY

    def _habit(self, word: int) -> tuple[float, str]:
        """How likely a word is to have a capital in mid-sentence, and how it is written then."""
        if word not in self._habits:
            self._habits[word] = self._find_habit(word)
        return self._habits[word]

    def _find_habit(self, word: int) -> tuple[float, str]:
        form, novel = self._words[word], word >= self._words.known
        if self._listed.get(word, form) != form:
            return 1, self._listed[word]
        share = _OF_A_NEW_WORD if novel else self._share.item(word)
        capital = self._casing.capital_form(form)
        if self._heard and word < len(self._heard[0]):
            lower, upper = (each.item(word) for each in self._heard)
            share = (share + upper / (lower + upper + 1e-30)) / 2
        for memory in self._memories:
            if memory.uses_of(word):
                written, uses = memory.capitals.get(word, (capital, 0))
                share = (uses + _HABIT * share) / (memory.inside.item(word) + _HABIT)
                capital = written if uses > 1 or novel else capital
        for written in self._history.spellings(word):
            has_capital = written != written.lower()
            share = (has_capital + _HABIT * share) / (1 + _HABIT)
            if has_capital and (share > _SETTLED or not written.isupper()):
                capital = written
        return share, capital.replace("’", "'")

    def _writes_in_lower_case(self) -> bool:
        openings = [s.written for s in self._history.settled[-_LATELY:] if s.opens and s.written]
        return len(openings) > 1 and openings[-1].islower() and openings[-2].islower()


def _is_name(written: str) -> bool:
    return written[:1].isupper() and written[:2] not in ("I", "I'", "I’")
