"""The distribution of the next word: the corpora's, mixed with what the writer's own text says."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from math import exp, log
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints
from lm.mixture import Mixture
from lm.prediction.corpora import Corpora
from lm.prediction.history import History
from lm.prediction.memory import Followers, Memory, recent_followers
from lm.prediction.words import Words

_FADING = (1 / (1 + np.arange(500)[::-1] / 60)).astype(np.float32)  # by a word's age in tokens
_DISCOUNT = 0.4
_NOTHING = np.zeros(0, np.int64), np.zeros(0, np.float32)

# Each source's weight beside the corpora is exp(a + b log(uses) + c log(kinds) + d log(expected)):
# how many words it has seen here, how many different ones, and how probable the corpora find them.
TRUST = {
    "recent": (-5.0, 0.5, 0, 0),
    "document": (-5.0, 0.3, 0, 0),
    "document 1": (-2.7, 0.6, -0.5, 0),
    "document 2": (-1.8, 0.8, -0.6, 0),
    "document 3": (-1.0, 0.8, -0.6, 0),
    "learned": (-6.0, 0.4, 0, 0),
    "learned 1": (-2.7, 0.7, -0.4, 0),
    "learned 2": (-1.8, 0.8, -0.5, 0),
    "learned 3": (-1.0, 0.8, -0.6, 0),
}


class Source(NamedTuple):
    """Some words that the writer's own text suggests, in proportion to `shares`."""

    name: str
    words: Ints | slice
    shares: Floats
    uses: float
    kinds: int = 1
    expected: float = 1

    @property
    def features(self) -> tuple[float, ...]:
        return 1, log(self.uses), log(self.kinds), log(self.expected + 1e-6)

    @property
    def weight(self) -> float:
        return exp(sum(a * b for a, b in zip(TRUST[self.name], self.features, strict=True)))


class Forecaster:
    def __init__(self, model: Mixture, words: Words, history: History) -> None:
        self.corpora, self._words, self._history = Corpora(model), words, history
        self._weights: dict[str, tuple[Memory, Floats]] = {}

    def forecast(
        self, learned: Memory, whole: Memory | None, supposed: Sequence[int] = ()
    ) -> Floats:
        """P(token | the text so far, and then the `supposed` words), for every id of `Words`."""
        base, sources = self.parts(learned, whole, supposed)
        weights = [source.weight for source in sources]
        total = 1 + sum(weights)
        scores = base
        scores *= 1 / (total * float(base.sum()))
        for (_, words, shares, *_), weight in zip(sources, weights, strict=True):
            shares *= weight / (total * float(shares.sum()) + 1e-30)
            if isinstance(words, slice):
                scores[words] += shares
            else:
                np.add.at(scores, words, shares)
        return scores

    def parts(
        self, learned: Memory, whole: Memory | None, supposed: Sequence[int] = ()
    ) -> tuple[Floats, list[Source]]:
        """The corpora's distribution, and the sources to mix with it."""
        history = self._history
        document = whole or history.distant
        sentence = [*(seen.word for seen in history.sentence), *supposed]
        recent = np.append(history.recent, supposed) if supposed else history.recent
        if not supposed:
            self.corpora.follow(recent)
        base = self.corpora.distribution(sentence, len(self._words))

        near = recent_followers(recent, sentence)
        far = document.followers(sentence)
        combine = np.maximum if whole else np.add  # the whole document holds the near part
        followers = [_pooled(a, b, combine) for a, b in zip_longest(near, far)]
        sources = [
            *self._recent_words(base, recent),
            *self._all_words("document", base, document),
            *_phrases("document", base, followers),
            *self._all_words("learned", base, learned),
            *_phrases("learned", base, learned.followers(sentence)),
        ]
        return base, sources

    def _recent_words(self, base: Floats, recent: Ints) -> Iterator[Source]:
        """Words used lately, the latest most, each as far as it suits this place."""
        recent = recent[-len(_FADING) :]
        weight = _FADING[len(_FADING) - len(recent) :] * self.corpora.is_word.take(
            recent, mode="clip"
        )
        if uses := np.count_nonzero(weight):
            shares = weight * np.sqrt(
                base[recent] / self.corpora.frequency.take(recent, mode="clip")
            )
            yield Source("recent", recent, shares, uses)

    def _all_words(self, name: str, base: Floats, memory: Memory) -> Iterator[Source]:
        if memory.total:
            if self._weights.get(name, (None,))[0] is not memory:
                frequency = self.corpora.frequency.take(np.arange(len(memory.uses)), mode="clip")
                self._weights[name] = memory, memory.uses / np.sqrt(frequency)
            every = slice(len(memory.uses))
            shares = np.sqrt(base[every])
            shares *= self._weights[name][1]
            yield Source(name, every, shares, memory.total)


def _phrases(name: str, base: Floats, followers: Iterable[Followers]) -> Iterator[Source]:
    for length, (words, counts) in enumerate(followers, 1):
        shares = counts - _DISCOUNT
        expected = float(base[words].sum())
        yield Source(f"{name} {length}", words, shares, float(counts.sum()), len(words), expected)


def _pooled(near: Followers | None, far: Followers | None, combine: np.ufunc) -> Followers:
    if near is None or far is None:
        return near or far or _NOTHING
    at = far[0].searchsorted(near[0])
    both = far[0].take(at, mode="clip") == near[0]
    counts = far[1].copy()
    counts[at[both]] = combine(counts[at[both]], near[1][both])
    return np.append(far[0], near[0][~both]), np.append(counts, near[1][~both])
