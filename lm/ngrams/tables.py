"""N-grams in back-off form: one way to keep and query them, whichever estimator made them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from lm.base.arrays import Array, Floats, Ints
from lm.base.errors import ForetypeError
from lm.ngrams.hashing import Finder
from lm.ngrams.trie import MISSING, Trie
from lm.text.casing import Casing
from lm.text.vocabulary import Vocabulary

Part = TypeVar("Part")
Lazy: TypeAlias = Part | Callable[[], Part]

STUPID_BACKOFF = 0.4  # its usual factor


@dataclass(frozen=True)
class Coded:
    """An array that takes few different values, kept as small codes into a table of them."""

    codes: Ints
    table: Array

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, which: Any) -> Any:
        return self.table.take(self.codes[which])

    def take(self, which: Ints) -> Array:
        return self.table.take(self.codes.take(which))

    def item(self, at: int) -> Any:
        return self.table.item(self.codes.item(at))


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
    # The back-off weight of a context that the tables lack, by its length. If empty, it is 1.
    unseen: list[float] = field(default_factory=list)

    def suit(self, order: int) -> bool:
        """Whether a model of this order can have these weights for unseen contexts."""
        return len(self.unseen) in (0, order - 1) and all(0 <= each <= 1 for each in self.unseen)


class Matches(NamedTuple):
    """Some n-grams of one order."""

    ends: Ints | slice  # the places of their last words
    numbers: Ints


class ModelFile(NamedTuple):
    """A file that holds a model."""

    path: Path
    fingerprint: int
    member: int  # which of the models in it


class Ngrams:
    """Facts, tables and perhaps counts: what training makes and a file holds. It knows only ids."""

    name = ""
    source: ModelFile | None = None

    def __init__(
        self,
        facts: Facts,
        tables: Lazy[Tables],
        counts: Lazy[Sequence[Column]] | None = None,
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

    def parts(self) -> tuple[Facts, Lazy[Tables], Lazy[Sequence[Column]] | None, Sequence[int]]:
        """What it was made from. Nothing is read from a file for this."""
        return self.facts, self._tables, self._counts, self.ngram_counts

    def leaves(self) -> Iterator["Ngrams"]:
        yield self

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
    def unseen(self) -> list[float]:
        """`Facts.unseen`, in full. A file of stupid back-off need not give the usual factor."""
        return self._facts.unseen or [1 if self.normalised else STUPID_BACKOFF] * (self.order - 1)

    def probabilities(self, words: Ints, previous: Ints) -> Floats:
        tables = self.tables
        probabilities = tables.probabilities[0].take(words).astype(np.float64)
        backoff = np.ones(len(words) + 1, np.float32)  # one more place, for MISSING
        earliest, has_unseen_weights = previous, min(self.unseen, default=1) < 1
        for n, (shorter, longer) in enumerate(pairwise(self.matches(words, previous)), 1):
            backoff[:-1] = self.unseen[n - 1]
            backoff[shorter.ends] = tables.backoffs[n - 1].take(shorter.numbers)
            weights = backoff.take(previous)
            if has_unseen_weights:
                weights[earliest == MISSING] = 1  # the context is shorter than n
                earliest = np.append(previous, [MISSING]).take(earliest)
            probabilities *= weights
            probabilities[longer.ends] = tables.probabilities[n].take(longer.numbers).astype(float)
        return probabilities

    @cached_property
    def _finders(self) -> list[Finder]:
        return [*map(Finder, self.tables.trie.keys[1:])]

    def matches(self, words: Ints, previous: Ints) -> Iterator[Matches]:
        """For each order, the n-grams among `words` that the model has."""
        yield Matches(slice(len(words)), words)
        # Of the n-gram that ends at each word. One more place makes MISSING an index for "none".
        ngram = np.empty(len(words) + 1, np.int32)
        ngram[:-1], ngram[-1] = words, MISSING
        for finder in self._finders:
            contexts = ngram.take(previous)
            possible = contexts != MISSING
            if self.has_counts:  # then an n-gram's suffix is always there
                possible &= ngram[:-1] != MISSING
            asked = possible.nonzero()[0]
            present, numbers = finder.look_up(contexts.take(asked), words.take(asked))
            ends = asked.take(present)
            yield Matches(ends, numbers)
            ngram.fill(MISSING)
            ngram[ends] = numbers.astype(np.int32)  # a scatter is much quicker if it needn't cast


@dataclass(frozen=True)
class Blend:
    """What a file holds of a mixture."""

    members: Sequence["Ngrams | Blend"]
    weights: Sequence[float]
    tokenize: str

    def leaves(self) -> Iterator[Ngrams]:
        """Every single model in it, however deep."""
        for member in self.members:
            yield from member.leaves()


def of_last_words(probabilities: Callable[[Ints, Ints], Floats], rows: Ints) -> Floats:
    """P(the last word | the others), for each row of word ids."""
    previous = np.arange(rows.size) - 1
    previous[:: rows.shape[1]] = MISSING
    return probabilities(rows.ravel(), previous).reshape(rows.shape)[:, -1]
