"""Interpolated modified Kneser-Ney (Chen and Goodman 1998), as KenLM's lmplz estimates it.

P(w | h)   = (a(h w) - D(a(h w))) / a(h) + backoff(h) * P(w | h')
backoff(h) = sum over w of D(a(h w)) / a(h)
"""

from collections.abc import Sequence

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.base.errors import ForetypeError
from lm.base.scratch import Spool, sweep
from lm.ngrams.counting import BATCH, Counts, counts_of_counts, tally
from lm.ngrams.estimators.backoff import Contexts, Estimate, Rule, estimate, fallback_notes

FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


def kneser_ney(
    counts: Counts, notes: list[str], discount: float | Sequence[float] | None = None
) -> Estimate:
    """`discount` fixes D: one number, as in the textbook, or one each for 1, 2, and 3 or more."""
    fell_back: list[int] = []

    def rule_for(order: int) -> Rule:
        adjusted = adjusted_counts(counts, order)
        discounts = choose_discounts(
            adjusted[counts.predicted] if order == 1 else adjusted, discount
        )
        if discounts is FALLBACK_DISCOUNTS:
            fell_back.append(order)
        discount_for = np.array([0, *discounts])

        def apply(block: Contexts) -> tuple[Floats, Floats]:
            taken = discount_for.take(block.counts, mode="clip")
            total = block.total(block.counts)
            backoff = block.total(taken) / total
            kept = (block.counts - taken) / block.spread(total)
            return kept + block.spread(backoff) * block.lower, backoff

        return Rule(adjusted, apply)

    found = estimate(counts, rule_for)
    notes += fallback_notes(fell_back, f"discounts {FALLBACK_DISCOUNTS}")
    return found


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


def choose_discounts(adjusted: Ints, given: float | Sequence[float] | None) -> tuple[float, ...]:
    if given is None:
        return estimate_discounts(adjusted) or FALLBACK_DISCOUNTS
    each = np.ravel(given).astype(float).tolist()
    discounts = tuple(each * 3 if len(each) == 1 else each)
    if len(discounts) != 3 or not _are_sensible(discounts):
        raise ForetypeError(
            "give one discount, above 0 and at most 1; or three, for counts of 1, 2 and more, "
            "that keep those counts in order"
        )
    return discounts


def _are_sensible(discounts: tuple[float, ...]) -> bool:
    """Each takes something, and a word that was seen more often is still left with more."""
    one, two, three = discounts
    return min(discounts) > 0 and 0 <= 1 - one < 2 - two < 3 - three


def estimate_discounts(adjusted: Ints) -> tuple[float, ...] | None:
    """D(k) = k - (k + 1) Y n[k + 1] / n[k] for k of 1, 2 and 3 or more; Y = n[1] / (n[1] + 2 n[2]).

    n[k] is how many n-grams have the adjusted count k. Gives None if those are too odd to use.
    """
    n = counts_of_counts(adjusted, 4)
    if not n[1:4].all():
        return None
    y = n[1] / (n[1] + 2 * n[2])
    discounts = tuple(float(k - (k + 1) * y * n[k + 1] / n[k]) for k in (1, 2, 3))
    return discounts if _are_sensible(discounts) else None
