"""What the chosen corpora expect next, with weights that follow the document."""

from collections.abc import Sequence

import numpy as np

from lm.arrays import Floats, Ints
from lm.language_model import chain
from lm.mixture import Mixture, fit_weights
from lm.text.chunks import CODE, MARKS, NUMBER
from lm.vocabulary import MARKERS, START, UNKNOWN

_EVIDENCE = 100  # how many of the latest words the weights follow
_PULL = 6  # and how many words the user's own weights count for
_NOVEL_SHARE = 1e-4  # of <unk>'s probability, for each word that only the writer has
_CLASS_SWAY = 0.5


class Corpora:
    def __init__(self, model: Mixture) -> None:
        self._model, vocabulary = model, model.vocabulary
        self._chosen = self.weights = np.array(model.weights)
        self.not_words = np.append(vocabulary.ids([*MARKS, NUMBER, CODE]), range(len(MARKERS)))
        # These two have one more entry, which stands for all the words that only the writer has.
        self.is_word = np.ones(len(vocabulary) + 1, bool)
        self.is_word[self.not_words] = False
        language = model.language
        general = language is not None and language.vocabulary is vocabulary
        frequency = language.frequency if language and general else model.distribution(())
        self.frequency = np.append(frequency, frequency[UNKNOWN] * _NOVEL_SHARE).clip(1e-10)
        self._classes = language if general else None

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
        """In proportion to P(word | sentence), for `size` ids."""
        known = len(self._model.vocabulary)
        context = [word if word < known else UNKNOWN for word in sentence[-12:]]
        each = [member.distribution(context) for member in self._model.members]
        self._expected = self._expected or each
        scores = np.empty(size, np.float32)
        mixed = np.multiply(each[0], float(self.weights[0]), out=scores[:known])
        for weight, distribution in zip(self.weights[1:].tolist(), each[1:], strict=True):
            mixed += weight * distribution
        if self._classes:
            self._sway(mixed, context)
        scores[known:] = scores[UNKNOWN] * _NOVEL_SHARE
        return scores

    def _sway(self, mixed: Floats, context: list[int]) -> None:
        assert self._classes
        model, class_of = self._classes.ahead, self._classes.class_of
        window = ([START] * len(model.offsets) + context)[-len(model.offsets) :]
        log_odds = model.log_odds(np.array([window]))[0]
        wanted = np.exp(log_odds - log_odds.max())
        wanted /= wanted.sum()
        held = np.bincount(class_of, mixed) + 1e-12
        mixed *= ((wanted / held) ** _CLASS_SWAY).astype(np.float32).take(class_of)


def _ends_alike(latest: list[int], new: int, before: list[int]) -> bool:
    """Whether `latest` is `before` with `new` more tokens, and perhaps less its oldest."""
    kept = len(latest) - new
    return (kept == len(before) or len(latest) == 3 * _EVIDENCE) and latest[:kept] == before[-kept:]
