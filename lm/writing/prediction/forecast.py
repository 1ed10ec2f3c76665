"""The distribution of the next word: the corpora's, mixed with what the writer's own text says."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from math import exp, log
from operator import mul
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.writing.prediction.corpora import Corpora
from lm.writing.prediction.history import History
from lm.writing.prediction.memory import RECENT, Followers, Memory, recent_followers
from lm.writing.prediction.weights import Weights
from lm.writing.prediction.words import Words

# Round numbers, which TRUST was fitted with.
_HALF_FADED = 60  # the age, in tokens, at which a recent word counts for half
_FADING = (1 / (1 + np.arange(RECENT)[::-1] / _HALF_FADED)).astype(np.float32)
_DISCOUNT = 0.4  # taken off each phrase's count, so that one use says less than half of two
_NOTHING = np.zeros(0, np.int64), np.zeros(0, np.float32)

# A hint's weight beside the corpora is exp(a) * uses**b * kinds**c * (mass / uses)**d, from how
# many words it has seen here, how many different ones, and the sum of their `shares`.
# tests/benchmarks/fit_trust.py fits these to any text.
TRUST = {
    "recent": (-6.8, 1.17, 0, 1.46),
    "document": (-4.8, 0.33, 0, 0.37),
    "document 1": (-2.0, 1.49, -1.46, 1.26),
    "document 2": (-0.95, 1.49, -1.7, 1.09),
    "document 3": (-0.4, 0.53, -0.85, 0.53),
    "learned": (-7.35, 0.59, 0, 2.15),
    "learned 1": (-2.85, 1.4, -1.29, 1.23),
    "learned 2": (-1.8, 1.78, -1.8, 0.55),
    "learned 3": (1.6, 0.84, -1.5, 0.46),
}
_MOST_USES = 100_000  # the fit says nothing of more
_MOST_WEIGHT = 20  # so that the corpora always keep a twentieth


class Hint(NamedTuple):
    """Some words that the writer's own text suggests, in proportion to `shares`."""

    name: str
    words: Ints | slice
    shares: Floats
    mass: float  # the sum of `shares`
    uses: float
    kinds: int = 1

    @property
    def features(self) -> tuple[float, ...]:
        return 1, log(min(self.uses, _MOST_USES)), log(self.kinds), log(self.mass / self.uses)

    @property
    def weight(self) -> float:
        return min(_MOST_WEIGHT, exp(sum(map(mul, TRUST[self.name], self.features))))


class Forecast(NamedTuple):
    scores: Floats  # in proportion to each token's probability
    learned: float  # the share of them that comes from the learned text


class Forecaster:
    def __init__(self, corpora: Corpora, words: Words, history: History) -> None:
        self.corpora, self._words, self._history = corpora, words, history
        self.weights = Weights(corpora)
        self._scaled_uses: dict[str, tuple[Memory, Floats]] = {}

    def forecast(
        self, learned: Memory, whole: Memory | None, supposed: Sequence[int] = ()
    ) -> Forecast:
        """P(token | the text so far, then the `supposed` words), for every id."""
        scores, hints = self.parts(learned, whole, supposed)
        scores[self._words.known :] = 0  # the writer's own words stand on what the hints say
        total, from_learned = 1.0, 0.0
        for hint in hints:
            shares, weight = hint.shares, hint.weight
            shares *= weight / hint.mass
            total += weight
            from_learned += weight * hint.name.startswith("learned")
            if isinstance(hint.words, slice):
                scores[hint.words] += shares
            else:
                np.add.at(scores, hint.words, shares)
        return Forecast(scores, from_learned / total)

    def parts(
        self, learned: Memory, whole: Memory | None, supposed: Sequence[int] = ()
    ) -> tuple[Floats, list[Hint]]:
        """The corpora's distribution, and the hints to mix with it."""
        history = self._history
        document = whole or history.distant
        sentence = [*(seen.word for seen in history.sentence), *supposed]
        recent = np.append(history.recent, supposed) if supposed else history.recent
        lately = recent
        if len(recent) < RECENT and learned.total:
            lately = np.append(learned.latest, recent)
        if not supposed:
            self.weights.follow(lately)
        expected = self.corpora.expect(sentence, self.weights.now, len(self._words))
        base, self.weights.expected = expected.mixed, self.weights.expected or expected

        near = recent_followers(recent, sentence)
        far = document.followers(sentence)
        combine = np.maximum if whole else np.add  # the whole document holds the near part
        followers = [_pooled(a, b, combine) for a, b in zip_longest(near, far)]
        hints = [
            *self._recent_words(base, lately),
            *self._all_words("document", base, document),
            *_phrases("document", followers),
            *self._all_words("learned", base, learned),
            *_phrases("learned", learned.followers(sentence)),
        ]
        return base, [hint for hint in hints if hint.mass > 0]

    def _recent_words(self, base: Floats, recent: Ints) -> Iterator[Hint]:
        """Words used lately, the latest most, each as far as it suits this place."""
        recent = recent[-len(_FADING) :]
        weight = _FADING[len(_FADING) - len(recent) :] * self.corpora.is_word.take(
            recent, mode="clip"
        )
        if uses := np.count_nonzero(weight):
            shares = weight * np.sqrt(
                base[recent] / self.corpora.frequency.take(recent, mode="clip")
            )
            yield Hint("recent", recent, shares, float(shares.sum()), int(uses))

    def _all_words(self, name: str, base: Floats, memory: Memory) -> Iterator[Hint]:
        if memory.total:
            if self._scaled_uses.get(name, (None,))[0] is not memory:
                frequency = self.corpora.frequency.take(np.arange(len(memory.uses)), mode="clip")
                self._scaled_uses[name] = memory, memory.uses / np.sqrt(frequency)
            every = slice(len(memory.uses))
            shares = np.sqrt(base[every])
            shares *= self._scaled_uses[name][1]
            yield Hint(name, every, shares, float(shares.sum()), memory.total)


def _phrases(name: str, followers: Iterable[Followers]) -> Iterator[Hint]:
    for length, (words, counts) in enumerate(followers, 1):
        uses, kinds = float(counts.sum()), len(words)
        mass = uses - _DISCOUNT * kinds
        yield Hint(f"{name} {length}", words, counts - _DISCOUNT, mass, uses, kinds)


def _pooled(near: Followers | None, far: Followers | None, combine: np.ufunc) -> Followers:
    if near is None or far is None:
        return near or far or _NOTHING
    at = far[0].searchsorted(near[0])
    both = far[0].take(at, mode="clip") == near[0]
    counts = far[1].copy()
    counts[at[both]] = combine(counts[at[both]], near[1][both])
    return np.append(far[0], near[0][~both]), np.append(counts, near[1][~both])
