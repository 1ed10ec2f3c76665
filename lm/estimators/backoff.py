"""The form that every estimator shares:

    P(w | h) = probability(h w)          if h w was seen
               backoff(h) * P(w | h')    if not, where h' is h less its first word

An estimator gives a rule for each order, which turns the counts that follow some contexts into
those two numbers. `estimate` applies the rules, from unigrams up, to a block of contexts at a time.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints, run_starts
from lm.counting import BATCH, Counts
from lm.vocabulary import START
from lm.workspace import Spool, sweep


@dataclass
class Block:
    """Some contexts h of one order, with every n-gram h w that follows them.

    At order 1 there is one, empty, context. Every word follows it, some with a count of 0.
    """

    order: int
    ngrams: slice  # their numbers
    contexts: Ints  # the number of each context, one order down
    firsts: Ints  # where in the block each context's n-grams begin
    counts: Ints  # c(h w)
    lower: Floats  # P(w | h'); uniform at order 1

    @cached_property
    def sizes(self) -> Ints:
        """How many n-grams follow each context."""
        return np.diff(self.firsts, append=len(self.counts))

    @cached_property
    def _context_of(self) -> Ints:
        return np.repeat(np.arange(len(self.firsts)), self.sizes)

    def total(self, per_ngram: Floats | Ints) -> Floats:
        """The sum over w, for each context."""
        return np.bincount(self._context_of, per_ngram, len(self.firsts)).astype(float, copy=False)

    def spread(self, per_context: Floats) -> Floats:
        """A context's value at each of its n-grams."""
        return per_context.take(self._context_of)


class Rule(NamedTuple):
    counts: Ints  # the counts that this order is estimated from
    apply: Callable[[Block], tuple[Floats, Floats]]  # gives probability(h w) and backoff(h)


class Estimate(NamedTuple):
    probabilities: list[Floats]  # for each order
    backoffs: list[Floats]  # for each order but the last; 1 where nothing follows


def estimate(counts: Counts, rule_for: Callable[[int], Rule]) -> Estimate:
    result = Estimate([_unigrams(counts, rule_for(1))], [])
    for order in range(2, counts.trie.order + 1):
        probabilities, backoffs = _longer(counts, order, rule_for(order), result.probabilities[-1])
        result.probabilities.append(probabilities)
        result.backoffs.append(backoffs)
    return result


def _unigrams(counts: Counts, rule: Rule) -> Floats:
    """<s> is never predicted, so it takes no part."""
    size, only = len(counts.trie.vocabulary), np.zeros(1, np.int64)
    uniform = np.full(size - 1, 1 / (size - 1))
    block = Block(1, slice(0, size), only, only, np.delete(rule.counts, START), uniform)
    return np.insert(rule.apply(block)[0], START, 0).astype(np.float32)


def _longer(counts: Counts, order: int, rule: Rule, lower: Floats) -> tuple[Floats, Floats]:
    keys, suffixes = counts.trie.keys[order - 1], counts.suffixes[order - 1]
    if counts.on_disk:
        lower = lower.copy()  # it is read at random

    def apply(span: tuple[int, int]) -> tuple[Ints, Floats, Floats]:
        ngrams, context_of = slice(*span), keys.contexts(*span)
        firsts = run_starts(context_of).nonzero()[0]
        contexts, below = context_of.take(firsts), lower.take(suffixes[ngrams])
        return contexts, *rule.apply(
            Block(order, ngrams, contexts, firsts, rule.counts[ngrams], below)
        )

    probabilities = Spool(np.float32, len(keys), counts.on_disk)
    backoffs = Spool(np.float32, len(lower), counts.on_disk)
    for contexts, probability, backoff in sweep(apply, keys.blocks(BATCH)):
        probabilities.append(probability)
        weights = np.ones(contexts[-1] + 1 - backoffs.length, np.float32)
        weights[contexts - backoffs.length] = backoff
        backoffs.append(weights)
    backoffs.append(np.ones(len(lower) - backoffs.length, np.float32))
    return probabilities.finish(), backoffs.finish()
