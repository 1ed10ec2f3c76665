"""The form that every estimator shares:

    P(w | h) = probability(h w)          if h w was seen
               backoff(h) * P(w | h')    if not, where h' is h less its first word

An estimator gives a rule for each order, which turns the counts that follow some contexts into
those two numbers. `estimate` applies the rules, from unigrams up, to a block of contexts at a time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Array, Floats, Ints, run_starts
from lm.base.scratch import Spool, sweep
from lm.ngrams.counting import BATCH, Counts


@dataclass
class Contexts:
    """Some contexts h of one order, with every n-gram h w that follows them.

    At order 1 there is one, empty, context. Every word follows it, some with a count of 0.
    """

    order: int
    contexts: Ints  # the number of each context, one order down
    firsts: Ints  # where in the block each context's n-grams begin
    counts: Ints  # c(h w)
    lower: Floats  # P(w | h'); uniform at order 1
    shorter_counts: Ints  # of every n-gram one order down

    @cached_property
    def _context_of(self) -> Ints:
        return np.repeat(np.arange(len(self.firsts)), np.diff(self.firsts, append=len(self.counts)))

    def total(self, per_ngram: Array) -> Floats:
        """The sum over w, for each context."""
        return np.bincount(self._context_of, per_ngram, len(self.firsts)).astype(float, copy=False)

    def spread(self, per_context: Array) -> Array:
        """A context's value at each of its n-grams."""
        return per_context.take(self._context_of)

    @cached_property
    def context_counts(self) -> Floats:
        """c(h). It exceeds the sum of c(h w) if a count file leaves some of those out."""
        counts: Floats = np.maximum(self.total(self.counts), self.shorter_counts[self.contexts])
        return counts

    @property
    def frequencies(self) -> Floats:
        """c(h w) / c(h)."""
        frequencies: Floats = self.counts / self.spread(self.context_counts)
        return frequencies


Apply = Callable[[Contexts], tuple[Floats, Floats]]  # gives probability(h w) and backoff(h)


class Rule(NamedTuple):
    counts: Ints  # the counts that this order is estimated from
    apply: Apply


class Estimate(NamedTuple):
    probabilities: list[Floats]  # for each order
    backoffs: list[Floats]  # for each order but the last
    unseen: Sequence[float]  # backoff(h) where nothing follows h, by its length; if empty, 1


def estimate(
    counts: Counts, rule_for: Callable[[int], Rule], unseen: Sequence[float] = ()
) -> Estimate:
    result = Estimate([_unigrams(counts, rule_for(1))], [], unseen)
    for order in range(2, counts.trie.order + 1):
        lower, weight = result.probabilities[-1], unseen[order - 2] if unseen else 1
        probabilities, backoffs = _longer(counts, order, rule_for(order), lower, weight)
        result.probabilities.append(probabilities)
        result.backoffs.append(backoffs)
    return result


def every_order(counts: Counts, apply: Apply, unseen: Sequence[float] = ()) -> Estimate:
    """`estimate` with one rule, on the plain counts."""
    return estimate(counts, lambda order: Rule(counts.counts[order - 1], apply), unseen)


def fallback_notes(orders: list[int], fallback: str) -> list[str]:
    """What to say if the discounts of some orders could not be estimated."""
    which = f"order{'s' * (len(orders) > 1)} {', '.join(map(str, orders))}"
    return [f"too little variety at {which}: using fallback {fallback}"] if orders else []


def _unigrams(counts: Counts, rule: Rule) -> Floats:
    words, only = counts.predicted, np.zeros(1, np.int64)
    uniform = np.full(len(words), 1 / len(words))
    probabilities = np.zeros(len(counts.trie.vocabulary), np.float32)
    probabilities[words] = rule.apply(Contexts(1, only, only, rule.counts[words], uniform, only))[0]
    return probabilities


def _longer(
    counts: Counts, order: int, rule: Rule, lower: Floats, unseen: float
) -> tuple[Floats, Floats]:
    keys, suffixes = counts.trie.keys[order - 1], counts.suffixes[order - 1]
    if counts.on_disk:
        lower = lower.copy()  # it is read at random

    def apply(span: tuple[int, int]) -> tuple[Ints, Floats, Floats]:
        ngrams, context_of = slice(*span), keys.contexts(*span)
        firsts = run_starts(context_of).nonzero()[0]
        contexts, below = context_of.take(firsts), lower.take(suffixes[ngrams])
        return contexts, *rule.apply(
            Contexts(order, contexts, firsts, rule.counts[ngrams], below, counts.counts[order - 2])
        )

    probabilities = Spool(np.float32, len(keys), counts.on_disk)
    backoffs = Spool(np.float32, len(lower), counts.on_disk)
    for contexts, probability, backoff in sweep(apply, keys.blocks(BATCH)):
        probabilities.append(probability)
        weights = np.full(contexts[-1] + 1 - backoffs.length, unseen, np.float32)
        weights[contexts - backoffs.length] = backoff
        backoffs.append(weights)
    backoffs.append(np.full(len(lower) - backoffs.length, unseen, np.float32))
    return probabilities.finish(), backoffs.finish()
