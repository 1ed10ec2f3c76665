"""A transformer's probabilities for whole texts, to set beside those of n-grams."""

from collections.abc import Callable, Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from lm.models.language_model import LanguageModel
from lm.models.mixture import Mixture
from lm.neural.transformer import Transformer

_SHARE = 0.7  # of a blended score
_SHORTLIST = 50


def generality(model: LanguageModel) -> float:
    """The share that is general English: the bundled corpora that have the language's own words."""
    if isinstance(model, Mixture):
        return float(np.dot(model.weights, [*map(generality, model.models)]))
    return float(model.language is not None and model.vocabulary is model.language.vocabulary)


def is_general(model: LanguageModel) -> bool:
    """If not, the corpora were chosen for their voice, and the transformer keeps quiet."""
    return generality(model) > 0.5


def text_log10(
    transformer: Transformer, text: str, progress: Callable[[float], None] | None = None
) -> float:
    """log10 P(text), in which every character counts. Each token sees half a window or more."""
    ids, cache = transformer.encode(text), transformer.cache()
    total = 0.0
    for start in range(0, len(ids), cache.longest_branch):
        if progress:
            progress(start / len(ids))
        total += cache.scores(ids[:start], [ids[start : start + cache.longest_branch]])[0].sum()
    return float(total / log(10))


def blended_log10s(
    transformer: Transformer, sentences: Sequence[str], log10s: NDArray[np.floating]
) -> NDArray[np.float64]:
    """The n-grams' scores of rival sentences, weighed with the transformer's.

    It reads only the best few. The rest stay below those, in the n-grams' order.
    """
    best = np.argsort(-log10s, kind="stable")[:_SHORTLIST]
    best = best[np.isfinite(log10s[best])]
    blended = np.array(log10s, np.float64)
    if len(best):
        own = _line_log10s(transformer, [sentences[at] for at in best])
        weighed = _SHARE * own + (1 - _SHARE) * log10s[best]
        blended += weighed.min() - log10s[best].min()
        blended[best] = weighed
    return blended


def _line_log10s(transformer: Transformer, lines: list[str]) -> NDArray[np.float64]:
    cache = transformer.cache()
    branches = [transformer.encode(f"{line.strip()}\n") for line in lines]
    if max(map(len, branches)) > cache.longest_branch:
        return np.array([text_log10(transformer, f"{line.strip()}\n") for line in lines])
    return np.array([scores.sum() / log(10) for scores in cache.scores([], branches)])
