"""Tokens back into prose: which marks may come next, and how each token is spaced and cased."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from lm.text.casing import capitalise
from lm.text.chunks import MARKS
from lm.text.tokens import Sentence, sentences

STOPS = (".", "!", "?", "…")
_PAUSES = (",", ";", ":")
_JOINERS = ("-", "—")
_CLOSER_OF = {"(": ")", "[": "]", '"': '"', "“": "”", "«": "»", "„": "“"}
_CLITIC = re.compile(r"n't|'(?:s|m|d|re|ve|ll)")  # tokens of their own in treebanks
_LOOK_BACK = 2000  # characters of a prompt


class After(Enum):
    """What the text so far ends with."""

    NOTHING = auto()
    WORD = auto()
    PAUSE = auto()
    OPENER = auto()  # or a hyphen or a dash: a word follows with no space


@dataclass(frozen=True)
class Ending:
    """The rest of a sentence, as far as it has been written."""

    text: str = ""
    words: int = 0
    after: After = After.NOTHING
    closers: str = ""  # the brackets and quotes still to close, innermost last
    spaced: bool = True  # whether a space, or nothing at all, comes just before
    capital: bool = True  # whether the next word is the sentence's first
    curly: bool = False
    finished: bool = False

    @classmethod
    def following(cls, prompt: str) -> tuple["Ending", list[str]]:
        """An empty ending, to go on from `prompt`, and the tokens of the sentence that it is in."""
        prompt = prompt[-_LOOK_BACK:]
        sentence = _open_sentence(prompt)
        ending = cls(curly="’" in prompt or "“" in prompt)
        for start, end, _, form in sentence:
            spaced = not prompt[start - 1 : start].strip()
            ending = ending._past(form, prompt[start:end], spaced)
        spaced = not prompt[-1:].strip()
        return replace(ending, spaced=spaced), [token.form for token in sentence]

    def _past(self, form: str, written: str, spaced: bool) -> "Ending":
        """The state after a token of the prompt."""
        if self.closers.endswith(written):
            return replace(self, closers=self.closers[:-1])
        if written in _CLOSER_OF and (form == "(" or spaced or self.after is After.OPENER):
            return replace(self, closers=self.closers + _CLOSER_OF[written], after=After.OPENER)
        if form in _JOINERS or form in ("/", "$"):
            return replace(self, after=After.PAUSE if spaced else After.OPENER)
        if form in _PAUSES or form in STOPS:
            return replace(self, after=After.PAUSE)
        return replace(self, after=After.WORD, capital=self.capital and form in MARKS)

    @property
    def may_end(self) -> bool:
        return self.after is After.WORD and self.words > 0

    def next_marks(self) -> list[str]:
        """The punctuation that may come next."""
        if self.after is After.OPENER:
            return []
        if self.after is After.NOTHING:
            return ['"']
        marks = [mark for mark in '"(' if not self._is_open(mark)]
        if not self.spaced and self.closers:
            innermost = ")" if self.closers[-1] in ")]" else '"'
            marks += [innermost] if self.after is After.WORD or innermost == '"' else []
        if not self.spaced and self.after is After.WORD:
            marks += [*_PAUSES, *_JOINERS, *(STOPS if self.may_end else ())]
        return marks

    def _is_open(self, mark: str) -> bool:
        return any((closer in ")]") == (mark == "(") for closer in self.closers)

    def plus(self, token: str) -> "Ending":
        """`token` is a word as it is written mid-sentence, or one of `next_marks`."""
        if token in STOPS:
            return self.ended(token)
        if token in _PAUSES or token in _JOINERS:
            return self._attach(token, After.PAUSE if token in _PAUSES else After.OPENER)
        if token == ")" or (token == '"' and self._is_open(token)):
            return replace(self._attach(self.closers[-1], self.after), closers=self.closers[:-1])
        gap = "" if self.spaced or self.after is After.OPENER else " "
        if token in ("(", '"'):
            token = "“" if token == '"' and self.curly else token
            opened = self._attach(gap + token, After.OPENER)
            return replace(opened, closers=self.closers + _CLOSER_OF[token])
        gap = "" if _CLITIC.fullmatch(token) and self.after is After.WORD else gap
        word = capitalise(token) if self.capital else token
        written = self._attach(gap + (word.replace("'", "’") if self.curly else word), After.WORD)
        return replace(written, words=self.words + 1, capital=False)

    def spelt(self, character: str, finished: bool) -> "Ending":
        """With one more character, exactly as it is."""
        return replace(self._attach(character, After.WORD), words=self.words + 1, finished=finished)

    def continued(self, text: str) -> "Ending":
        """With `text`, which has its own spaces and capitals."""
        text = text.lstrip(" ") if self.spaced else text
        return self._attach(text.replace("'", "’") if self.curly else text, After.WORD)

    def _attach(self, text: str, after: After) -> "Ending":
        return replace(self, text=self.text + text, after=after, spaced=False)

    def ended(self, stop: str = ".") -> "Ending":
        """With its last mark, inside any quotes and outside any brackets that it has to close."""
        text = self.text.rstrip("".join(_PAUSES))
        closing = self.closers[::-1]
        inside = max(closing.rfind(")"), closing.rfind("]")) + 1
        text += closing[:inside]
        if not text.endswith(("!", "?", stop)):
            text = text.rstrip(".") + stop if stop[0] == "." else text + stop
        return replace(self, text=text + closing[inside:], closers="", finished=True)


def is_sentence_over(text: str) -> bool:
    """Not so after the stop of an abbreviation."""
    return not _open_sentence(text[-_LOOK_BACK:])


def _open_sentence(prompt: str) -> Sentence:
    """The sentence that one more word would belong to."""
    *_, last = [], *sentences(f"{prompt} X")
    return last[:-1] if last and last[-1].start > len(prompt) else []
