"""Making a model smaller by leaving out the n-grams that it can best do without."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lm.base.arrays import Bools, Floats, Ints
from lm.base.errors import ForetypeError
from lm.ngrams.tables import Ngrams, Tables, of_last_words
from lm.ngrams.trie import MISSING, Trie
from lm.text.vocabulary import END, START

_NEGLIGIBLE = 1e-6  # about what rounding leaves of 1 less a sum of 32-bit probabilities


def prune(
    model: Ngrams, min_counts: int | Sequence[int] = (), entropy: float = 0, counts: bool = False
) -> Ngrams:
    """Drop the n-grams of orders 2 and up that are rare, or that matter little.

    `min_counts` begins at order 2, and its last value serves the higher orders. An n-gram also goes
    if that alone raises perplexity by less than the fraction `entropy` (try 1e-8). One that is the
    start or the end of a longer one that stays, stays. `counts` keeps the counts of those that do.
    """
    floors = [min_counts] if isinstance(min_counts, int) else list(min_counts)
    if not 0 <= entropy < 1:
        raise ForetypeError(f"the entropy threshold must be from 0 to below 1, not {entropy}")
    if entropy and not model.normalised:
        raise ForetypeError("stupid back-off gives no probabilities to prune by entropy")
    trie, suffixes = model.tables.trie, model.tables.trie.suffixes()
    kept = [np.ones(len(keys), bool) for keys in trie.keys]
    for n in range(2, model.order + 1):
        if floors:
            kept[n - 1] &= model.counts[n - 1][:] >= floors[min(n - 2, len(floors) - 1)]
        if entropy:
            kept[n - 1] &= _relative_entropy(model, n, suffixes[n - 1]) >= np.log1p(entropy)
    for n in range(model.order, 2, -1):
        needed = suffixes[n - 1][kept[n - 1]]
        kept[n - 2][needed[needed != MISSING]] = True
        kept[n - 2][trie.keys[n - 1].contexts()[kept[n - 1]]] = True
    smaller = _only(model, kept, counts and model.has_counts)
    return renormalised(smaller) if model.normalised else smaller


def _only(model: Ngrams, kept: list[Bools], counts: bool) -> Ngrams:
    tables, vocabulary = model.tables, model.vocabulary
    longer = [
        (np.cumsum(below) - 1)[keys.contexts()[stays]] << vocabulary.bits | keys.words()[stays]
        for keys, below, stays in zip(tables.trie.keys[1:], kept, kept[1:], strict=False)
    ]
    probabilities, backoffs, frequencies = (
        [column[stays] for column, stays in zip(columns, kept, strict=False)]
        for columns in (tables.probabilities, tables.backoffs, model.counts if counts else ())
    )
    smaller = Tables(Trie.of(vocabulary, longer), probabilities, backoffs, tables.casing)
    return Ngrams(model.facts, smaller, frequencies or None)


def _relative_entropy(model: Ngrams, n: int, suffixes: Ints) -> Floats:
    """What dropping each n-gram h w alone would cost (Stolcke 1998), in nats:

    P(h) * (P(w | h) log(P(w | h) / (new(h) P(w | h'))) + left(h) log(backoff(h) / new(h)))

    left(h) is what h leaves to unseen words, and new(h) is its back-off weight without h w.
    """
    contexts = model.tables.trie.keys[n - 1].contexts()
    own, lower = model.tables.probabilities[n - 1][:].astype(float), _lower(model, n, suffixes)
    left, room = ((1 - np.bincount(contexts, p))[contexts].clip(1e-12) for p in (own, lower))
    new = (left + own) / (room + lower)
    ratio = own.clip(1e-30) / (new * lower).clip(1e-30)
    cost: Floats = own * np.log(ratio) + left * np.log(left / room / new)
    return _joint(model, n - 1)[contexts] * cost


def _joint(model: Ngrams, n: int) -> Floats:
    """P(h) for each n-gram h. Counts say it best: Kneser-Ney's lower orders are no frequencies."""
    if model.has_counts:
        return model.counts[n - 1][:] / float(model.counts[0][:].sum())
    tables = model.tables
    joint: Floats = tables.probabilities[0][:].astype(float)
    joint[START] = joint[END]
    for keys, probabilities in zip(tables.trie.keys[1:n], tables.probabilities[1:], strict=False):
        joint = joint[keys.contexts()] * probabilities[:]
    return joint


def _lower(model: Ngrams, n: int, suffixes: Ints) -> Floats:
    """P(w | h') for each n-gram h w."""
    lower = np.zeros(len(suffixes))
    listed = suffixes != MISSING
    lower[listed] = model.tables.probabilities[n - 2][suffixes[listed]]
    rows = model.tables.trie.ngrams_at(n, (~listed).nonzero()[0])
    lower[~listed] = of_last_words(model.probabilities, rows[:, 1:])
    return lower


def renormalised(model: Ngrams) -> Ngrams:
    """The model with the back-off weights that make each context's distribution sum to 1:

    backoff(h) = (1 - sum of P(w | h)) / (1 - sum of P(w | h')), over the w listed after h

    Where the listed words leave nothing over, the whole distribution is scaled instead.
    """
    trie = model.tables.trie
    columns = [np.array(column[:], np.float32) for column in model.tables.probabilities]
    weights = [np.array(column[:], np.float32) for column in model.tables.backoffs]
    columns[0][START] = 0
    columns[0] /= columns[0].sum(dtype=float)
    tables = replace(model.tables, probabilities=columns, backoffs=weights)
    result = Ngrams(
        replace(model.facts, unseen=[]), tables, model.counts if model.has_counts else None
    )
    for n, suffixes in enumerate(trie.suffixes()[1:], 2):
        contexts, own, backoff = trie.keys[n - 1].contexts(), columns[n - 1], weights[n - 2]
        listed = np.bincount(contexts, own, len(backoff))
        room = (1 - np.bincount(contexts, _lower(result, n, suffixes), len(backoff))).clip(0)
        spare = ((1 - listed > _NEGLIGIBLE) & (room > _NEGLIGIBLE)) | (listed == 0)
        backoff[spare] = (1 - listed[spare]) / room[spare].clip(_NEGLIGIBLE)
        total = np.where(spare, 1, listed + backoff * room)
        own /= total[contexts]
        backoff /= total
    return result
