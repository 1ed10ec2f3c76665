"""From the prose before the cursor to suggestions, for one document."""

from typing import NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints, largest
from lm.models.mixture import Mixture
from lm.text.chunks import LONGEST_WORD, fold
from lm.text.vocabulary import UNKNOWN
from lm.writing.knowledge import Knowledge
from lm.writing.prediction.capitals import Capitals
from lm.writing.prediction.forecast import Forecaster
from lm.writing.prediction.history import History
from lm.writing.prediction.memory import Memory
from lm.writing.prediction.narrowing import THIN, Choice, Narrowing
from lm.writing.prediction.words import Words

# Set by trial, not fitted.
_PHRASE_START, _PHRASE_NEXT = 0.3, 0.6  # the shares that a phrase's first and later words need
_LONGEST_PHRASE = 5
_REPEATED = 0.1  # a word that was just used is recent, but seldom comes next
_LISTED = 10 * THIN  # the least probability of one of the user's own words
_CONTENDERS = 40  # how many words are tried against the one after the cursor
_LAST_ONE = 0.3  # the chance that no more words will come between the two
_SHORTEST_FIXED, _WORTH_SHOWING = 3, 0.02  # letters, and a share
_NO_WORDS = tuple("bcdefghjklmnpqrstuvwxyz")  # letters that are no words of English


class Suggestion(NamedTuple):
    word: str
    probability: float
    replaces: int = 0  # how many characters before the cursor it takes the place of


class Place(NamedTuple):
    head: str | None  # the prose before the word; None if the word would not be prose
    typed: str  # of the word
    following: str = ""  # the word after the cursor


class Predictor:
    def __init__(self, knowledge: Knowledge, words: Words | None = None) -> None:
        """`words` are those of an earlier predictor with the same learned text."""
        self.knowledge, self._corpora = knowledge, knowledge.expertise.corpora
        self.words: Words = words or knowledge.learned.words.copy()
        self._learned = knowledge.learned.memory
        self._listed = {self.words.id(form): word for form, word in knowledge.lists.added.items()}
        self._added = np.array(list(self._listed), np.int64)
        self._blocked = self.words.ids(list(knowledge.lists.blocked))
        self._history = History(self.words)
        self._forecaster = Forecaster(self._corpora, self.words, self._history)
        self._capitals = Capitals(self._corpora, self.words, self._history, self._listed)
        self.whole: Memory | None = None
        """The whole document, for a caller who gives only the part near the cursor."""
        self._at: object = None
        self._word: Narrowing | None = None
        self._phrases: dict[int, list[Choice]] = {}

    def suggest(self, place: Place, k: int) -> list[Suggestion]:
        narrowing, typed = self._narrowing(place), place.typed
        choices = narrowing.shown(typed, k) if narrowing and k > 0 else []
        write, replaces = self._capitals.write, len(typed)
        return [Suggestion(write(word, typed), share, replaces) for word, share in choices]

    def phrase(self, place: Place) -> Suggestion | None:
        narrowing, typed = self._narrowing(place), place.typed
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

    def fixes(self, place: Place, k: int) -> list[Suggestion]:
        """What the checker takes the typed letters for. It is slower than `suggest`."""
        typed = place.typed
        if len(typed) < _SHORTEST_FIXED or not self._narrowing(place):
            return []
        banned = {self.words[word] for word in self._banned().tolist()}
        return [
            Suggestion(self._capitals.write_fix(fix, typed), share, len(typed))
            for fix, share in self.knowledge.checker.fixes(fold(typed))[:k]
            if share > _WORTH_SHOWING and banned.isdisjoint(fix.split())
        ]

    def outlook(self, prose: str) -> tuple[Mixture, Ints]:
        """The mixture as it is weighted after some prose, and the words that it may not write."""
        self._narrowing(Place(f"{prose} ", ""))
        model, banned = self._corpora.model, self._banned()
        letters = model.vocabulary.ids(_NO_WORDS if model.language else ())
        banned = np.append(banned[banned < self.words.known], letters)
        return model.reweighted(self._forecaster.weights.now.tolist()), banned

    def _banned(self) -> Ints:
        """Blocked words, and offensive ones that the writer has not used."""
        unused = self._corpora.offensive
        for memory in self._memories():
            if memory.total:
                unused = unused[memory.uses[unused] == 0]
        if len(unused):
            used = np.concatenate([self._history.recent, self._added])
            used = used[unused.take(unused.searchsorted(used), mode="clip") == used]
            unused = np.setdiff1d(unused, used) if len(used) else unused
        return np.concatenate([unused, self._blocked])

    def _run_on(self, first: int, offerable: Floats) -> list[Choice]:
        chosen = [(first, 1.0)]
        while len(chosen) < _LONGEST_PHRASE:
            scores = self._forecaster.forecast(self._learned, self.whole, [w for w, _ in chosen])
            word = int(scores[: len(offerable)].argmax())
            likelihood = float(scores[word] / scores.sum())
            if not (likelihood > _PHRASE_NEXT and offerable[word] and self._passes(word)):
                break
            chosen.append((word, likelihood))
        return chosen[1:]

    def _narrowing(self, place: Place) -> Narrowing | None:
        """What the word may become, if it is prose. It is worked out once for each word."""
        head, typed, following = place
        if head is None or len(typed) > LONGEST_WORD:
            return None
        if self._at != (head, following):
            self._at, self._phrases = (head, following), {}
            self._word = self._new_word(following) if self._history.read(head) else None
        is_dotted_name = typed and head[-1:] == "." and head[-2:] != ".."
        return None if is_dotted_name else self._word

    def _new_word(self, following: str) -> Narrowing:
        scores = self._forecaster.forecast(self._learned, self.whole)
        scores[self._history.sentence[-1].word] *= _REPEATED
        if len(self._added):
            scores[self._added] = np.maximum(scores[self._added], _LISTED)
        scores[self._corpora.not_words] = scores[self._banned()] = 0
        if following:
            self._fit(scores, self.words.find(fold(following)))
        self._capitals.look_back(self._memories(), following)
        evidence = None if self._history.opens else self._corpora.case_evidence
        return Narrowing(self.words, scores, evidence, self._passes)

    def _fit(self, scores: Floats, following: int) -> None:
        """Never the word that stands next already, and rather one that it is likely to follow."""
        known = self.words.known
        if following < len(scores):
            scores[following] = 0
        if UNKNOWN < following < known and len(best := largest(scores[:known], _CONTENDERS)):
            rows = np.column_stack([best, np.full(len(best), following)])
            after = self._corpora.model.last_word_probabilities(rows)
            lift = after / self._corpora.frequency[following]
            scores[best] *= 1 - _LAST_ONE + _LAST_ONE * lift

    def _passes(self, word: int) -> bool:
        """A word that no corpus has must be the user's own, or unlike any misspelling."""
        if word < self.words.known or word in self._listed or self._learned.uses_of(word):
            return True
        is_name = self._capitals.is_name(word)
        return not self.knowledge.checker.has_close_fix(self.words[word], is_name=is_name)

    def _memories(self) -> tuple[Memory, Memory]:
        return self._learned, self.whole or self._history.distant
