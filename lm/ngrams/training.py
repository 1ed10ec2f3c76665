"""From counts to tables, by the estimator that the facts name."""

from collections.abc import Iterable
from dataclasses import replace
from inspect import signature
from typing import Any

import numpy as np

from lm.base.arrays import Ints
from lm.base.errors import ForetypeError
from lm.ngrams.corpus import WordChoice, read
from lm.ngrams.counting import Counts, count, merge
from lm.ngrams.estimators import ESTIMATORS, TUNERS
from lm.ngrams.estimators.tuning import sightings
from lm.ngrams.tables import Facts, Ngrams, Tables
from lm.ngrams.trie import MAX_ORDER, Trie
from lm.text.casing import Casing
from lm.text.chunks import MARKS
from lm.text.stream import Text, encode_pages
from lm.text.vocabulary import END, START

_TUNED = ("k", "lambdas")


def from_counts(
    counts: Counts, facts: Facts, casing: Casing | None = None, held_out: Text | None = None
) -> Ngrams:
    """Estimate as `facts` says: by its smoothing and settings, with its kind of vocabulary."""
    check_smoothing(facts.smoothing, facts.settings, held_out is not None)
    counts = replace(counts, closed=facts.vocabulary == "closed")
    if held_out is not None:
        pages = encode_pages(held_out, facts.tokenize, counts.trie.vocabulary)
        facts = tuned(counts, facts, np.concatenate([*pages]))
    notes: list[str] = []
    probabilities, backoffs, unseen = ESTIMATORS[facts.smoothing](counts, notes, **facts.settings)
    settings = {name: _plain(each) for name, each in facts.settings.items() if each is not None}
    facts = replace(
        facts,
        word_count=_word_count(counts, facts.tokenize),
        notes=notes,
        settings=settings,
        unseen=[*map(float, unseen)],
    )
    return Ngrams(facts, Tables(counts.trie, probabilities, backoffs, casing), counts.counts)


def _word_count(counts: Counts, tokenize: str) -> int:
    """The tokens but for the ends of sentences and, in prose, punctuation."""
    vocabulary, frequency = counts.trie.vocabulary, counts.counts[0]
    marks = [vocabulary.id(mark) for mark in MARKS if tokenize == "prose" and mark in vocabulary]
    return int(frequency.sum()) - int(frequency[[START, END, *marks]].sum())


def _plain(value: Any) -> Any:
    """As Python's own numbers and lists, which the model file can hold."""
    return np.asarray(value).item() if not np.iterable(value) else [*map(_plain, value)]


def tuned(counts: Counts, facts: Facts, held_out: Ints) -> Facts:
    if not len(held_out):
        raise ForetypeError("the held-out text has no words")
    found = TUNERS[facts.smoothing](sightings(counts, held_out), facts.settings)
    return replace(facts, settings=facts.settings | found)


def counts_of(model: Ngrams, order: int | None = None) -> Counts:
    trie = Trie(model.vocabulary, model.tables.trie.keys[:order])
    columns = [column[:].astype(np.int64) for column in model.counts[:order]]
    return Counts(trie, columns, closed=model.facts.vocabulary == "closed")


def reestimate(
    model: Ngrams,
    smoothing: str,
    order: int | None = None,
    held_out: Text | None = None,
    **settings: Any,
) -> Ngrams:
    if order is not None and not 1 <= order <= model.order:
        raise ForetypeError(f"the counts go from order 1 to {model.order}, not to {order}")
    if smoothing == model.smoothing:
        stale = {*_TUNED} if held_out is not None else set()
        stale |= {"lambdas"} if order not in (None, model.order) else set()
        settings = {
            name: each for name, each in model.settings.items() if name not in stale
        } | settings
    facts = replace(model.facts, smoothing=smoothing, settings=settings)
    return from_counts(counts_of(model, order), facts, model.casing, held_out)


def extend(model: Ngrams, text: Text) -> Ngrams:
    """A limited vocabulary stays as it is, since what the other words were is no longer known."""
    listed = model.vocabulary.words if model.facts.vocabulary == "limited" else None
    old, corpus = counts_of(model), read(text, model.tokenize, WordChoice(listed))
    new = count(corpus.ids, corpus.vocabulary, model.order)
    both = merge(old, new)
    casing = None
    if model.casing and corpus.casing:
        parts = [
            (casing, both.trie.vocabulary.ids(part.trie.vocabulary.words), part.counts[0])
            for casing, part in ((corpus.casing, new), (model.casing, old))
        ]
        casing = Casing.blended(len(both.trie.vocabulary), parts)
    return from_counts(both, model.facts, casing)


def check_order(order: int) -> None:
    if not 1 <= order <= MAX_ORDER:
        raise ForetypeError(f"the order must be from 1 to {MAX_ORDER}, not {order}")


def check_smoothing(smoothing: str, settings: Iterable[str] = (), tuning: bool = False) -> None:
    if smoothing not in ESTIMATORS:
        raise ForetypeError(f"no smoothing is called {smoothing!r}; use {', '.join(ESTIMATORS)}")
    for name in settings:
        if name not in list(signature(ESTIMATORS[smoothing]).parameters)[2:]:
            raise ForetypeError(f"{smoothing} has no setting called {name}")
        if tuning and name in _TUNED:
            raise ForetypeError(f"give either {name} or held-out text to tune on, not both")
    if tuning and smoothing not in TUNERS:
        raise ForetypeError(f"held-out text tunes {', '.join(TUNERS)}, but not {smoothing}")
