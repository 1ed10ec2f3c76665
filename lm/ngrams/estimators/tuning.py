"""Choosing k and the lambdas that make held-out text most probable."""

from typing import Any, NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.ngrams.counting import Counts
from lm.ngrams.estimators.interpolation import BUCKETS, bucket
from lm.text.vocabulary import START

Settings = dict[str, Any]

MOST_TOKENS = 200_000  # of the held-out text; more would not move a few dozen numbers
_STEPS = 60


class Sightings(NamedTuple):
    """What training saw of each held-out token w (a column) at each order (a row)."""

    ngram: Floats  # c(h w)
    context: Floats  # c(h)
    longest: Ints  # the highest order that fits between the start of the sentence and w
    size: int  # of the vocabulary


def sightings(counts: Counts, ids: Ints) -> Sightings:
    words, order = ids[:MOST_TOKENS].astype(np.int64), counts.trie.order
    ngram = counts.trie.counts_along(words, counts.counts)
    context = np.roll(ngram, 1, axis=(0, 1))  # one order down, and one word back
    context[0] = counts.counts[0][counts.predicted].sum()
    places = np.arange(len(words))
    longest = (places + 1 - np.maximum.accumulate(places * (words == START))).clip(max=order)
    scored = np.isin(words, counts.predicted)
    return Sightings(ngram[:, scored], context[:, scored], longest[scored], len(counts.predicted))


def tune_k(seen: Sightings, fixed: Settings) -> Settings:
    """The best of a grid from 1e-6 to 10."""
    whole = seen.longest - 1, np.arange(len(seen.longest))
    ngram, context = seen.ngram[whole], seen.context[whole]
    size = fixed.get("vocabulary_size") or seen.size

    def likelihood(k: float) -> float:
        added = k * size
        prior: Floats | float = 1 / size
        if fixed.get("unigram_prior") and len(seen.ngram) > 1:
            prior = (seen.ngram[0] + k) / (seen.context[0] + added)
        return float(np.log((ngram + added * prior) / (context + added)).sum())

    return {"k": max((float(f"{k:.2g}") for k in np.logspace(-6, 1, 71)), key=likelihood)}


def tune_interpolated(seen: Sightings, fixed: Settings) -> Settings:
    nested = _fit(seen, np.zeros(seen.context.shape, np.int64), 1)[:, 0]
    return {
        "lambdas": [float(each * np.prod(1 - nested[n + 1 :])) for n, each in enumerate(nested)]
    }


def tune_jelinek_mercer(seen: Sightings, fixed: Settings) -> Settings:
    return {"lambdas": _fit(seen, bucket(seen.context), BUCKETS).tolist()}


def _fit(seen: Sightings, buckets: Ints, size: int) -> Floats:
    """λ for each order and bucket, by expectation-maximisation.

    A token comes down from the highest order, and stops at each with probability λ. The new λ is
    the expected share that stop there, of those that get that far; Laplace's rule keeps it off 0
    and 1 where tokens are few.
    """
    frequencies, usable = seen.ngram / seen.context.clip(1), seen.context > 0
    lambdas = np.full((len(buckets), size), 0.5)
    for _ in range(_STEPS):
        trust = np.take_along_axis(lambdas, buckets, axis=1) * usable
        mixed = [np.full(buckets.shape[1], 1 / seen.size)]
        for weight, frequency in zip(trust, frequencies, strict=True):
            mixed.append(weight * frequency + (1 - weight) * mixed[-1])
        arrives = np.ones(buckets.shape[1])
        for n in reversed(range(len(buckets))):
            stops = arrives * trust[n] * frequencies[n] / mixed[n + 1]
            arrived = np.bincount(buckets[n], arrives * usable[n], size)
            lambdas[n] = (np.bincount(buckets[n], stops, size) + 1) / (arrived + 2)
            arrives -= stops
    return lambdas
