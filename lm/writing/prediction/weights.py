"""The mixture's weights as they follow one document."""

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.models.language_model import chain
from lm.models.mixture import fit_weights
from lm.text.vocabulary import UNKNOWN
from lm.writing.prediction.corpora import Corpora, Expectation

# Round numbers, not fitted: a paragraph or two decides, and a few words don't.
_EVIDENCE = 100  # how many of the latest words the weights follow
_PULL = 6  # and how many words the user's own weights count for
_TOKENS = 3 * _EVIDENCE  # enough to hold that many words
_STRIDE = 8  # the most tokens by which a text is taken to have grown, and not to be another


class Weights:
    def __init__(self, corpora: Corpora) -> None:
        self._corpora, self._model = corpora, corpora.model
        self._chosen = self.now = np.array(self._model.weights)
        self._followed: list[int] = []
        self._evidence: Floats = np.zeros((len(self._chosen), 0))  # each model's P(recent word)
        self.expected: Expectation | None = None
        """What was expected after the followed text. It saves scoring the next word afresh."""

    def follow(self, recent: Ints) -> None:
        """Move the weights towards the models that foresaw the latest words."""
        if len(self._chosen) == 1:
            return
        latest, before = recent[-_TOKENS:].tolist(), self._followed
        strides = range(min(_STRIDE, len(latest)))
        new = next((n for n in strides if _ends_alike(latest, n, before)), None)
        words = [word for word in latest[len(latest) - (new or 0) :] if self._counts(word)]
        if new and words == [latest[-new]] and self.expected:
            foreseen = [[scaled.item(words[0]) / weight] for scaled, weight in self.expected.each]
            self._evidence = np.hstack([self._evidence, foreseen])
        elif new is None or words:
            ids = np.where(np.array(latest) < len(self._model.vocabulary), latest, UNKNOWN)
            each = [member.probabilities(ids, chain(ids)) for member in self._model.members]
            self._evidence = np.array(each)[:, self._corpora.is_word[ids]]
        self._followed, self.expected = latest, None
        self._evidence = self._evidence[:, -_EVIDENCE:]
        self.now = fit_weights(self._evidence, self._chosen, steps=2, pull=_PULL)

    def _counts(self, word: int) -> bool:
        return word < len(self._model.vocabulary) and bool(self._corpora.is_word[word])


def _ends_alike(latest: list[int], new: int, before: list[int]) -> bool:
    """Whether `latest` is `before` with `new` more tokens, and perhaps less its oldest."""
    kept = len(latest) - new
    return (kept == len(before) or len(latest) == _TOKENS) and latest[:kept] == before[-kept:]
