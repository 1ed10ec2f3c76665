"""One n-gram model, and the others that can be made from it."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.base.errors import ForetypeError
from lm.models.language_model import Informed, LanguageModel
from lm.ngrams.tables import ModelFile, Ngrams
from lm.ngrams.trie import MISSING
from lm.ngrams.walking import State, Walker
from lm.text.vocabulary import START

if TYPE_CHECKING:
    from lm.text.stream import Text

_MANY_FOLLOWERS, _REMEMBERED_CONTEXTS = 1000, 128


class Model(Ngrams, LanguageModel):
    @classmethod
    def of(cls, ngrams: Ngrams) -> "Model":
        model = cls(*ngrams.parts())
        model.source = ngrams.source
        return model

    def __reduce__(self) -> tuple[Any, ...]:
        """A model that is in a file pickles as the file's path, and any other as its tables."""
        from lm.ngrams.formats.sources import is_current

        if self.source and is_current(self.source):
            return _reopened, (self.source, self.name, self.tokenize), {"language": self.language}
        parts = self.facts, self.tables, self.counts if self.has_counts else None
        return Model, parts, {"name": self.name, "language": self.language}

    def __copy__(self) -> "Model":
        return self._named_alike(self)

    @property
    def vocabulary_size(self) -> int:
        closed = self._facts.vocabulary == "closed"
        return int(self.settings.get("vocabulary_size", len(self.vocabulary) - 1 - closed))

    def count(self, words: Sequence[str]) -> int:
        """How often these words stood together in training. With none, the number of tokens."""
        ngram, counts = self.token_ids(words), self.counts
        if len(ngram) > self.order:
            raise ForetypeError(
                f"a model of order {self.order} has no counts of {len(ngram)} words"
            )
        if not ngram:
            return int(counts[0][:].sum() - counts[0][START])
        number = self.tables.trie.find(ngram)
        return 0 if number == MISSING else int(counts[len(ngram) - 1][number])

    @cached_property
    def _walker(self) -> Walker:
        return Walker(self)

    def walk(self, state: State, words: Sequence[int]) -> tuple[list[float], State]:
        return self._walker.walk(state, words)

    def matched_orders(self, words: Ints, previous: Ints) -> Ints:
        orders = np.empty(len(words), np.int8)
        for order, found in enumerate(self.matches(words, previous), 1):
            orders[found.ends] = order
        return orders

    @cached_property
    def _unigrams(self) -> Floats:
        return np.asarray(self.tables.probabilities[0][:], np.float32)

    def informed_distribution(self, context: Sequence[int], boost: float = 1) -> Informed:
        tables = self.tables
        weight = 1.0
        seen: list[tuple[Ints, Floats]] = []
        for n in range(min(len(context), self.order - 1), 0, -1):
            node = tables.trie.find(context[-n:])
            if node == MISSING:
                weight *= self.unseen[n - 1]
                continue
            span = tables.trie.keys[n].children(node)
            if many := span.stop - span.start:
                decode = self._remembered if many > _MANY_FOLLOWERS else self._followers
                words, probabilities = decode(n, span.start, span.stop)
                seen.append((words, probabilities * (weight * boost**n)))
            weight *= tables.backoffs[n - 1].item(node)
        distribution = self._unigrams * weight
        for words, probabilities in reversed(seen):
            distribution[words] = probabilities
        return Informed(distribution, len(seen), weight)

    def _followers(self, n: int, start: int, stop: int) -> tuple[Ints, Floats]:
        span = slice(start, stop)
        return self.tables.trie.keys[n].words(span), self.tables.probabilities[n][span]

    @cached_property
    def _remembered(self) -> Callable[[int, int, int], tuple[Ints, Floats]]:
        """The contexts with the most words after them are also the ones that come up most."""
        return lru_cache(_REMEMBERED_CONTEXTS)(self._followers)

    def _named_alike(self, ngrams: Ngrams) -> "Model":
        other = Model.of(ngrams)
        other.name, other.language, other.metadata = self.name, self.language, dict(self.metadata)
        return other

    def reestimated(self, smoothing: str, **settings: Any) -> "Model":
        """The same counts under another estimator, with its `settings` or tuned on `held_out`.

        With a lower `order`, the longer n-grams are left out.
        """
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


@lru_cache(maxsize=64)
def _reopened(source: ModelFile, name: str, tokenize: str) -> Model:
    """A worker is sent the model again with every task, and should open it only once."""
    from lm.ngrams.formats.sources import reopen

    model = Model.of(reopen(source))
    model.name, model.tokenize = name, tokenize
    return model
