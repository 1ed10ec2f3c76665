"""Katz back-off (1987), with Good-Turing discounts.

P(w | h)   = d(c) c / c(h), where c = c(h w) > 0
backoff(h) = (1 - sum of P(w | h)) / (1 - sum of P(w | h')), over the w seen after h
"""

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.ngrams.counting import Counts, counts_of_counts
from lm.ngrams.estimators.backoff import Contexts, Estimate, Rule, estimate, fallback_notes

RELIABLE_ABOVE = 5  # larger counts are taken as they stand
FALLBACK_DISCOUNT = 0.5
_FALLBACK_RATIOS = 1 - FALLBACK_DISCOUNT / np.arange(1, RELIABLE_ABOVE + 1)
_NO_ROOM = 1e-7


def katz(counts: Counts, notes: list[str]) -> Estimate:
    fell_back: list[int] = []

    def rule_for(order: int) -> Rule:
        plain = counts.counts[order - 1]
        ratios = choose_ratios(plain[counts.predicted] if order == 1 else plain)
        if ratios is _FALLBACK_RATIOS:
            fell_back.append(order)
        ratio_for = np.array([0, *ratios, 1])

        def apply(block: Contexts) -> tuple[Floats, Floats]:
            kept = block.counts * ratio_for.take(block.counts, mode="clip")
            all_kept, seen = block.total(kept), block.counts > 0
            # Where the discounts free nothing, one more sighting is held back for new words.
            total = block.context_counts + (all_kept == block.context_counts)
            room = 1 - block.total(block.lower * seen)
            total = np.where(room > _NO_ROOM, total, all_kept)
            backoff = (1 - all_kept / total) / room.clip(_NO_ROOM)
            unseen = block.spread(backoff) * block.lower
            return np.where(seen, kept / block.spread(total), unseen), backoff

        return Rule(plain, apply)

    found = estimate(counts, rule_for)
    notes += fallback_notes(fell_back, f"discount {FALLBACK_DISCOUNT}")
    return found


def choose_ratios(counts: Ints) -> Floats:
    ratios = good_turing(counts)
    return _FALLBACK_RATIOS if ratios is None else ratios


def good_turing(counts: Ints) -> Floats | None:
    """d(c) = (c* / c - a) / (1 - a) for c from 1 to k, where c* = (c + 1) n[c + 1] / n[c].

    n[c] is how many n-grams were seen c times, and a = (k + 1) n[k + 1] / n[1]. k is the largest
    whose discounts take something and keep the counts in order; None if there is none.
    """
    n = counts_of_counts(counts, RELIABLE_ABOVE + 1)
    for k in range(RELIABLE_ABOVE, 1, -1):
        c = np.arange(1, k + 1)
        if n[c].all() and (a := (k + 1) * n[k + 1] / n[1]) < 1:
            ratios: Floats = ((c + 1) * n[c + 1] / n[c] / c - a) / (1 - a)
            if ratios.min() > 0 and ratios.max() <= 1 and (np.diff(c * ratios) > 0).all():
                return ratios
    return None
