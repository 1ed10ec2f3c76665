"""From the text before the cursor to suggestions."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints, largest
from lm.mixture import Mixture
from lm.offensive import offensive_ids
from lm.prediction.capitals import Capitals
from lm.prediction.forecast import Forecaster
from lm.prediction.history import History
from lm.prediction.memory import Memory
from lm.prediction.slips import meant_prefixes
from lm.prediction.words import Words
from lm.text.chunks import LONGEST_WORD, fold, is_letter

PASSED_OVER = 0.03  # how much of its claim to a place a word keeps once it was shown and typed past
_SLIP = 0.002  # the chance of one particular slip in a prefix
_THIN = 1e-5  # completions with less probability than this, in all, make a slip worth looking for
_PHRASE_START, _PHRASE_NEXT, _LONGEST_PHRASE = 0.3, 0.6, 5
_MUCH_USED, _NONE = 100, Memory()

Choice = tuple[int, float]  # a word and its probability


class Suggestion(NamedTuple):
    word: str
    probability: float
    replaces: int = 0  # how many characters before the cursor it takes the place of


class Predictor:
    def __init__(
        self, model: Mixture, is_slip: Callable[[str], bool], before: "Predictor | None" = None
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
        self._head: str | None = None
        self.set_lists((), ())
        self.set_memories(*((before.learned, before.document) if before else (Memory(), None)))

    def set_lists(self, added: Iterable[str], blocked: Iterable[str]) -> None:
        self._added = {self.words.id(fold(word)): word for word in added}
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
        return _MUCH_USED if self.learned.uses_of(word) else (self.document or _NONE).uses_of(word)

    def banned(self) -> Ints:
        """Blocked words, and offensive ones that the writer has not used."""
        unused = self._offensive
        for memory in self._memories():
            if memory.total:
                unused = unused[memory.uses[unused] == 0]
        typed = {*self._history.recent.tolist(), *self._added}.intersection(unused.tolist())
        return np.append(np.setdiff1d(unused, list(typed)) if typed else unused, self._blocked)

    def suggest(self, text: str, k: int) -> list[Suggestion]:
        typed = self._begin(text)
        if typed is None or k < 1:
            return []
        return [
            Suggestion(self._write(word, typed), probability, len(typed))
            for word, probability in self._shown(typed, k)
        ]

    def phrase(self, text: str) -> Suggestion | None:
        typed = self._begin(text)
        best = [] if typed is None else self._ranked(typed, 1)
        if typed is None or not best or best[0][1] < _PHRASE_START:
            return None
        first, probability = best[0]
        if first not in self._phrases:
            self._phrases[first] = self._run_on(first)
        if not self._phrases[first]:
            return None
        words = [self._write(first, typed)]
        for word, likelihood in self._phrases[first]:
            words.append(self._capitals.write_after(words[-1], word, self._memories()))
            probability *= likelihood
        return Suggestion(" ".join(words), probability, len(typed))

    def _run_on(self, first: int) -> list[Choice]:
        chosen = [(first, 1.0)]
        while len(chosen) < _LONGEST_PHRASE:
            scores = self._forecaster.forecast(
                self.learned, self.document, [word for word, _ in chosen]
            )
            word = int(scores.argmax())
            offered = word < len(self._scores) and self._scores[word] > 0 and self._passes(word)
            if scores[word] < _PHRASE_NEXT or not offered:
                break
            chosen.append((word, float(scores[word])))
        return chosen[1:]

    def _begin(self, text: str) -> str | None:
        """The part of a word that `text` ends with, or None if no word can be offered there."""
        typed = _unfinished_word(text)
        if len(typed) > LONGEST_WORD:
            return None
        head = self._head
        if head is None or len(head) + len(typed) != len(text) or not text.startswith(head):
            self._head = head = text[: len(text) - len(typed)]
            self._is_prose = self._history.read(head)
            self._offers: dict[tuple[str, int], list[Choice]] = {}
            self._phrases: dict[int, list[Choice]] = {}
            if self._is_prose:
                self._scores = self._word_scores()
        glued = typed and head[-1:] == "." and head[-2:] != ".."
        return typed if self._is_prose and not glued else None

    def _word_scores(self) -> Floats:
        scores = self._forecaster.forecast(self.learned, self.document)
        if self._added:
            added = list(self._added)
            scores[added] = np.maximum(scores[added], 10 * _THIN)
        scores[self._forecaster.corpora.not_words] = 0
        scores[self.banned()] = 0
        return scores

    def _shown(self, typed: str, k: int) -> list[Choice]:
        """The writer who types on has seen what was shown, so its places go to other words first."""
        if (typed, k) not in self._offers:
            passed = {w for n in range(len(typed)) for w, _ in self._shown(typed[:n], k)}
            ranked = self._ranked(typed, k + len(passed))
            claims = sorted(ranked, key=lambda c: -c[1] * (PASSED_OVER if c[0] in passed else 1))
            self._offers[typed, k] = sorted(claims[:k], key=lambda choice: -choice[1])
        return self._offers[typed, k]

    def _ranked(self, typed: str, k: int) -> list[Choice]:
        """The likeliest words that begin so, each with its share of them all."""
        prefix, scores = fold(typed), self._scores
        if not prefix:
            best = largest(scores, k + 2)
            choices = zip(best.tolist(), (scores[best] / scores.sum()).tolist(), strict=True)
            return [choice for choice in choices if self._passes(choice[0])][:k]
        words, scores = self._starting(prefix, typed[0].isupper())
        total = float(scores.sum())
        if total < _THIN and len(prefix) > 2 and len(words) < 5:
            words, scores = self._with_slips(prefix, words, scores)
            total = float(scores.sum())
        best = largest(scores, k + 2)
        choices = zip(words[best].tolist(), (scores[best] / total).tolist(), strict=True)
        # The word as it stands is worth a place only while it is the likeliest reading.
        return [
            (word, share)
            for word, share in choices
            if (share > 0.5 or self.words[word] != prefix) and self._passes(word)
        ][:k]

    def _starting(self, prefix: str, capital: bool) -> tuple[Ints, Floats]:
        span = self.words.vocabulary.starting(prefix)
        words, scores = np.arange(span.start, span.stop), self._scores[span]
        if not self._history.opens:
            share = self._capitals.share[span]
            scores = scores * (share + 0.03 if capital else 1.15 - share)
        novel = self.words.novel_starting(prefix)
        if len(novel):
            novel = novel[novel < len(self._scores)]
            return np.append(words, novel), np.append(scores, self._scores[novel])
        return words, scores

    def _with_slips(self, prefix: str, words: Ints, scores: Floats) -> tuple[Ints, Floats]:
        found = self.words.vocabulary.starting_any(meant_prefixes(prefix))
        others = np.array(sorted(found.difference(words.tolist())), np.int64)
        return np.append(words, others), np.append(scores, _SLIP * self._scores[others])

    def _passes(self, word: int) -> bool:
        """A word that no corpus has must be a name, the user's own, or unlike any misspelling."""
        if word < self.words.known:
            return self.words[word][0].isalpha()
        if word in self._added or self.learned.uses_of(word):
            return True
        return self._capitals.is_name(word, self._memories()) or not self._is_slip(self.words[word])

    def _write(self, word: int, typed: str) -> str:
        return self._capitals.write(word, typed, self._memories(), self._added.get(word))

    def _memories(self) -> tuple[Memory, Memory]:
        return self.learned, self.document or self._history.distant


def _unfinished_word(text: str) -> str:
    """The letters at the end, with any apostrophes between or after them."""
    tail = text[-LONGEST_WORD - 1 :]
    start = len(tail)
    while start and (
        is_letter(tail[start - 1])
        or (tail[start - 1] in "'’" and start > 1 and is_letter(tail[start - 2]))
    ):
        start -= 1
    return tail[start:]
