"""Perplexity by order and smoothing, on one split of one corpus and with one vocabulary."""

from collections.abc import Callable, Sequence
from itertools import product
from random import Random
from typing import Any, NamedTuple

import numpy as np

from lm.base.arrays import Ints
from lm.base.errors import ForetypeError
from lm.models.language_model import perplexity_of
from lm.models.model import Model
from lm.ngrams.corpus import WordChoice, read
from lm.ngrams.counting import count
from lm.ngrams.estimators import SMOOTHINGS, TUNERS
from lm.ngrams.tables import Facts
from lm.ngrams.training import check_order, check_smoothing, from_counts, tuned
from lm.text.stream import Text
from lm.text.vocabulary import START, UNKNOWN

_TENTHS = 10  # one of the sentences for tuning, one for testing, and the rest for training


class Result(NamedTuple):
    smoothing: str
    order: int
    perplexity: float | None  # None if it gives mere scores
    settings: dict[str, Any]  # as tuned on the held-out part


class Comparison(NamedTuple):
    training_tokens: int
    held_out_tokens: int
    test_tokens: int
    vocabulary: int
    unknown_rate: float  # in the test part
    results: list[Result]


def compare(
    text: Text,
    orders: Sequence[int] = (1, 2, 3, 4),
    smoothings: Sequence[str] = SMOOTHINGS,
    tokenize: str = "prose",
    *,
    seed: int = 0,
    min_count: int = 2,
    progress: Callable[[float], None] = lambda fraction: None,
) -> Comparison:
    """Deal the sentences at random into training, held-out and test parts: 80%, 10% and 10%.

    Words seen less than `min_count` times in the training part are <unk> in all three.
    """
    for order, smoothing in product(orders or [0], smoothings):
        check_order(order)
        check_smoothing(smoothing)
    ids, seen, _ = read(text, tokenize)
    parts = _split(ids, seed)
    frequency = np.bincount(parts[0], minlength=len(seen))
    trained = [seen[word] for word in frequency.nonzero()[0].tolist()]
    vocabulary = WordChoice(trained, min_count).among(seen, frequency, "whitespace")
    word_of = vocabulary.ids(seen.words).astype(np.int32)
    training, held_out, test = (word_of.take(part) for part in parts)
    every_order = count(training, vocabulary, max(orders))
    results = []
    for smoothing, order in product(smoothings, orders):
        counts, facts = every_order.up_to(order), Facts(tokenize, smoothing)
        facts = tuned(counts, facts, held_out) if smoothing in TUNERS else facts
        model = Model.of(from_counts(counts, facts))
        perplexity = perplexity_of(model.log_probabilities(test)) if model.normalised else None
        results.append(Result(smoothing, order, perplexity, model.settings))
        progress(len(results) / len(smoothings) / len(orders))
    a, b, tested = (int((part != START).sum()) for part in parts)
    return Comparison(a, b, tested, len(vocabulary), int((test == UNKNOWN).sum()) / tested, results)


def _split(ids: Ints, seed: int) -> tuple[Ints, Ints, Ints]:
    starts = (ids == START).nonzero()[0]
    if len(starts) < _TENTHS:
        raise ForetypeError(f"comparing needs {_TENTHS} sentences or more, not {len(starts)}")
    tenths = [at % _TENTHS for at in range(len(starts))]
    Random(seed).shuffle(tenths)
    tenth = np.repeat(np.array(tenths, np.int8), np.diff(starts, append=len(ids)))
    return ids[tenth > 1], ids[tenth == 1], ids[tenth == 0]
