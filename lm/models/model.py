"""An n-gram model in back-off form: one query path, whichever estimator made it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from lm.base.arrays import Array, Floats, Ints
from lm.base.errors import ForetypeError
from lm.models.language_model import Informed, LanguageModel
from lm.ngrams.trie import MISSING, Trie
from lm.text.casing import Casing
from lm.text.vocabulary import START, Vocabulary

if TYPE_CHECKING:
    from lm.text.stream import Text

STUPID_BACKOFF = 0.4  # its weight after any context, even one that the tables don't have


@dataclass(frozen=True)
class Coded:
    """An array that takes few different values, kept as small codes into a table of them."""

    codes: Ints
    table: Array

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, which: Any) -> Any:
        return self.table.take(self.codes[which])


Column = Array | Coded


@dataclass(frozen=True)
class Tables:
    """Each list has an array for each order, parallel to that order's keys."""

    trie: Trie
    probabilities: Sequence[Column]
    backoffs: Sequence[Column]  # none for the highest order
    casing: Casing | None = None


@dataclass(frozen=True)
class Facts:
    """What is known of a model without reading its tables."""

    tokenize: str
    smoothing: str  # "" if it was imported
    word_count: int = 0
    notes: list[str] = field(default_factory=list)
    metadata: dict[str, str] = field(default_factory=dict)
    vocabulary: str = "open"  # "limited" if some words were counted as <unk>; or "closed"
    settings: dict[str, Any] = field(default_factory=dict)  # the estimator's, given or tuned


class Model(LanguageModel):
    def __init__(
        self,
        facts: Facts,
        tables: Tables | Callable[[], Tables],
        counts: Sequence[Column] | Callable[[], Sequence[Column]] | None = None,
        ngram_counts: Sequence[int] = (),
    ) -> None:
        """A file gives functions, which run at first use, and so must give `ngram_counts` too."""
        self.tokenize, self.smoothing = facts.tokenize, facts.smoothing
        self.word_count, self.notes = facts.word_count, list(facts.notes)
        self.metadata, self.settings = dict(facts.metadata), dict(facts.settings)
        self._facts, self._tables, self._counts = facts, tables, counts
        self.ngram_counts = tuple(ngram_counts or map(len, self.tables.trie.keys))

    def __repr__(self) -> str:
        return f"<{self.order}-gram model, {self.smoothing or 'imported'}, {self.ngram_counts}>"

    @property
    def facts(self) -> Facts:
        return replace(
            self._facts, tokenize=self.tokenize, notes=self.notes, metadata=self.metadata
        )

    @cached_property
    def tables(self) -> Tables:
        return self._tables() if callable(self._tables) else self._tables

    @property
    def has_counts(self) -> bool:
        return self._counts is not None

    @cached_property
    def counts(self) -> Sequence[Column]:
        if self._counts is None:
            raise ForetypeError(f"{self.name or 'this model'} does not keep its counts")
        return self._counts() if callable(self._counts) else self._counts

    @property
    def order(self) -> int:
        return len(self.ngram_counts)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.tables.trie.vocabulary

    @property
    def casing(self) -> Casing | None:
        return self.tables.casing

    @property
    def normalised(self) -> bool:
        return self.smoothing != "stupid-backoff"

    @cached_property
    def _unigrams(self) -> Floats:
        return np.asarray(self.tables.probabilities[0][:], np.float32)

    def probabilities(self, words: Ints, previous: Ints) -> Floats:
        return self.matches(words, previous)[0]

    def matches(self, words: Ints, previous: Ints) -> tuple[Floats, Ints]:
        """`probabilities`, and the length of the longest n-gram that the model had for each."""
        tables = self.tables
        probabilities = tables.probabilities[0][words].astype(np.float64)
        orders = np.ones(len(words), np.int8)
        # Of the n-gram that ends at each word. One more place makes MISSING an index for "none".
        ngram = np.append(words, MISSING).astype(np.int32)
        backoff = np.ones(len(ngram), np.float32)
        seen, found, earliest = np.arange(len(words)), words, previous
        for n in range(1, self.order):
            backoff[:-1] = 1 if self.normalised else STUPID_BACKOFF
            backoff[seen] = tables.backoffs[n - 1][found]
            weights = backoff.take(previous)
            if not self.normalised:
                weights[earliest == MISSING] = 1  # the context is shorter than n
                earliest = np.append(previous, MISSING).take(earliest)
            probabilities *= weights
            contexts = ngram.take(previous)
            possible = contexts != MISSING
            if self.has_counts:  # then an n-gram's suffix is always there
                possible &= ngram[:-1] != MISSING
            asked = possible.nonzero()[0]
            present, found = tables.trie.keys[n].look_up(contexts.take(asked), words.take(asked))
            seen = asked.take(present)
            probabilities[seen], orders[seen] = tables.probabilities[n][found], n + 1
            ngram.fill(MISSING)
            ngram[seen] = found
        return probabilities, orders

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

    def named_like(self, other: "Model") -> "Model":
        """Give `other` this model's name, language and metadata."""
        other.name, other.language, other.metadata = self.name, self.language, dict(self.metadata)
        return other

    def reestimated(self, smoothing: str, **settings: Any) -> "Model":
        """The same counts under another estimator, with its `settings` or tuned on `held_out`."""
        from lm.ngrams.training import reestimate

        return self.named_like(reestimate(self, smoothing, **settings))

    def extended(self, text: "Text") -> "Model":
        """The model of this model's text and `text` together."""
        from lm.ngrams.training import extend

        return self.named_like(extend(self, text))

    def pruned(
        self, min_counts: int | Sequence[int] = (), entropy: float = 0, counts: bool = False
    ) -> "Model":
        """Without the n-grams that are rare, or matter little: see `lm.ngrams.pruning`."""
        from lm.ngrams.pruning import prune

        return prune(self, min_counts, entropy, counts)

    def quantised(self, bits: int = 8, counts: bool = False) -> "Model":
        """With its numbers rounded to `bits` each: see `lm.ngrams.quantising.quantise`."""
        from lm.ngrams.quantising import quantise

        return quantise(self, bits, counts)
