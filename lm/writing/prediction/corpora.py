"""What the chosen corpora expect next, with weights that follow the document."""

from collections.abc import Sequence

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.models.language_model import LanguageModel, chain
from lm.models.mixture import Mixture, fit_weights
from lm.text.vocabulary import START, UNKNOWN

_EVIDENCE = 100  # how many of the latest words the weights follow
_PULL = 6  # and how many words the user's own weights count for
_NOVEL_SHARE = 1e-4  # of <unk>'s probability, for each word that only the writer has
# In each context a model gains weight for every order that knows the context and for backing off
# little, and loses it after a mark that it doesn't know. The word classes get a fixed weight.
_PER_ORDER, _PER_BACKOFF, _DEAF, _CLASS_WEIGHT = 2.6, -0.36, 0.6, 5.5


class Corpora:
    def __init__(self, model: Mixture) -> None:
        self._model, vocabulary = model, model.vocabulary
        self._chosen = self.weights = np.array(model.weights)
        self.not_words = vocabulary.not_words
        # These two have one more entry, which stands for all the words that only the writer has.
        self.is_word = np.ones(len(vocabulary) + 1, bool)
        self.is_word[self.not_words] = False
        frequency = model.distribution(())
        # The word classes speak for general text, so they count as far as that is what was chosen.
        language = self._language = model.language
        self._general = np.array([_is_general(m) for m in model.models], float)
        if language and self._general.any():
            same = language.vocabulary is vocabulary
            rows = np.arange(len(vocabulary)) if same else language.vocabulary.ids(vocabulary.words)
            listed = (rows != UNKNOWN) | (np.arange(len(rows)) == UNKNOWN)
            self._rows, self._class_of = rows, language.class_of[rows]
            frequency = np.where(listed, language.frequency[rows], frequency)
            self._share_of_class = listed * frequency / language.class_frequency[self._class_of]
        self.frequency = np.append(frequency, frequency[UNKNOWN] * _NOVEL_SHARE).clip(1e-10)

        self._followed: list[int] = []
        self._evidence: Floats = np.zeros((len(model.models), 0))  # each model's P(recent word)
        self._expected: list[tuple[Floats, float]] = []  # its next distribution, and its weight

    def follow(self, recent: Ints) -> None:
        """Move the weights towards the models that foresaw the latest words."""
        if len(self._chosen) == 1:
            return
        latest, before = recent[-3 * _EVIDENCE :].tolist(), self._followed
        new = next((n for n in range(min(8, len(latest))) if _ends_alike(latest, n, before)), None)
        words = [word for word in latest[len(latest) - (new or 0) :] if self._counts(word)]
        if new and words == [latest[-new]] and self._expected:
            foreseen = [[scaled.item(words[0]) / weight] for scaled, weight in self._expected]
            self._evidence = np.hstack([self._evidence, foreseen])
        elif new is None or words:
            ids = np.where(np.array(latest) < len(self._model.vocabulary), latest, UNKNOWN)
            each = [member.probabilities(ids, chain(ids)) for member in self._model.members]
            self._evidence = np.array(each)[:, self.is_word[ids]]
        self._followed, self._expected = latest, []
        self._evidence = self._evidence[:, -_EVIDENCE:]
        self.weights = fit_weights(self._evidence, self._chosen, steps=2, pull=_PULL)

    def _counts(self, word: int) -> bool:
        return word < len(self._model.vocabulary) and bool(self.is_word[word])

    def distribution(self, sentence: Sequence[int], size: int) -> Floats:
        """P(word | sentence), for `size` ids."""
        known, members = len(self._model.vocabulary), self._model.members
        context = [word if word < known else UNKNOWN for word in sentence[-12:]]
        scores = np.zeros(size, np.float32)
        mixed, each = scores[:known], []
        for member, weight in zip(members, self.weights.tolist(), strict=True):
            distribution, orders, left = member.informed_distribution(context)
            weight = (weight + 1e-9) * _PER_ORDER**orders * (left + 1e-4) ** _PER_BACKOFF
            weight *= _DEAF if context[-1] in member.skipped else 1
            distribution *= weight
            mixed += distribution
            each.append((distribution, weight))
        self._expected = self._expected or each
        if by_class := _CLASS_WEIGHT * float(self.weights @ self._general):
            mixed += self._by_class(context, by_class)
        mixed *= 1 / (by_class + sum(weight for _, weight in each))
        scores[known:] = scores[UNKNOWN] * _NOVEL_SHARE
        return scores

    def _by_class(self, context: list[int], weight: float) -> Floats:
        """weight * P(class | context) * P(word | class)."""
        assert self._language
        model = self._language.ahead
        window = ([START] * len(model.offsets) + context)[-len(model.offsets) :]
        log_odds = model.log_odds(self._rows.take([window]))[0]
        odds = np.exp(log_odds - log_odds.max())
        odds *= weight / odds.sum()
        words: Floats = odds.take(self._class_of, mode="clip")
        words *= self._share_of_class
        return words


def _is_general(model: LanguageModel) -> bool:
    if isinstance(model, Mixture):
        return all(map(_is_general, model.models))
    return model.language is not None and model.vocabulary is model.language.vocabulary


def _ends_alike(latest: list[int], new: int, before: list[int]) -> bool:
    """Whether `latest` is `before` with `new` more tokens, and perhaps less its oldest."""
    kept = len(latest) - new
    return (kept == len(before) or len(latest) == 3 * _EVIDENCE) and latest[:kept] == before[-kept:]
