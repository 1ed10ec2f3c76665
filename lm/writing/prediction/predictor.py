"""From the text before the cursor to suggestions."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.english.offensive import offensive_ids
from lm.models.mixture import Mixture
from lm.text.chunks import LONGEST_WORD, fold, is_letter
from lm.writing.prediction.capitals import Capitals
from lm.writing.prediction.forecast import Forecaster
from lm.writing.prediction.history import History
from lm.writing.prediction.memory import Memory
from lm.writing.prediction.narrowing import THIN, Choice, Narrowing
from lm.writing.prediction.words import Words

_PHRASE_START, _PHRASE_NEXT, _LONGEST_PHRASE = 0.3, 0.6, 5
_MUCH_USED = 100
_REPEATED = 0.1  # a word that was just used is recent, but seldom comes next
_PAGE = 4000


class Suggestion(NamedTuple):
    word: str
    probability: float
    replaces: int = 0  # how many characters before the cursor it takes the place of


class Predictor:
    def __init__(
        self,
        model: Mixture,
        is_slip: Callable[[str, bool], bool],
        before: "Predictor | None" = None,
    ) -> None:
        """`is_slip` says whether a word of the document looks misspelt, and so isn't offered.

        The memories of the predictor `before` carry over if it had the same vocabulary.
        """
        before = before if before and before.words.vocabulary is model.vocabulary else None
        self.words: Words = before.words if before else Words(model.vocabulary)
        self._history = History(self.words)
        self._forecaster = Forecaster(model, self.words, self._history)
        self._capitals = Capitals(model.casing, self.words, self._history)
        self._is_slip, self._offensive = is_slip, offensive_ids(model.vocabulary)
        self._head: str | None = None  # the text before the word that is being typed
        self._typed = ""
        self._word: Narrowing | None = None
        self._phrases: dict[int, list[Choice]] = {}
        self.set_lists((), ())
        self.set_memories(*((before.learned, before.document) if before else (Memory(), None)))

    def set_lists(self, added: Iterable[str], blocked: Iterable[str]) -> None:
        self._capitals.listed = {self.words.id(fold(word)): word for word in added}
        self._added = np.array(list(self._capitals.listed), np.int64)
        self._blocked = self.words.ids([fold(word) for word in blocked])
        self._head = None

    def set_memories(self, learned: Memory, document: Memory | None) -> None:
        """`document` is the whole of it, for a caller who gives `suggest` only a part."""
        self.learned: Memory = learned
        self.document: Memory | None = document
        self._head = None

    def uses(self, form: str) -> int:
        """How often the document has a word. One that was learned is as good as much used."""
        word = self.words.find(form)
        if self.learned.uses_of(word):
            return _MUCH_USED
        return self.document.uses_of(word) if self.document else 0

    @property
    def weights(self) -> list[float]:
        """The mixture's weights, as they have followed the latest text."""
        return list(self._forecaster.corpora.weights.tolist())

    def banned(self) -> Ints:
        """Blocked words, and offensive ones that the writer has not used."""
        unused = self._offensive
        for memory in self._memories():
            if memory.total:
                unused = unused[memory.uses[unused] == 0]
        if len(unused):
            used = np.concatenate([self._history.recent, self._added])
            used = used[unused.take(unused.searchsorted(used), mode="clip") == used]
            unused = np.setdiff1d(unused, used) if len(used) else unused
        return np.concatenate([unused, self._blocked])

    def suggest(self, text: str, k: int) -> list[Suggestion]:
        typed, narrowing = self._begin(text)
        choices = narrowing.shown(typed, k) if narrowing and k > 0 else []
        write, replaces = self._capitals.write, len(typed)
        return [Suggestion(write(word, typed), share, replaces) for word, share in choices]

    def phrase(self, text: str) -> Suggestion | None:
        typed, narrowing = self._begin(text)
        best = narrowing.ranked(typed, 1) if narrowing else []
        if not narrowing or not best or best[0][1] < _PHRASE_START:
            return None
        first, probability = best[0]
        if first not in self._phrases:
            self._phrases[first] = self._run_on(first, narrowing.scores)
        words = [self._capitals.write(first, typed)]
        for word, likelihood in self._phrases[first]:
            words.append(self._capitals.write_after(words[-1], word))
            probability *= likelihood
        return Suggestion(" ".join(words), probability, len(typed)) if len(words) > 1 else None

    def _run_on(self, first: int, offerable: Floats) -> list[Choice]:
        chosen = [(first, 1.0)]
        while len(chosen) < _LONGEST_PHRASE:
            scores = self._forecaster.forecast(self.learned, self.document, [w for w, _ in chosen])
            word = int(scores[: len(offerable)].argmax())
            likelihood = float(scores[word] / scores.sum())
            if not (likelihood > _PHRASE_NEXT and offerable[word] and self._passes(word)):
                break
            chosen.append((word, likelihood))
        return chosen[1:]

    def _begin(self, text: str) -> tuple[str, Narrowing | None]:
        """The part of a word that `text` ends with, and what it may become, if it is prose."""
        typed = _unfinished_word(text)
        if len(typed) > LONGEST_WORD:
            return typed, None
        head = self._head
        if head is None or not self._is_in_same_word(head, text, typed):
            self._head = head = text[: len(text) - len(typed)]
            self._word, self._phrases = self._new_word() if self._history.read(head) else None, {}
        self._typed = typed
        is_dotted_name = typed and head[-1:] == "." and head[-2:] != ".."
        return typed, None if is_dotted_name else self._word

    def _is_in_same_word(self, head: str, text: str, typed: str) -> bool:
        """If just one letter was added, the last page stands for the rest, however long that is."""
        start = max(0, len(head) - _PAGE) if typed and typed[:-1] == self._typed else 0
        return len(head) + len(typed) == len(text) and text.startswith(head[start:], start)

    def _new_word(self) -> Narrowing:
        scores = self._forecaster.forecast(self.learned, self.document)
        scores[self._history.sentence[-1].word] *= _REPEATED
        if len(self._added):
            scores[self._added] = np.maximum(scores[self._added], 10 * THIN)
        scores[self._forecaster.corpora.not_words] = scores[self.banned()] = 0
        self._capitals.look_back(self._memories())
        evidence = None if self._history.opens else self._capitals.evidence
        return Narrowing(self.words, scores, evidence, self._passes)

    def _passes(self, word: int) -> bool:
        """A word that no corpus has must be the user's own, or unlike any misspelling."""
        if word < self.words.known or word in self._capitals.listed or self.learned.uses_of(word):
            return True
        return not self._is_slip(self.words[word], self._capitals.is_name(word))

    def _memories(self) -> tuple[Memory, Memory]:
        return self.learned, self.document or self._history.distant


def _unfinished_word(text: str) -> str:
    """The letters at the end, with any apostrophes between or after them."""
    tail = text[-LONGEST_WORD - 1 :].rpartition(" ")[2]
    if not tail or tail.isalpha():
        return tail
    start = len(tail)
    while start and (
        is_letter(tail[start - 1])
        or (tail[start - 1] in "'’" and start > 1 and is_letter(tail[start - 2]))
    ):
        start -= 1
    return tail[start:]
