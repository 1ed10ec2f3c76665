"""Estimators that are relative frequencies, plain or nudged. c(h) is how often h was seen."""

from math import isfinite

import numpy as np

from lm.base.arrays import Floats
from lm.base.errors import ForetypeError
from lm.ngrams.counting import Counts
from lm.ngrams.estimators.backoff import Contexts, Estimate, Rule, estimate, every_order
from lm.ngrams.tables import STUPID_BACKOFF

DEFAULT_K = 0.05


def maximum_likelihood(counts: Counts, notes: list[str], plain: bool = False) -> Estimate:
    """P(w | h) = c(h w) / c(h).

    Where h was never seen that is 0 / 0. Then h' stands in for h or, if `plain`, it is taken as 0.
    """

    def apply(block: Contexts) -> tuple[Floats, Floats]:
        return block.frequencies, np.zeros(len(block.contexts))

    return every_order(counts, apply, [0.0] * (counts.trie.order - 1) if plain else ())


def add_one(
    counts: Counts,
    notes: list[str],
    vocabulary_size: int | None = None,
    unigram_prior: bool = False,
) -> Estimate:
    """Laplace's rule: P(w | h) = (c(h w) + 1) / (c(h) + V)."""
    return add_k(counts, notes, 1, vocabulary_size, unigram_prior)


def add_k(
    counts: Counts,
    notes: list[str],
    k: float = DEFAULT_K,
    vocabulary_size: int | None = None,
    unigram_prior: bool = False,
) -> Estimate:
    """P(w | h) = (c(h w) + k) / (c(h) + k V), where V counts </s> and <unk> but not <s>.

    With a `unigram_prior`, a word gets k V P(w) added in place of k, where P(w) is by add-k too.
    Either way the orders between add nothing, and pass on what lies below them.
    Give `vocabulary_size` if the counts are an excerpt from those of a larger vocabulary.
    """
    size = len(counts.predicted) if vocabulary_size is None else vocabulary_size
    if not (isfinite(k) and k > 0 and size > 0):
        raise ForetypeError("k and the size of the vocabulary must be above 0")

    def rule_for(order: int) -> Rule:
        opening = counts.trie.opening(order - 1)

        def apply(block: Contexts) -> tuple[Floats, Floats]:
            total = block.context_counts + k * size
            is_whole = (opening.start <= block.contexts) & (block.contexts < opening.stop)
            is_whole |= order == counts.trie.order or (unigram_prior and order == 1)
            lower = block.lower if order > 1 else 1 / size
            added = block.counts + (k * size * lower if unigram_prior else k)
            return (
                np.where(block.spread(is_whole), added / block.spread(total), lower),
                np.where(is_whole, k * size / total, 1),
            )

        return Rule(counts.counts[order - 1], apply)

    return estimate(counts, rule_for)


def stupid_backoff(counts: Counts, notes: list[str], factor: float = STUPID_BACKOFF) -> Estimate:
    """S(w | h) = c(h w) / c(h) if h w was seen, else factor * S(w | h') (Brants and others 2007).

    These are scores: they don't sum to 1. A word that was never seen counts as `factor` sightings.
    """
    if not 0 < factor <= 1:
        raise ForetypeError(f"the factor must be above 0 and at most 1, not {factor}")

    def apply(block: Contexts) -> tuple[Floats, Floats]:
        seen = np.maximum(block.counts, factor)
        return seen / block.spread(block.context_counts), np.full(len(block.contexts), factor)

    return every_order(counts, apply, [factor] * (counts.trie.order - 1))
