"""Which of several corpora a text is most like: its author, its topic or its language.

Perplexity favours whichever corpus has more text, because that one has seen more of everything.
So this is naive Bayes over the n-grams of every order, with each class judged as if it had only as
much text as the smallest: by the mean, over every way of thinning it out, of log(count + 1/2).
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints, parts_of
from lm.base.errors import ForetypeError
from lm.models.language_model import LanguageModel
from lm.models.model import Model
from lm.text.stream import Text
from lm.text.vocabulary import END, START

PRIOR = 0.5  # Jeffreys': what is added to each count
_NOMINAL_SIZE = 1_000_000  # tokens that a model without counts is taken to stand for
_STEP = 0.25
_GRID = np.exp(np.arange(-40, 5, _STEP))


class Verdict(NamedTuple):
    name: str
    probability: float  # naive Bayes overstates it
    behind: float  # how far it trails the best class, in bits for each token


def classify(text: Text, classes: Mapping[str, LanguageModel]) -> list[Verdict]:
    """Every class, best first. If one keeps no counts, all are judged by their unigrams alone."""
    models = list(classes.values())
    if len(models) < 2:
        raise ForetypeError("classifying needs at least two classes")
    if len({model.tokenize for model in models}) > 1:
        ways = ", ".join(f"{name}: {model.tokenize}" for name, model in classes.items())
        raise ForetypeError(f"the classes must be tokenised alike ({ways})")
    text = text if isinstance(text, str) else list(text)
    encoded = [model.encode(text) for model in models]
    if not len(encoded[0]):
        raise ForetypeError("the text has no words to classify")
    counted = [model for model in models if isinstance(model, Model) and model.has_counts]
    if len(counted) == len(models):
        order = min(model.order for model in models)
        sizes = [float(model.counts[0][:].sum()) for model in counted]
        scores = [
            _by_counts(model, ids, order, min(sizes) / size) / order
            for model, ids, size in zip(counted, encoded, sizes, strict=True)
        ]
    else:
        scores = [_by_unigrams(model, ids) for model, ids in zip(models, encoded, strict=True)]
    behind = max(scores) - np.array(scores)
    shares = np.exp(-behind) / np.exp(-behind).sum()
    bits = behind / np.log(2) / np.count_nonzero(encoded[0] != START)
    verdicts = map(Verdict, classes, shares.tolist(), bits.tolist())
    return sorted(verdicts, key=lambda verdict: verdict.behind)


def _by_counts(model: Model, ids: Ints, order: int, kept: float) -> float:
    score = 0.0
    for part in parts_of(len(ids)):
        words = ids[part].astype(np.int64)
        seen = model.tables.trie.counts_along(words, model.counts[:order])
        seen[:, words < END] = 0  # <s> is not evidence, and nor is how often <unk> was trained
        counts, times = np.unique(seen, return_counts=True)
        score += float(times @ _mean_log(counts, kept))
    return score


def _mean_log(counts: Floats, kept: float) -> Floats:
    """The mean of log(K + PRIOR), where K is what remains of a count if each sighting is kept with
    the chance `kept`.

    log x is the integral of (exp(-t) - exp(-x t)) / t, and the mean of exp(-K t) is a simple power.
    """
    thinned = np.exp(counts[:, np.newaxis] * np.log1p(kept * np.expm1(-_GRID).clip(1e-15 - 1)))
    means: Floats = _STEP * (np.exp(-_GRID) - np.exp(-PRIOR * _GRID) * thinned).sum(axis=1)
    return means


def _by_unigrams(model: LanguageModel, ids: Ints) -> float:
    expected = _NOMINAL_SIZE * model.distribution(()).astype(float)
    expected[:END] = 0
    return float(np.log(expected[ids] + PRIOR).sum())
