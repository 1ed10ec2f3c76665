"""Estimators that are relative frequencies, plain or nudged. c(h) is how often h was seen."""

from math import isfinite

import numpy as np

from lm.base.arrays import Floats
from lm.base.errors import ForetypeError
from lm.ngrams.counting import Counts
from lm.ngrams.estimators.backoff import Block, Estimate, Rule, estimate, every_order
from lm.ngrams.tables import STUPID_BACKOFF

DEFAULT_K = 0.05


def maximum_likelihood(counts: Counts, notes: list[str]) -> Estimate:
    """P(w | h) = c(h w) / c(h). Where h was never seen that is 0 / 0, and h' stands in for h."""

    def apply(block: Block) -> tuple[Floats, Floats]:
        return block.frequencies, np.zeros(len(block.contexts))

    return every_order(counts, apply)


def add_one(counts: Counts, notes: list[str], vocabulary_size: int | None = None) -> Estimate:
    """Laplace's rule: P(w | h) = (c(h w) + 1) / (c(h) + V)."""
    return add_k(counts, notes, 1, vocabulary_size)


def add_k(
    counts: Counts, notes: list[str], k: float = DEFAULT_K, vocabulary_size: int | None = None
) -> Estimate:
    """P(w | h) = (c(h w) + k) / (c(h) + k V), where V counts </s> and <unk> but not <s>.

    An unseen word gets the same whatever it is, so the orders that are backed off to are uniform.
    Give `vocabulary_size` if the counts are an excerpt from those of a larger vocabulary.
    """
    known = len(counts.predicted)
    size = known if vocabulary_size is None else vocabulary_size
    if not (isfinite(k) and k > 0 and size > 0):
        raise ForetypeError("k and the size of the vocabulary must be above 0")

    def rule_for(order: int) -> Rule:
        opening = counts.trie.opening(order - 1)

        def apply(block: Block) -> tuple[Floats, Floats]:
            total = block.context_counts + k * size
            is_whole = (opening.start <= block.contexts) & (block.contexts < opening.stop)
            is_whole |= order == counts.trie.order
            added = (block.counts + k) / block.spread(total)
            return (
                np.where(block.spread(is_whole), added, block.lower),
                np.where(is_whole, k * known / total, 1),
            )

        return Rule(counts.counts[order - 1], apply)

    return estimate(counts, rule_for)


def stupid_backoff(counts: Counts, notes: list[str]) -> Estimate:
    """S(w | h) = c(h w) / c(h) if h w was seen, else 0.4 S(w | h') (Brants and others 2007).

    These are scores: they don't sum to 1. A word that was never seen counts as 0.4 of a sighting.
    """

    def apply(block: Block) -> tuple[Floats, Floats]:
        seen = np.maximum(block.counts, STUPID_BACKOFF)
        return seen / block.spread(block.context_counts), np.ones(len(block.contexts))

    scores, backoffs = every_order(counts, apply)
    return Estimate(scores, [np.full_like(each, STUPID_BACKOFF) for each in backoffs])
