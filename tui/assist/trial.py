"""Trying a mix on the open document before it is chosen. This is slow, so it runs in a thread."""

from contextlib import suppress
from typing import NamedTuple

import lm
from corpora.mix import Mix
from lm.errors import ForetypeError
from tui.assist.engine import Engine

_SAMPLE = 50_000
_PREVIEWED = 5


class Trial(NamedTuple):
    next_words: list[lm.Suggestion]
    perplexity: float | None


def try_mix(engine: Engine, mix: Mix, context: str, document: str) -> Trial:
    mixture = engine.mixture(mix)
    assistant = lm.Assistant(mixture, blocked=engine.profile.blocked())
    perplexity = None
    with suppress(ForetypeError):  # an empty page has none, nor has stupid back-off
        perplexity = mixture.perplexity(document[:_SAMPLE])
    gap = " " if context[-1:].strip() else ""
    return Trial(assistant.suggest(context + gap, _PREVIEWED), perplexity)


def perplexities(engine: Engine, names: list[str], document: str) -> dict[str, float]:
    """Each corpus's perplexity on the document, over one vocabulary so that they compare."""
    with suppress(ForetypeError):
        mixture = engine.mixture(dict.fromkeys(names, 1.0))
        return dict(zip(names, mixture.member_perplexities(document[:_SAMPLE]), strict=True))
    return {}
