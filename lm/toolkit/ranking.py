"""Putting whole sentences in order of probability."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.base.errors import ForetypeError
from lm.models.language_model import LanguageModel
from lm.neural.scoring import blended_log10s
from lm.toolkit.spelling_out import spell_out

if TYPE_CHECKING:
    from lm.neural import Transformer

MOST_EXPANSIONS = 10_000
_CUT = re.compile(r"(?<=\w) (?=(?:['’](?:s|t|m|d|ll|re|ve)|n['’]t)\b)", re.IGNORECASE)
_LOOSE_MARK = re.compile(r" (?=[.,;:!?](?: |$))")
_CHOICE = re.compile(r"\{([^{}|]*+\|[^{}]*+)\}")


class Ranked(NamedTuple):
    text: str
    log10: float  # what it was ranked by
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


def rank(
    model: LanguageModel,
    sentences: Iterable[str],
    *,
    normalise: bool = False,
    word_penalty: float = 0,
    neural: "Transformer | None" = None,
) -> list[Ranked]:
    """Best first; ties keep their order. `Judged` says what the options do."""
    texts = [sentences] if isinstance(sentences, str) else list(sentences)
    judged = judge(model, texts)
    totals = (judged.blended(neural, texts) if neural else judged).totals(normalise, word_penalty)
    return [Ranked(texts[at], total, share) for at, total, share in standings(totals)]


class Judged(NamedTuple):
    """Each array has an entry for each candidate."""

    log10: Floats
    tokens: Ints  # with each </s>
    words: Ints

    def part(self, which: slice) -> "Judged":
        return Judged(self.log10[which], self.tokens[which], self.words[which])

    def blended(self, neural: "Transformer", texts: Sequence[str]) -> "Judged":
        """With the transformer's say, for the texts of one list."""
        written = [_LOOSE_MARK.sub("", detokenised(text)) for text in texts]
        return self._replace(log10=blended_log10s(neural, written, self.log10))

    def totals(self, normalise: bool = False, word_penalty: float = 0) -> Floats:
        """log10 P, for each token if `normalise`, less `word_penalty` for each word."""
        totals: Floats = self.log10 / (self.tokens if normalise else 1) - word_penalty * self.words
        return totals


def judge(model: LanguageModel, texts: Sequence[str]) -> Judged:
    """A string that the model lacks gets only its own share of <unk>: see `spelling_out`."""
    if not texts:
        return Judged(np.empty(0), np.empty(0, int), np.empty(0, int))
    spelled = spell_out(model, [*map(detokenised, texts)] if model.tokenize == "prose" else texts)
    return Judged(spelled.log10(model), spelled.tokens, spelled.words)


def standings(totals: Floats) -> list[tuple[int, float, float]]:
    """Best first: each candidate's index, its total, and its share of the probability."""
    best = totals.max(initial=-np.inf)
    odds = 10 ** (totals - best) if np.isfinite(best) else np.ones(len(totals))
    order = np.argsort(-totals, kind="stable")
    return [
        *zip(
            order.tolist(), totals[order].tolist(), (odds[order] / odds.sum()).tolist(), strict=True
        )
    ]


def detokenised(text: str) -> str:
    """With the words whole again that Moses and the Penn Treebank cut in two.

    >>> detokenised("it 's a well @-@ lit room , is n't it")
    "it's a well-lit room , isn't it"
    """
    return _CUT.sub("", text.replace(" @-@ ", "-"))
