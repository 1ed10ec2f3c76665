"""Text in, model out: tokenise, count, estimate."""

from collections.abc import Callable, Iterable
from itertools import count as numbers
from typing import Any, NamedTuple

import numpy as np

from lm.arrays import Ints
from lm.counting import Counts, count, merge
from lm.errors import ForetypeError
from lm.estimators import ESTIMATORS
from lm.model import Facts, Model, Tables
from lm.text.casing import Casing
from lm.text.stream import Encoder, Text
from lm.trie import MAX_ORDER
from lm.vocabulary import END, START, Vocabulary

DEFAULT_MEMORY = 3 << 30
MOST_TOKENS = 2**31 - 1
_BYTES_IN_MEMORY = 30  # for each token and order, when nothing is spilled


class Corpus(NamedTuple):
    ids: Ints  # <s> ... </s> sentences
    vocabulary: Vocabulary
    casing: Casing | None


def train(
    text: Text,
    order: int = 3,
    smoothing: str = "kneser-ney",
    tokenize: str = "prose",
    *,
    words: Iterable[str] | None = None,
    memory: int = DEFAULT_MEMORY,
    progress: Callable[[float], None] = lambda fraction: None,
    **settings: Any,
) -> Model:
    """Estimate an n-gram model of `text`.

    `words` fixes the vocabulary, and other words count as <unk>. `settings` go to the estimator.
    """
    if not 1 <= order <= MAX_ORDER:
        raise ForetypeError(f"the order must be from 1 to {MAX_ORDER}, not {order}")
    _estimator(smoothing)
    corpus = read(text, tokenize, words)
    steps = numbers(1)
    on_disk = len(corpus.ids) * order * _BYTES_IN_MEMORY > memory
    counts = count(
        corpus.ids, corpus.vocabulary, order, on_disk, lambda: progress(next(steps) / (order + 2))
    )
    casing = corpus.casing
    del corpus
    model = from_counts(counts, smoothing, tokenize, casing, **settings)
    progress(1.0)
    return model


def read(text: Text, tokenize: str, words: Iterable[str] | None = None) -> Corpus:
    encoder = Encoder(tokenize)
    pages = list(encoder.pages(text))
    total = sum(map(len, pages))
    if total > MOST_TOKENS:
        raise ForetypeError(f"the text has more than the limit of {MOST_TOKENS:,} tokens")
    if not total:
        raise ForetypeError("the text has no words to train on")
    vocabulary = Vocabulary.of(encoder.forms if words is None else words)
    word_of = vocabulary.ids(encoder.forms).astype(np.int32)
    casing = _casing(pages, encoder, vocabulary, word_of) if tokenize == "prose" else None
    ids = np.empty(total, np.int32)
    while pages:  # from the end, freeing each page as it is copied
        page = pages.pop()
        word_of.take(page, out=ids[total - len(page) : total], mode="clip")
        total -= len(page)
    return Corpus(ids, vocabulary, casing)


def _casing(pages: list[Ints], encoder: Encoder, vocabulary: Vocabulary, word_of: Ints) -> Casing:
    opens = np.array([form in ("<s>", '"', ":") for form in encoder.forms])
    uses = np.zeros(len(opens), np.int64)
    for page in pages:
        np.add.at(uses, page[1:][~opens.take(page[:-1])], 1)
    return Casing.observed(vocabulary, encoder.spellings, word_of, uses)


def from_counts(
    counts: Counts, smoothing: str, tokenize: str, casing: Casing | None = None, **settings: Any
) -> Model:
    notes: list[str] = []
    probabilities, backoffs = _estimator(smoothing)(counts, notes, **settings)
    frequency = counts.counts[0]
    word_count = int(frequency.sum()) - int(frequency[START]) - int(frequency[END])
    tables = Tables(counts.trie, probabilities, backoffs, casing)
    return Model(Facts(tokenize, smoothing, word_count, notes), tables, counts.counts)


def counts_of(model: Model) -> Counts:
    return Counts(model.tables.trie, [column[:].astype(np.int64) for column in model.counts])


def reestimate(model: Model, smoothing: str, **settings: Any) -> Model:
    return from_counts(counts_of(model), smoothing, model.tokenize, model.casing, **settings)


def extend(model: Model, text: Text) -> Model:
    old, corpus = counts_of(model), read(text, model.tokenize)
    new = count(corpus.ids, corpus.vocabulary, model.order)
    both = merge(old, new)
    casing = None
    if model.casing and corpus.casing:
        parts = [
            (casing, both.trie.vocabulary.ids(part.trie.vocabulary.words), part.counts[0])
            for casing, part in ((corpus.casing, new), (model.casing, old))
        ]
        casing = Casing.blended(len(both.trie.vocabulary), parts)
    return from_counts(both, model.smoothing, model.tokenize, casing)


def _estimator(smoothing: str) -> Callable[..., Any]:
    if smoothing not in ESTIMATORS:
        raise ForetypeError(f"no smoothing is called {smoothing!r}; use {', '.join(ESTIMATORS)}")
    return ESTIMATORS[smoothing]
