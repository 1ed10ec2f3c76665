"""What the chosen corpora expect next. One `Corpora` serves every document."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Floats
from lm.english.offensive import offensive_ids
from lm.models.language_model import LanguageModel
from lm.models.mixture import Mixture
from lm.text.casing import Casing
from lm.text.vocabulary import START, UNKNOWN
from lm.writing.prediction.slips import Slips

# Fitted by maximum likelihood to held-out text from the bundle's sources. In each context a model
# gains weight for every order that knows the context and for backing off little, and loses it
# after a mark that it doesn't know. The word classes get a fixed weight.
_PER_ORDER, _PER_BACKOFF, _DEAF, _CLASS_WEIGHT = 2.6, -0.36, 0.6, 5.5
_NOVEL_SHARE = 1e-4  # of <unk>'s probability, for each word that only the writer has
_LONGEST_CONTEXT = 12  # tokens: the highest order's, with room for marks that a model skips
# Set by trial. Writers don't always keep to a word's usual case.
_LOWER_CASE_LEEWAY, _CAPITAL_LEEWAY = 0.4, 0.03


class Expectation(NamedTuple):
    mixed: Floats
    each: list[tuple[Floats, float]]  # a model's distribution times its weight, and that weight


class Corpora:
    def __init__(self, model: Mixture) -> None:
        self.model, vocabulary = model, model.vocabulary
        self.not_words, self.offensive = vocabulary.not_words, offensive_ids(vocabulary)
        # This and `frequency` have one more entry, for all the words that only the writer has.
        self.is_word = np.ones(len(vocabulary) + 1, bool)
        self.is_word[self.not_words] = False
        frequency = model.distribution(())
        # The word classes speak for general text, so they count as far as that is what was chosen.
        language = self._language = model.language
        self.general = np.array([_is_general(m) for m in model.models], float)
        self.generality = float(self.general @ model.weights)
        if language and self.general.any():
            same = language.vocabulary is vocabulary
            rows = np.arange(len(vocabulary)) if same else language.vocabulary.ids(vocabulary.words)
            listed = (rows != UNKNOWN) | (np.arange(len(rows)) == UNKNOWN)
            self._rows, self._class_of = rows, language.class_of[rows]
            frequency = np.where(listed, language.frequency[rows], frequency)
            self._share_of_class = listed * frequency / language.class_frequency[self._class_of]
        self.frequency = np.append(frequency, frequency[UNKNOWN] * _NOVEL_SHARE).clip(1e-10)

        self.slips = Slips(vocabulary, is_english=language is not None)
        self.casing = model.casing or Casing(np.zeros(len(vocabulary), np.float16), {})
        self.capitalised = self.casing.capitalised.astype(np.float32)
        # How far a first letter in lower case, and one in upper case, speaks for each word.
        self.case_evidence = (
            1 + _LOWER_CASE_LEEWAY - self.capitalised,
            self.capitalised + _CAPITAL_LEEWAY,
        )

    def warm_up(self) -> None:
        """Have every model read and verify its tables."""
        self.expect([START], np.array(self.model.weights), len(self.model.vocabulary))

    def expect(self, sentence: Sequence[int], weights: Floats, size: int) -> Expectation:
        """P(word | sentence), for `size` ids."""
        known = len(self.model.vocabulary)
        context = [word if word < known else UNKNOWN for word in sentence[-_LONGEST_CONTEXT:]]
        trusted = []
        for member, weight in zip(self.model.members, weights.tolist(), strict=True):
            distribution, orders, left = member.informed_distribution(context)
            weight = (weight + 1e-9) * _PER_ORDER**orders * (left + 1e-4) ** _PER_BACKOFF
            trusted.append((distribution, weight * (_DEAF if context[-1] in member.skipped else 1)))
        by_class = _CLASS_WEIGHT * float(weights @ self.general)
        total = by_class + sum(weight for _, weight in trusted)
        each = [(distribution, weight / total) for distribution, weight in trusted]
        scores = np.empty(size, np.float32)
        self._by_class(context, by_class / total, scores[:known])
        for distribution, weight in each:
            distribution *= weight
            scores[:known] += distribution
        scores[known:] = scores[UNKNOWN] * _NOVEL_SHARE
        return Expectation(scores, each)

    def _by_class(self, context: list[int], weight: float, out: Floats) -> None:
        """weight * P(class | context) * P(word | class)."""
        if not (self._language and weight):
            out.fill(0)
            return
        model = self._language.ahead
        window = ([START] * len(model.offsets) + context)[-len(model.offsets) :]
        log_odds = model.log_odds(self._rows.take([window]))[0]
        odds = np.exp(log_odds - log_odds.max())
        odds *= weight / odds.sum()
        odds.take(self._class_of, out=out, mode="clip")
        out *= self._share_of_class


def _is_general(model: LanguageModel) -> bool:
    if isinstance(model, Mixture):
        return all(map(_is_general, model.models))
    return model.language is not None and model.vocabulary is model.language.vocabulary
