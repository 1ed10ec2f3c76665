"""Estimators that mix each order's relative frequency with the order below:

    P(w | h) = λ(h) c(h w) / c(h) + (1 - λ(h)) P(w | h')

They differ in where λ comes from. Below unigrams lies the uniform distribution.
"""

from collections.abc import Callable, Sequence

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.base.errors import ForetypeError
from lm.ngrams.counting import Counts
from lm.ngrams.estimators.backoff import Contexts, Estimate, every_order

BUCKETS = 12
_LEAST_UNIFORM = 1e-7  # so that no word is impossible


def interpolated(
    counts: Counts, notes: list[str], lambdas: Sequence[float] | None = None, plain: bool = False
) -> Estimate:
    """P(w | u v) = λ1 f(w) + λ2 f(w | v) + λ3 f(w | u v), where f is the relative frequency.

    What the lambdas leave of 1 is spread evenly over the vocabulary. After a context that was
    never seen, the lower orders share its weight or, if `plain`, its term is simply 0.
    """
    order = counts.trie.order
    weights = np.full(order, 0.99 / order) if lambdas is None else np.array(lambdas, float)
    if weights.shape != (order,) or not (weights.min() >= 0 and weights.sum() < 1 + 1e-6):
        raise ForetypeError(
            f"order {order} needs {order} lambdas, unigrams first, that sum to 1 or less"
        )
    nested = weights / (max(1 - weights.sum(), _LEAST_UNIFORM) + np.cumsum(weights))
    unseen = (1 - nested[1:]).tolist() if plain else ()
    return _mixed(
        counts, lambda block: np.full(len(block.contexts), nested[block.order - 1]), unseen
    )


def jelinek_mercer(
    counts: Counts, notes: list[str], lambdas: Sequence[float | Sequence[float]] | None = None
) -> Estimate:
    """λ(h) depends on how often h was seen: once, 2 or 3 times, 4 to 7, and so on.

    `lambdas` has, for each order from unigrams up, a value for each of those buckets. The last
    value serves the rest.
    """
    order = counts.trie.order
    rising = np.arange(1, BUCKETS + 1) / np.arange(5, BUCKETS + 5)
    given = [[0.95], *[rising] * (order - 1)] if lambdas is None else lambdas
    rows = [np.array(row, float).ravel() for row in given]
    if len(rows) != order or not all(len(r) and r.min() >= 0 and r.max() < 1 for r in rows):
        raise ForetypeError(f"order {order} needs {order} sets of lambdas, each from 0 to below 1")
    return _mixed(
        counts, lambda block: rows[block.order - 1].take(bucket(block.context_counts), mode="clip")
    )


def bucket(context_counts: Floats) -> Ints:
    buckets: Ints = np.log2(context_counts.clip(1)).astype(np.int64).clip(max=BUCKETS - 1)
    return buckets


def witten_bell(counts: Counts, notes: list[str]) -> Estimate:
    """λ(h) = c(h) / (c(h) + T(h)), where T(h) is how many different words follow h."""

    def trust(block: Contexts) -> Floats:
        return block.context_counts / (block.context_counts + block.total(block.counts > 0))

    return _mixed(counts, trust)


def _mixed(
    counts: Counts, trust: Callable[[Contexts], Floats], unseen: Sequence[float] = ()
) -> Estimate:
    def apply(block: Contexts) -> tuple[Floats, Floats]:
        own = block.spread(trust(block)) * block.frequencies
        backoff = 1 - block.total(own)  # 1 - λ(h), plus whatever a count file leaves out
        return own + block.spread(backoff) * block.lower, backoff

    return every_order(counts, apply, unseen)
