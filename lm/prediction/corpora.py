"""What the chosen corpora expect next, with weights that follow the document."""

from collections.abc import Sequence

import numpy as np

from lm.arrays import Floats, Ints
from lm.language_model import LanguageModel, chain
from lm.mixture import Mixture, fit_weights
from lm.vocabulary import START, UNKNOWN

_EVIDENCE = 100  # how many of the latest words the weights follow
_PULL = 6  # and how many words the user's own weights count for
_NOVEL_SHARE = 1e-4  # of <unk>'s probability, for each word that only the writer has
# In each context a model gains weight for every order that knows the context and for backing off
# little, and loses it after a mark that it doesn't know. The word classes get a fixed weight.
_PER_ORDER, _PER_BACKOFF, _DEAF, CLASS_WEIGHT = 2.6, -0.36, 0.6, 5.5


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

        self._scratch = np.empty(len(vocabulary), np.float32)
        self._followed: list[int] = []
        self._evidence: list[list[float]] = []  # each model's probability for each recent word
        self._expected: list[Floats] = []  # each model's distribution after `_followed`

    def follow(self, recent: Ints) -> None:
        """Move the weights towards the models that foresaw the latest words."""
        if len(self._chosen) == 1:
            return
        latest, before = recent[-3 * _EVIDENCE :].tolist(), self._followed
        new = next((n for n in range(min(8, len(latest))) if _ends_alike(latest, n, before)), None)
        words = [word for word in latest[len(latest) - (new or 0) :] if self._counts(word)]
        if new is not None and not words:
            pass
        elif new and words == [latest[-new]] and self._expected:
            self._evidence.append([float(each[words[0]]) for each in self._expected])
        else:
            ids = np.where(np.array(latest) < len(self._model.vocabulary), latest, UNKNOWN)
            counted = self.is_word[ids]
            rows = (
                member.probabilities(ids, chain(ids))[counted] for member in self._model.members
            )
            self._evidence = np.array(list(rows)).T.tolist() if counted.any() else []
        self._followed, self._expected = latest, []
        del self._evidence[:-_EVIDENCE]
        evidence = np.array(self._evidence).reshape(-1, len(self._chosen)).T
        self.weights = fit_weights(evidence, self._chosen, steps=3, pull=_PULL)

    def _counts(self, word: int) -> bool:
        return word < len(self._model.vocabulary) and bool(self.is_word[word])

    def distribution(self, sentence: Sequence[int], size: int) -> Floats:
        """P(word | sentence), for `size` ids."""
        known, members = len(self._model.vocabulary), self._model.members
        context = [word if word < known else UNKNOWN for word in sentence[-12:]]
        each, weights = [], self.weights.tolist()
        for at, member in enumerate(members):
            distribution, orders, left = member.informed_distribution(context)
            each.append(distribution)
            weights[at] *= _PER_ORDER**orders * (left + 1e-4) ** _PER_BACKOFF
            weights[at] *= _DEAF if context[-1] in member.skipped else 1
        self._expected = self._expected or each
        by_class = CLASS_WEIGHT * float(self.weights @ self._general)
        total = sum(weights) + by_class

        scores = np.empty(size, np.float32)
        mixed = np.multiply(each[0], weights[0] / total, out=scores[:known])
        for weight, distribution in zip(weights[1:], each[1:], strict=True):
            mixed += np.multiply(distribution, weight / total, out=self._scratch)
        if by_class:
            mixed += self._by_class(context, by_class / total)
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
        words: Floats = odds.take(self._class_of, out=self._scratch, mode="wrap")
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
