"""What the mixer and the inspector ask of the models. This is slow, so it runs in a thread."""

from __future__ import annotations

import math
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

import lm
from corpora.library.mix import Mix
from lm.base.errors import ForetypeError
from tui.workspace.engine import Engine

if TYPE_CHECKING:
    from lm.neural import Cache, Transformer

_SAMPLE = 50_000
_PREVIEWED = 5


def next_words(engine: Engine, mix: Mix, context: str) -> list[lm.Suggestion]:
    assistant = lm.Assistant(engine.mixture(mix), blocked=engine.profile.blocked())
    gap = " " if context[-1:].strip() else ""
    return assistant.suggest(context + gap, _PREVIEWED)


def perplexities(engine: Engine, names: list[str], document: str) -> dict[str, float]:
    """Each corpus's perplexity on the document, over one vocabulary so that they compare."""
    with suppress(ForetypeError):  # an empty page has none
        names = [name for name in names if engine.model(name).normalised]
        if names:
            mixture = engine.mixture(dict.fromkeys(names, 1.0))
            return dict(zip(names, mixture.member_perplexities(document[:_SAMPLE]), strict=True))
    return {}


def word_probability(transformer: Transformer, kind: str, before: str, word: str) -> float:
    """That of all its tokens. The space before a word is part of its first."""
    context = before.rstrip()
    tokens = transformer.encode(" " * (context != before) + word)
    cache = _cache(transformer, kind)
    [scores] = cache.scores(transformer.encode(context), [tokens[: cache.longest_branch]])
    return math.exp(scores.sum())


@lru_cache(maxsize=1)
def _cache(transformer: Transformer, kind: str) -> Cache:
    from lm.neural import opening

    return transformer.cache(opening(kind))
