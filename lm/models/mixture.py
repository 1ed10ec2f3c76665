"""Linear interpolation: P(w | h) = sum over models of weight * P_model(w | h)."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.base.errors import ForetypeError
from lm.models.language_model import Informed, LanguageModel, perplexity_of
from lm.models.member import Member, shared_vocabulary
from lm.models.model import Model
from lm.ngrams.tables import Blend, Ngrams
from lm.text.casing import Casing
from lm.text.chunks import is_word
from lm.text.tokens import OF_CHARACTERS
from lm.text.vocabulary import START, Vocabulary

if TYPE_CHECKING:
    from lm.text.stream import Text


class Mixture(LanguageModel):
    def __init__(
        self,
        models: Sequence[LanguageModel],
        weights: Sequence[float] | None = None,
        *,
        tokenize: str | None = None,
    ) -> None:
        """Weights are scaled to sum to 1. Text is read as prose if any model reads it so."""
        if not models:
            raise ForetypeError("a mixture needs at least one model")
        self.models = list(models)
        self.weights = _shares(weights, len(models))
        tokenizers = {model.tokenize for model in models}
        ways = tokenizers | {tokenize or models[0].tokenize}
        if len(ways) > 1 and ways.intersection(OF_CHARACTERS):
            raise ForetypeError(
                "a model of characters can't be mixed with, or used as, one of other tokens"
            )
        self.tokenize = tokenize or ("prose" if "prose" in tokenizers else models[0].tokenize)
        self.language = next((model.language for model in models if model.language), None)

    def __repr__(self) -> str:
        parts = zip(self.models, self.weights, strict=True)
        return f"<mixture of {', '.join(f'{w:.2f} {m.name or m!r}' for m, w in parts)}>"

    def __getstate__(self) -> dict[str, Any]:
        """Its models pickle by themselves, and what it works out from them is left behind."""
        kept = ("models", "weights", "tokenize", "name", "language")
        return {name: getattr(self, name) for name in kept}

    @property
    def order(self) -> int:
        return max(model.order for model in self.models)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return shared_vocabulary(self.models, self.tokenize)

    @property
    def vocabulary(self) -> Vocabulary:
        return self._vocabulary

    @cached_property
    def members(self) -> list[Member]:
        """The models, each seen through the shared vocabulary."""
        return [Member(model, self.vocabulary, self.tokenize) for model in self.models]

    @cached_property
    def _casing(self) -> Casing | None:
        casings = [member.casing for member in self.members]
        if all(casing is casings[0] for casing in casings):
            return casings[0]
        words = np.arange(len(self.vocabulary))
        parts = [
            (casing, words, (weight + 1e-6) * member.distribution(()) * member.has)
            for member, casing, weight in zip(self.members, casings, self.weights, strict=True)
            if casing
        ]
        return Casing.blended(len(words), parts)

    @property
    def casing(self) -> Casing | None:
        return self._casing

    @property
    def normalised(self) -> bool:
        return all(model.normalised for model in self.models)

    def probabilities(self, words: Ints, previous: Ints) -> Floats:
        total = np.zeros(len(words))
        for member, weight in zip(self.members, self.weights, strict=True):
            total += weight * member.probabilities(words, previous)
        return total

    def matched_orders(self, words: Ints, previous: Ints) -> Ints:
        each = [
            member.matched_orders(words, previous)
            for member, weight in zip(self.members, self.weights, strict=True)
            if weight
        ]
        longest: Ints = np.max(each, axis=0)
        return longest

    def informed_distribution(self, context: Sequence[int], boost: float = 1) -> Informed:
        total, orders, left = np.zeros(len(self.vocabulary), np.float32), 0, 0.0
        for member, weight in zip(self.members, self.weights, strict=True):
            part = member.informed_distribution(context, boost)
            total += np.multiply(part.distribution, weight, out=part.distribution)
            orders, left = max(orders, part.orders), left + weight * part.left
        return Informed(total, orders, left)

    def count(self, words: Sequence[str]) -> int:
        raise ForetypeError("a mixture has no counts; ask one of its models")

    def reweighted(self, weights: Sequence[float]) -> "Mixture":
        other = copy(self)
        other.weights = _shares(weights, len(self.models))
        other._vocabulary, other.members, other._casing = self.vocabulary, self.members, self.casing
        return other

    def flattened(self) -> Model:
        """As one model, which is close but not the same: see `lm.models.flattening`."""
        from lm.models.flattening import flattened

        return Model.of(flattened(self))

    def contents(self, flat: bool = False) -> Ngrams | Blend:
        if flat:
            return self.flattened()
        return Blend([model.contents() for model in self.models], self.weights, self.tokenize)

    def _member_logs(self, text: "Text") -> Floats:
        ids = self.encode(text)
        if not len(ids):
            raise ForetypeError("the text has no words to score")
        return np.array([member.log_probabilities(ids) for member in self.members])

    def member_perplexities(self, text: "Text") -> list[float]:
        """Each model's perplexity over the shared vocabulary, so that they can be compared.

        Only words count, since some models know no punctuation. NaN for one that gives mere scores.
        """
        ids = self.encode(text)
        counted = np.array([is_word(self.vocabulary[i]) for i in ids[ids != START].tolist()], bool)
        return [
            perplexity_of(member.log_probabilities(ids)[counted]) if member.normalised else np.nan
            for member in self.members
        ]

    def tuned(self, held_out: "Text") -> "Mixture":
        """The same models with the weights that make `held_out` most probable."""
        self.require_normalised()
        even = np.full(len(self.models), 1 / len(self.models))
        return self.reweighted(fit_weights(10 ** self._member_logs(held_out), even).tolist())


def fit_weights(
    probabilities: Floats, weights: Floats, steps: int = 200, pull: float = 0
) -> Floats:
    """Expectation-maximisation, given each model's probability (a row) for each token (a column).

    Each weight becomes its model's mean share of the credit for the tokens. `pull` counts the
    starting weights as that many tokens more.
    """
    start = weights
    for _ in range(steps if probabilities.any() else 0):
        credit = weights * (probabilities @ (1 / np.maximum(weights @ probabilities, 1e-30)))
        before, weights = weights, (credit + pull * start) / (credit.sum() + pull)
        if abs(weights - before).max() < 1e-6:
            break
    return weights


def _shares(weights: Sequence[float] | None, count: int) -> list[float]:
    given = [1.0] * count if weights is None else [float(weight) for weight in weights]
    if len(given) != count:
        raise ForetypeError(f"{count} models need {count} weights, not {len(given)}")
    if not (min(given) >= 0 and 0 < sum(given) < np.inf):
        raise ForetypeError("weights must be numbers of 0 or more, and not all 0")
    return [weight / sum(given) for weight in given]
