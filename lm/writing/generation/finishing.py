"""The ending that a writer is offered: who writes it, and which of several is taken."""

from collections.abc import Callable, Collection
from random import Random
from typing import Any

from lm.base.arrays import Ints
from lm.models.mixture import Mixture
from lm.neural.scoring import is_general
from lm.writing.generation.drawing import Drawing
from lm.writing.generation.fluent import Fluency, Footing
from lm.writing.generation.search import Writer, generate

_DRAWS = 10
_PER_WORD = 0.6  # in log10. A word costs the n-grams more than this, so the shorter ending wins
_ROUNDS = 3  # of draws, in search of an ending that has not been shown


def finish(
    model: Mixture,
    prompt: str,
    seed: int | None = None,
    *,
    banned: Ints,
    blocked: Collection[str] = (),
    footing: Callable[[], Footing] | None = None,
    shown: Collection[str] = (),
    stop: Callable[[], bool] = lambda: False,
    # Left to itself, a smoothed model backs off so often that it rambles.
    temperature: float = 0.8,
    boost: float = 10,
    order: int | None = None,
    **settings: Any,
) -> str:
    """What to append to `prompt`, with the settings of `lm.generate`.

    If possible it is none of those `shown`. In a mix of general English it is the likeliest of a
    few brief endings, which the transformer writes, given a `footing` and no cap on the `order`.
    Other corpora were chosen for their voice, so they are sampled as they are.
    """
    drawing, random = Drawing(temperature, **settings), Random(seed)
    if not is_general(model):
        options = {"temperature": temperature, "boost": boost, "order": order, **settings}
        for _ in range(_DRAWS * _ROUNDS):
            if (text := generate(model, prompt, seed, banned=banned, **options)) not in shown:
                break
            seed = random.getrandbits(32)
        return text
    writer = Writer(model, drawing.length, order, banned, boost)
    fluency = Fluency(footing(), prompt, drawing, blocked) if footing and not order else None
    endings: list[tuple[float, str]] = []
    for _ in range(_ROUNDS):
        endings += fluency.endings(random, stop) if fluency else []
        if stop():
            return ""
        if not (fluency and endings):
            paths = [writer.sample(prompt, drawing, random, brief=True) for _ in range(_DRAWS)]
            endings += [(path.log10 + _PER_WORD * path.steps, path.ending.text) for path in paths]
        if fresh := [each for each in endings if each[1] not in shown]:
            return max(fresh)[1]
    return max(endings)[1]
