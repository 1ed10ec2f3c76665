"""One model as its mixture sees it: over the shared vocabulary, and still summing to 1."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lm.base.arrays import Bools, Floats, Ints, ranges
from lm.models.language_model import Informed, LanguageModel
from lm.ngrams.trie import MISSING
from lm.text.casing import Casing
from lm.text.chunks import MARKS, fold
from lm.text.vocabulary import MARKERS, START, UNKNOWN, Vocabulary

_PAUSES = tuple(",:;—(…")
_UNHEARD_OF = 1e-7  # a model that gives "." and "," less than this knows no punctuation


def shared_vocabulary(models: Sequence[LanguageModel], tokenize: str) -> Vocabulary:
    first = models[0].vocabulary
    if all(model.vocabulary is first and model.tokenize == tokenize for model in models):
        return first
    words = [word for model in models for word in _forms(model, tokenize)]
    return Vocabulary.of([*words, *(MARKS if tokenize == "prose" else ())])


def _forms(model: LanguageModel, tokenize: str) -> list[str]:
    words = model.vocabulary.words
    return words if model.tokenize == tokenize else [fold(word) or word for word in words]


class Member(LanguageModel):
    """Three things are reconciled.

    - The model's <unk> probability is shared out evenly among <unk> and the words that it lacks.
    - A model that knows no punctuation sees the context without it. After a pause, such as a comma,
      it also sees a fresh start, and gives the mean of the two answers.
    - If the mixture folds case and the model doesn't, a word gets the sum for all its spellings.
    """

    def __init__(self, model: LanguageModel, vocabulary: Vocabulary, tokenize: str) -> None:
        self.model, self._vocabulary, self.tokenize = model, vocabulary, tokenize
        self.name = model.name
        self._same_ids = model.vocabulary is vocabulary
        self.skipped: frozenset[int] = frozenset()
        punctuated = any(m in model.vocabulary and model.prob(m) > _UNHEARD_OF for m in ".,")
        if tokenize == "prose" and not punctuated:
            self.skipped = frozenset(vocabulary.ids(MARKS).tolist()) - {UNKNOWN}
        self._pauses = self.skipped.intersection(vocabulary.ids(_PAUSES).tolist())
        if not self._same_ids:
            self._map_words()

    def _map_words(self) -> None:
        self._shared_id = self.vocabulary.ids(_forms(self.model, self.tokenize))
        self._spellings = np.bincount(self._shared_id, minlength=len(self.vocabulary))
        self._has_one_spelling_each = self._spellings.max() == 1
        self._unknown_share = 1 / (1 + np.count_nonzero(self._spellings == 0))
        # The model's ids, grouped by shared id, with the commonest spelling first.
        self._grouped = np.lexsort((-self.model.distribution(()), self._shared_id))
        self._first = np.cumsum(self._spellings) - self._spellings
        self._own_id = np.where(self.has, self._grouped.take(self._first, mode="clip"), UNKNOWN)

    @property
    def order(self) -> int:
        return self.model.order

    @property
    def vocabulary(self) -> Vocabulary:
        return self._vocabulary

    @property
    def normalised(self) -> bool:
        return self.model.normalised

    @cached_property
    def has(self) -> Bools:
        """Which of the shared words the model knows."""
        return np.ones(len(self.vocabulary), bool) if self._same_ids else self._spellings > 0

    @cached_property
    def _casing(self) -> Casing | None:
        casing, words = self.model.casing, self.model.vocabulary.words
        if self._same_ids or self.tokenize != "prose":
            return casing
        if casing:
            weights = np.ones(len(words))
            return Casing.blended(len(self.vocabulary), [(casing, self._shared_id, weights)])
        written = "".join(words[len(MARKERS) :])
        if written.isupper() or written.islower():
            return None
        return Casing.observed(self.vocabulary, words, self._shared_id, self.model.distribution(()))

    @property
    def casing(self) -> Casing | None:
        return self._casing

    def own_ids(self, words: Ints) -> Ints:
        return words if self._same_ids else self._own_id.take(words)

    def own_context(self, context: Sequence[int]) -> list[int]:
        heard = [word for word in context if word not in self.skipped]
        return heard if self._same_ids else [int(self._own_id[word]) for word in heard]

    def own_previous(self, words: Ints, previous: Ints) -> Ints:
        """`previous`, stepping over the marks that the model doesn't know."""
        if not self.skipped:
            return previous
        skipped = np.append(self._is_skipped.take(words), False)
        previous = previous.copy()
        after_mark = skipped.take(previous).nonzero()[0]
        while len(after_mark):  # each round doubles the stride
            previous[after_mark] = previous[previous[after_mark]]
            after_mark = after_mark[skipped.take(previous[after_mark])]
        return previous

    @cached_property
    def _is_skipped(self) -> Bools:
        return self._among(self.skipped)

    @cached_property
    def _is_pause(self) -> Bools:
        return self._among(self._pauses)

    def _among(self, chosen: frozenset[int]) -> Bools:
        among = np.zeros(len(self.vocabulary), bool)
        among[list(chosen)] = True
        return among

    def probabilities(self, words: Ints, previous: Ints) -> Floats:
        probabilities = self._in_shared_terms(words, self.own_previous(words, previous))
        if self._pauses:
            near, afresh = self._after_pauses(words, previous)
            probabilities[near] = (probabilities[near] + afresh) / 2
        return probabilities

    def matched_orders(self, words: Ints, previous: Ints) -> Ints:
        return self.model.matched_orders(self.own_ids(words), self.own_previous(words, previous))

    def _after_pauses(self, words: Ints, previous: Ints) -> tuple[Ints, Floats]:
        """The words that a pause is in the context of, and their probabilities if it were <s>."""
        start = len(words)
        is_pause = np.append(self._is_pause.take(words), False)
        previous = np.append(np.where(is_pause.take(previous), start, previous), [MISSING])
        words = np.append(words, [START])
        previous = self.own_previous(words, previous)
        is_near = np.arange(start + 2) == start  # the last stands for MISSING
        for _ in range(self.order - 1):
            is_near[:-1] |= is_near.take(previous)
        near = is_near.nonzero()[0]
        renumbered = np.where(is_near, np.cumsum(is_near) - 1, MISSING)
        return near[:-1], self._in_shared_terms(words[near], renumbered[previous[near]])[:-1]

    def _in_shared_terms(self, words: Ints, previous: Ints) -> Floats:
        if self._same_ids:
            return self.model.probabilities(words, previous)
        own = self._own_id.take(words)
        others = (self._spellings.take(words) - 1).clip(0)
        other_ids = self._grouped.take(ranges(self._first.take(words) + 1, others))
        belongs_to = np.concatenate(
            [np.arange(len(words)), np.repeat(np.arange(len(words)), others)]
        )
        each = self.model.probabilities(np.concatenate([own, other_ids]), previous.take(belongs_to))
        summed = np.bincount(belongs_to, each, len(words))
        return np.where(own == UNKNOWN, summed * self._unknown_share, summed)

    def informed_distribution(self, context: Sequence[int], boost: float = 1) -> Informed:
        own, orders, left = self.model.informed_distribution(self.own_context(context), boost)
        pause = max((at for at, word in enumerate(context) if word in self._pauses), default=None)
        if pause is not None and len(since := self.own_context(context[pause:])) < self.order - 1:
            own += self.model.informed_distribution([START, *since], boost).distribution
            own /= 2
        if self._same_ids:
            return Informed(own, orders, left)
        shared = np.full(len(self.vocabulary), own[UNKNOWN] * self._unknown_share, np.float32)
        own[UNKNOWN] *= self._unknown_share
        if self._has_one_spelling_each:
            shared[self._shared_id] = own
        else:
            shared[self._shared_id] = 0
            np.add.at(shared, self._shared_id, own.astype(np.float32))
        return Informed(shared, orders, left)
