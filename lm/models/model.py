"""One n-gram model, and the others that can be made from it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.models.language_model import Informed, LanguageModel
from lm.ngrams.tables import STUPID_BACKOFF, Ngrams
from lm.ngrams.tables import Facts as Facts
from lm.ngrams.trie import MISSING
from lm.text.vocabulary import START

if TYPE_CHECKING:
    from lm.text.stream import Text


class Model(Ngrams, LanguageModel):
    @classmethod
    def of(cls, ngrams: Ngrams) -> "Model":
        return cls(*ngrams.parts())

    @cached_property
    def _unigrams(self) -> Floats:
        return np.asarray(self.tables.probabilities[0][:], np.float32)

    def informed_distribution(self, context: Sequence[int], boost: float = 1) -> Informed:
        if len(context) == 1 and context[0] == START and boost == 1:
            return self._opening._replace(distribution=self._opening.distribution.copy())
        return self._backed_off(context, boost)

    @cached_property
    def _opening(self) -> Informed:
        """Kept, because no context is asked about more often or has more words after it."""
        return self._backed_off([START], 1)

    def _backed_off(self, context: Sequence[int], boost: float) -> Informed:
        tables = self.tables
        weight = 1.0
        seen: list[tuple[Ints, Floats]] = []
        for n in range(min(len(context), self.order - 1), 0, -1):
            node = tables.trie.find(context[-n:])
            if node != MISSING:
                keys = tables.trie.keys[n]
                children = keys.children(node)
                if children.start < children.stop:
                    seen.append(
                        (
                            keys.words(children),
                            tables.probabilities[n][children] * (weight * boost**n),
                        )
                    )
                weight *= float(tables.backoffs[n - 1][node])
            elif not self.normalised:
                weight *= STUPID_BACKOFF
        distribution = self._unigrams * weight
        for words, probabilities in reversed(seen):
            distribution[words] = probabilities
        return Informed(distribution, len(seen), weight)

    def _named_alike(self, ngrams: Ngrams) -> "Model":
        other = Model.of(ngrams)
        other.name, other.language, other.metadata = self.name, self.language, dict(self.metadata)
        return other

    def reestimated(self, smoothing: str, **settings: Any) -> "Model":
        """The same counts under another estimator, with its `settings` or tuned on `held_out`."""
        from lm.ngrams.training import reestimate

        return self._named_alike(reestimate(self, smoothing, **settings))

    def extended(self, text: "Text") -> "Model":
        """The model of this model's text and `text` together."""
        from lm.ngrams.training import extend

        return self._named_alike(extend(self, text))

    def pruned(
        self, min_counts: int | Sequence[int] = (), entropy: float = 0, counts: bool = False
    ) -> "Model":
        """Without the n-grams that are rare, or matter little: see `lm.ngrams.pruning`."""
        from lm.ngrams.pruning import prune

        return self._named_alike(prune(self, min_counts, entropy, counts))

    def quantised(self, bits: int = 8, counts: bool = False) -> "Model":
        """With its numbers rounded to `bits` each: see `lm.ngrams.quantising.quantise`."""
        from lm.ngrams.quantising import quantise

        return self._named_alike(quantise(self, bits, counts))

    def flattened(self) -> "Model":
        return self

    def contents(self, flat: bool = False) -> Ngrams:
        return self
