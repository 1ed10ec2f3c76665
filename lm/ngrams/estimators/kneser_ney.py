"""Interpolated modified Kneser-Ney (Chen and Goodman 1998), as KenLM's lmplz estimates it.

P(w | h)   = (a(h w) - D(a(h w))) / a(h) + backoff(h) * P(w | h')
backoff(h) = sum over w of D(a(h w)) / a(h)
"""

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.base.scratch import Spool, sweep
from lm.ngrams.counting import BATCH, Counts, counts_of_counts, tally
from lm.ngrams.estimators.backoff import Block, Estimate, Rule, estimate

FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


def kneser_ney(counts: Counts, notes: list[str]) -> Estimate:
    def rule_for(order: int) -> Rule:
        adjusted = adjusted_counts(counts, order)
        discounts = estimate_discounts(adjusted[counts.predicted] if order == 1 else adjusted)
        if discounts is None:
            discounts = FALLBACK_DISCOUNTS
            notes.append(
                f"too little variety at order {order}: using fallback discounts {discounts}"
            )
        discount_for = np.array([0, *discounts])

        def apply(block: Block) -> tuple[Floats, Floats]:
            discount = discount_for.take(block.counts, mode="clip")
            total = block.total(block.counts)
            backoff = block.total(discount) / total
            kept = (block.counts - discount) / block.spread(total)
            return kept + block.spread(backoff) * block.lower, backoff

        return Rule(adjusted, apply)

    return estimate(counts, rule_for)


def adjusted_counts(counts: Counts, order: int) -> Ints:
    """a(g): how many different words come before g.

    The plain count stands in where none does: at the highest order, and after <s>.
    """
    plain = counts.counts[order - 1]
    if order == counts.trie.order:
        return plain
    before = tally(counts.suffixes[order], len(plain))

    def adjust(start: int) -> Ints:
        part = slice(start, start + 4 * BATCH)
        return np.where(before[part] > 0, before[part], plain[part])

    adjusted = Spool(plain.dtype, len(plain), counts.on_disk)
    for part in sweep(adjust, range(0, len(plain), 4 * BATCH)):
        adjusted.append(part)
    return adjusted.finish()


def estimate_discounts(adjusted: Ints) -> tuple[float, ...] | None:
    """D(k) = k - (k + 1) Y n[k + 1] / n[k] for k of 1, 2 and 3 or more; Y = n[1] / (n[1] + 2 n[2]).

    n[k] is how many n-grams have the adjusted count k. Gives None if those are too odd to use.
    """
    n = counts_of_counts(adjusted, 4)
    if not n[1:4].all():
        return None
    y = n[1] / (n[1] + 2 * n[2])
    discounts = tuple(float(k - (k + 1) * y * n[k + 1] / n[k]) for k in (1, 2, 3))
    return discounts if min(discounts) > 0 else None
