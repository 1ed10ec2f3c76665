"""From the prose before the cursor to suggestions, for one document."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lm.base.arrays import Floats, Ints, largest
from lm.models.mixture import Mixture
from lm.text.chunks import LONGEST_WORD, fold
from lm.text.vocabulary import UNKNOWN
from lm.writing.knowledge import Knowledge
from lm.writing.prediction.capitals import Capitals
from lm.writing.prediction.forecast import Forecast, Forecaster
from lm.writing.prediction.foresight import Foresight, Glimpse, Stop
from lm.writing.prediction.history import History
from lm.writing.prediction.lead import Place
from lm.writing.prediction.memory import Memory
from lm.writing.prediction.narrowing import THIN, Choice, Narrowing
from lm.writing.prediction.phrases import PHRASE_START, by_ngrams, by_transformer
from lm.writing.prediction.suggestion import Suggestion
from lm.writing.prediction.words import Words

# Set by trial, not fitted.
_REPEATED = 0.1  # a word that was just used is recent, but seldom comes next
_LISTED = 10 * THIN  # the least probability of one of the user's own words
_CONTENDERS = 400  # how many words are tried against the one after the cursor
_LAST_ONE = 0.3  # the chance that no more words will come between the two
_SHORTEST_FIXED, _WORTH_SHOWING = 3, 0.02  # letters, and a share
_NO_WORDS = tuple("bcdefghjklmnpqrstuvwxyz")  # letters that are no words of English

Homework = Callable[[Stop], None]


class Predictor:
    def __init__(
        self, knowledge: Knowledge, before: "Predictor | None" = None, waits: bool = True
    ) -> None:
        """Unless it `waits` for the neural member, it goes by what `homework` has found so far."""
        self.knowledge, self._corpora, self._waits = knowledge, knowledge.expertise.corpora, waits
        kept = before if before and before.knowledge.learned is knowledge.learned else None
        self.words: Words = kept.words if kept else knowledge.learned.words.copy()
        self._foresight: Foresight | None = kept._foresight if kept else None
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
        self._unblended: Forecast | None = None  # for as long as the neural member has yet to speak
        self._phrases: dict[int, list[Choice]] = {}

    def suggest(self, place: Place, k: int) -> list[Suggestion]:
        narrowing, typed = self._narrowing(place), place.typed
        choices = narrowing.shown(typed, k) if narrowing and k > 0 else []
        write, replaces = self._capitals.write, len(typed)
        return [Suggestion(write(word, typed), share, replaces) for word, share in choices]

    def phrase(self, place: Place) -> Suggestion | None:
        if not (self._narrowing(place) and self._word and (favourite := self._favourite(place))):
            return None
        (first, share), scores = favourite, self._word.scores
        words = [self._capitals.write(first, place.typed)]

        def is_offerable(word: int) -> bool:
            return word < len(scores) and bool(scores[word]) and self._passes(word)

        if first not in self._phrases:
            forecast = partial(self._forecaster.forecast, self._learned, self.whole)
            self._phrases[first] = by_ngrams(first, forecast, is_offerable)
        rest = self._phrases[first]
        if place.head is not None and (foresight := self.foresight(place.kind)):
            if self._waits:
                foresight.run_on(place.head, words[0])
            sequel = foresight.sequels.get((place.head, words[0]), [])
            foreseen = [(self.words.find(fold(word)), likelihood) for word, likelihood in sequel]
            # Only the n-grams know the learned text.
            rest = by_transformer(share, foreseen, is_offerable) or (
                rest if self._learned.total else []
            )
        for word, likelihood in rest:
            words.append(self._capitals.write_after(words[-1], word))
            share *= likelihood
        return Suggestion(" ".join(words), share, len(place.typed)) if rest else None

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
        self._begin(Place(f"{prose} ", ""))
        model, banned = self._corpora.model, self._banned()
        letters = model.vocabulary.ids(_NO_WORDS if model.language else ())
        banned = np.append(banned[banned < self.words.known], letters)
        return model.reweighted(self._forecaster.weights.now.tolist()), banned

    def is_waiting(self, place: Place) -> bool:
        """Whether the neural member has yet to speak of this word."""
        return bool(self._narrowing(place) and self._unblended)

    def homework(self, place: Place) -> list[Homework]:
        """The neural member's work, most urgent first, for any one thread.

        That is this word, the next if this one may be finished, the phrase, and the word after the
        one that Tab would take.
        """
        head, typed, foresight = place.head, place.typed, self.foresight(place.kind)
        if head is None or not foresight or not self._narrowing(place):
            return []
        if self._unblended:
            return [partial(foresight.look, head)]
        work: list[Homework] = []
        if typed and self.words.find(fold(typed)):
            work.append(partial(foresight.look, f"{head}{typed} "))
        if favourite := self._favourite(place):
            word = self._capitals.write(favourite[0], typed)
            work += partial(foresight.run_on, head, word), partial(foresight.look, f"{head}{word} ")
        return work

    def _favourite(self, place: Place) -> Choice | None:
        best = self._word.ranked(place.typed, 1) if self._word else []
        return best[0] if best and best[0][1] >= PHRASE_START else None

    def foresight(self, kind: str) -> Foresight | None:
        knowledge, old = self.knowledge, self._foresight
        if not (knowledge.neural and knowledge.neural_share):
            return None
        tokening = knowledge.expertise.tokening(knowledge.neural)
        if not (old and old.serves(tokening, kind)):
            self._foresight = Foresight(tokening, self.words, kind)
        return self._foresight

    def _narrowing(self, place: Place) -> Narrowing | None:
        """What the word may become, if it is prose. It is worked out once for each word."""
        head, typed, _, following = place
        if head is None or len(typed) > LONGEST_WORD:
            return None
        if self._at != (head, following):
            self._begin(place)
        if self._word and self._unblended and (foresight := self.foresight(place.kind)):
            if self._waits:
                foresight.look(head)
            if glimpse := foresight.glimpses.get(head):
                scores = self._blended(self._unblended, foresight, glimpse)
                self._word.scores, self._unblended = self._vetted(scores, following), None
        is_dotted_name = typed and head[-1:] == "." and head[-2:] != ".."
        return None if is_dotted_name else self._word

    def _begin(self, place: Place) -> None:
        self._at, self._phrases = (place.head, place.following), {}
        self._word = self._unblended = None
        if place.head is not None and self._history.read(place.head):
            forecast = self._forecaster.forecast(self._learned, self.whole)
            scores = forecast.scores
            scores[self._history.sentence[-1].word] *= _REPEATED
            if self.knowledge.neural_share:
                self._unblended, scores = forecast, scores.copy()
            self._capitals.look_back(self._memories(), place.following)
            evidence = None if self._history.opens else self._corpora.case_evidence
            scores = self._vetted(scores, place.following)
            self._word = Narrowing(self.words, scores, evidence, self._corpora.slips, self._passes)

    def _blended(self, forecast: Forecast, foresight: Foresight, glimpse: Glimpse) -> Floats:
        """The transformer has read the document but not the learned text, which keeps its share."""
        scores, opens = forecast.scores, self._history.opens
        scores[self._corpora.not_words] = 0
        lower, capital = foresight.by_case(glimpse, scores, opens)
        if not opens:
            self._capitals.hear(lower, capital)
        weight = self.knowledge.neural_share * (1 - forecast.learned)
        neural = lower + capital
        neural *= weight * float(scores.sum()) / (float(neural.sum()) + 1e-30)
        scores *= 1 - weight
        scores += neural
        return scores

    def _vetted(self, scores: Floats, following: str) -> Floats:
        if len(self._added):
            scores[self._added] = np.maximum(scores[self._added], _LISTED)
        scores[self._corpora.not_words] = scores[self._banned()] = 0
        if following:
            self._fit(scores, self.words.find(fold(following)))
        return scores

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

    def _passes(self, word: int) -> bool:
        """A word that no corpus has must be the user's own, or unlike any misspelling."""
        if word < self.words.known or word in self._listed or self._learned.uses_of(word):
            return True
        is_name = self._capitals.is_name(word)
        return not self.knowledge.checker.has_close_fix(self.words[word], is_name=is_name)

    def _memories(self) -> tuple[Memory, Memory]:
        return self._learned, self.whole or self._history.distant
