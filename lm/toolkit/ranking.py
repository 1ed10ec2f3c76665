"""Putting whole sentences in order of probability."""

import re
from collections.abc import Iterable
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from lm.base.errors import ForetypeError
from lm.models.language_model import LanguageModel
from lm.text.vocabulary import END, START

MOST_EXPANSIONS = 10_000
_CHOICE = re.compile(r"\{([^{}|]*+\|[^{}]*+)\}")


class Ranked(NamedTuple):
    text: str
    log10: float
    probability: float  # its share among the sentences ranked


def expand(template: str) -> list[str]:
    """
    >>> expand("{two|too} {owls|}")
    ['two owls', 'two ', 'too owls', 'too ']
    """
    parts = [
        part.split("|") if at % 2 else [part] for at, part in enumerate(_CHOICE.split(template))
    ]
    if prod(map(len, parts)) > MOST_EXPANSIONS:
        raise ForetypeError(
            f"the choices make more than the limit of {MOST_EXPANSIONS:,} sentences"
        )
    return ["".join(choice) for choice in product(*parts)]


def rank(model: LanguageModel, sentences: Iterable[str]) -> list[Ranked]:
    """Most probable first; ties keep their order."""
    texts = list(sentences)
    if not texts:
        return []
    encoded = [ids if len(ids) else np.array([START, END]) for ids in map(model.encode, texts)]
    lengths = [np.count_nonzero(ids != START) for ids in encoded]
    logs = np.add.reduceat(
        model.log_probabilities(np.concatenate(encoded)), np.cumsum(lengths) - lengths
    )
    odds = 10 ** (logs - logs.max()) if np.isfinite(logs.max()) else np.ones(len(logs))
    ranked = map(Ranked, texts, logs.tolist(), (odds / odds.sum()).tolist())
    return sorted(ranked, key=lambda each: -each.log10)
