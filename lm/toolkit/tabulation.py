"""A model's counts, as the textbook's tables show them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lm.base.errors import ForetypeError
from lm.models.language_model import LanguageModel
from lm.models.model import Model
from lm.ngrams.counting import Counts
from lm.ngrams.estimators.katz import choose_ratios
from lm.ngrams.estimators.kneser_ney import adjusted_counts, choose_discounts
from lm.ngrams.training import counts_of

MOST_WORDS = 100
_COUNTS_SHOWN = 6


class Tabulated(NamedTuple):
    """What follows one context h. Each list has an entry for each of the words w."""

    context: list[str]
    probabilities: list[float]  # P(w | h)
    # These are None if the model keeps no counts.
    total: int | None  # c(h)
    counts: list[int] | None  # c(h w)
    adjusted: list[float] | None  # P(w | h) c(h): the count that would give P with no smoothing


class Census(NamedTuple):
    """The n-grams of one order."""

    order: int
    distinct: int
    total: int
    commonest: list[tuple[str, int]]
    counts_of_counts: list[int]  # N(c): how many were seen once, twice, and so on
    good_turing: list[float | None]  # c* = (c + 1) N(c + 1) / N(c), for the same c
    discounts: list[
        float
    ]  # what Kneser-Ney or Katz takes from each such c; the last serves the rest


def tabulate(
    model: LanguageModel, words: Sequence[str], after: Sequence[str] = ()
) -> list[Tabulated]:
    """Each of `words` after each of them, and after `after` before that."""
    words, after = (each.split() if isinstance(each, str) else [*each] for each in (words, after))
    if len(words) > MOST_WORDS:
        raise ForetypeError(f"a table has room for {MOST_WORDS} words, not {len(words):,}")
    if after and len(after) + 2 > model.order:
        raise ForetypeError(
            f"that table needs a model of order {len(after) + 2}, not {model.order}"
        )
    contexts = [[*after, word] for word in words] if model.order > 1 else [[]]
    if not isinstance(model, Model) or not model.has_counts:
        return [Tabulated(h, [model.prob(w, h) for w in words], None, None, None) for h in contexts]
    if model.smoothing in ("add-one", "add-k") and model.order > len(after) + 2:
        # Add-k is uniform after a context that is shorter than its order calls for.
        model = model.reestimated(model.smoothing, order=len(after) + 2)
    rows = []
    for context in contexts:
        probabilities, total = [model.prob(w, context) for w in words], model.count(context)
        counts = [model.count([*context, word]) for word in words]
        rows.append(
            Tabulated(context, probabilities, total, counts, [p * total for p in probabilities])
        )
    return rows


def census(model: Model, k: int = 10) -> list[Census]:
    """For each order: its `k` commonest n-grams, its counts of counts and its discounts."""
    counts, found = counts_of(model), []
    for order, every in enumerate(counts.counts, 1):
        numbers = counts.predicted if order == 1 else np.arange(len(every))
        each = every[numbers]
        floor = np.partition(each, -k)[-k] if len(each) > k else 0
        contenders = numbers[each >= max(floor, 1)]
        top = contenders[np.argsort(-every[contenders], kind="stable")[:k]]
        rows = counts.trie.ngrams_at(order, top).tolist()
        ngrams = [" ".join(model.vocabulary[word] for word in row) for row in rows]
        n = np.bincount(each.clip(max=_COUNTS_SHOWN + 2), minlength=_COUNTS_SHOWN + 2).tolist()
        shown = range(1, _COUNTS_SHOWN + 1)
        found.append(
            Census(
                order,
                int(np.count_nonzero(each)),
                int(each.sum()),
                [*zip(ngrams, every[top].tolist(), strict=True)],
                [n[c] for c in shown],
                [(c + 1) * n[c + 1] / n[c] if n[c] else None for c in shown],
                _discounts(model, counts, order),
            )
        )
    return found


def _discounts(model: Model, counts: Counts, order: int) -> list[float]:
    which = counts.predicted if order == 1 else slice(None)
    if model.smoothing == "kneser-ney":
        adjusted = adjusted_counts(counts, order)[which]
        return [*choose_discounts(adjusted, model.settings.get("discount"))]
    if model.smoothing == "katz":
        ratios = choose_ratios(counts.counts[order - 1][which]).tolist()
        return [*(c * (1 - ratio) for c, ratio in enumerate(ratios, 1)), 0.0]
    return []
