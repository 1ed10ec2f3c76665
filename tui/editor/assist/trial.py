"""Trying a mix on the open document before it is chosen. This is slow, so it runs in a thread."""

from contextlib import suppress

import lm
from corpora.library.mix import Mix
from lm.base.errors import ForetypeError
from tui.workspace.engine import Engine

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
