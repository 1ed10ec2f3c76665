"""Fit to my text: the weights under which a mixture finds a text most probable."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import lm
from lm.base.errors import ForetypeError

MAX_CHARACTERS = 2_000_000  # more text would not move the weights
_HELD_OUT = 4  # one piece in this many is kept for the test
_SENTENCE_END = r"(?<=[a-z]{2}[.!?])\s+(?![a-z])|\n[ \t\r]*\n"


class Fit(NamedTuple):
    weights: dict[str, float]  # by the members' names, in their order
    before: float
    after: float


def fit(mixture: lm.Mixture, text: str) -> Fit:
    """Find weights by EM on three quarters of `text`, and perplexities on the other quarter."""
    pieces = re.split(_SENTENCE_END if mixture.tokenize == "prose" else "\n", text[:MAX_CHARACTERS])
    pieces = [piece for piece in pieces if any(map(str.isalpha, piece))]
    if len(pieces) < _HELD_OUT:
        raise ForetypeError(f"too little text to fit to: it takes at least {_HELD_OUT} sentences")
    held_out = pieces[_HELD_OUT - 1 :: _HELD_OUT]
    del pieces[_HELD_OUT - 1 :: _HELD_OUT]
    tuned = mixture.tuned(pieces)
    weights = {m.name: float(w) for m, w in zip(tuned.models, tuned.weights, strict=True)}
    return Fit(weights, mixture.perplexity(held_out), tuned.perplexity(held_out))


def read_sample(
    sources: Iterable[str], tokenize: str, skipped: list[str], encoding: str | None = None
) -> str:
    """As much of the sources' text as `fit` uses."""
    from corpora.readers import reader_for

    pieces, size = [], 0
    for piece in reader_for(tokenize)(sources, skipped, encoding=encoding):
        pieces.append(piece)
        if (size := size + len(piece)) > MAX_CHARACTERS:
            break
    return "".join(pieces)
