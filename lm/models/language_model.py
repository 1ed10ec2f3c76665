"""What every model can do, given two ways to ask it for probabilities."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints, in_parallel, largest, parts_of
from lm.base.errors import ForetypeError
from lm.ngrams.tables import Blend, Ngrams, of_last_words
from lm.ngrams.trie import MISSING
from lm.text.casing import Casing
from lm.text.chunks import fold
from lm.text.tokens import sentences
from lm.text.vocabulary import END, MARKERS, START, Vocabulary

if TYPE_CHECKING:
    from lm.english.knowledge import English
    from lm.text.stream import Text

_SHORT = 5000  # characters that are quicker to read a token at a time than with arrays


class Informed(NamedTuple):
    distribution: Floats
    orders: int  # how many orders have words that follow the context
    left: float  # the weight that they leave to the unigrams


class LanguageModel(ABC):
    name = ""
    language: "English | None" = None
    tokenize: str

    @property
    @abstractmethod
    def order(self) -> int: ...

    @property
    @abstractmethod
    def vocabulary(self) -> Vocabulary: ...

    @property
    @abstractmethod
    def casing(self) -> Casing | None:
        """How words are written, if the model folded their case."""

    @property
    @abstractmethod
    def normalised(self) -> bool:
        """Whether it gives probabilities rather than mere scores."""

    @abstractmethod
    def probabilities(self, words: Ints, previous: Ints) -> Floats:
        """P(word | the words before it) for many words at once.

        `previous` gives the index of the word before each, or MISSING. So the words may form
        sentences, or trees in which many alternatives share one beginning.
        """

    def distribution(self, context: Sequence[int]) -> Floats:
        """P(word | context) for every word, in a new array."""
        return self.informed_distribution(context).distribution

    @abstractmethod
    def informed_distribution(self, context: Sequence[int], boost: float = 1) -> Informed:
        """`distribution`, and how much the model knew of the context.

        A word that was seen after n words of the context has its probability times `boost` ** n.
        """

    def ids(self, words: Sequence[str]) -> Ints:
        return self.vocabulary.ids([fold(w) for w in words] if self.tokenize == "prose" else words)

    def encode(self, text: "Text") -> Ints:
        """The ids of a text's sentences, each as <s> ... </s>."""
        return np.concatenate([*self._pages(text)])

    def _pages(self, text: "Text") -> Iterable[Ints]:
        if isinstance(text, str) and len(text) < _SHORT:
            found = ([token.form for token in each] for each in sentences(text, self.tokenize))
            forms = [w for s in found for w in (MARKERS[START], *s, MARKERS[END])]
            return [self.vocabulary.ids(forms)]
        from lm.text.stream import encode_pages

        return encode_pages(text, self.tokenize, self.vocabulary)

    def log_probabilities(self, ids: Ints) -> Floats:
        """log10 P for each token of some <s> ... </s> sentences, leaving out each <s>."""
        return self._logs([ids])

    def _logs(self, pages: Iterable[Ints]) -> Floats:
        def score(job: tuple[Ints, slice]) -> Floats:
            ids, part = job
            lead = min(part.start, 4 * self.order)  # context, with room for marks that get skipped
            words = ids[part.start - lead : part.stop].astype(np.int64)
            probabilities = self.probabilities(words, chain(words))
            with np.errstate(divide="ignore"):
                logs: Floats = np.log10(probabilities[lead:][words[lead:] != START])
            return logs

        jobs = ((ids, part) for ids in pages for part in parts_of(len(ids)))
        return np.concatenate([*in_parallel(score, jobs)])

    def last_word_probabilities(self, rows: Ints) -> Floats:
        """P(the last word | the others), for each row of word ids."""
        return of_last_words(self.probabilities, rows)

    def prob(self, word: str, context: Sequence[str] = ()) -> float:
        """P(word | context). The context may begin with "<s>"."""
        words = self.ids([*_words(context), word])
        return float(self.probabilities(words, np.arange(len(words)) - 1)[-1])

    def score(self, text: "Text") -> float:
        """The log10 probability of a text, with <s> and </s> around each sentence."""
        logs = self._logs(self._pages(text))
        return float((logs if len(logs) else self.log_probabilities(np.array([START, END]))).sum())

    def perplexity(self, text: "Text") -> float:
        """P(text) ** (-1 / n), where n counts </s> and not <s>."""
        self.require_normalised()
        return perplexity_of(self._logs(self._pages(text)))

    def require_normalised(self) -> None:
        if not self.normalised:
            raise ForetypeError(
                "stupid back-off gives scores, not probabilities: it has no perplexity"
            )

    def next_words(self, context: Sequence[str] = (), k: int = 5) -> list[tuple[str, float]]:
        """The `k` most probable tokens after `context`, with their probabilities. Never <unk>."""
        distribution = self.distribution(self.ids(_words(context)).tolist())
        distribution[:END] = 0
        best = largest(distribution, k)
        words = map(self.vocabulary.__getitem__, best.tolist())
        return list(zip(words, distribution[best].tolist(), strict=True))

    def save(self, path: str | Path, counts: bool = True) -> None:
        """Write our format, with or without `counts`; or, by suffix, .arpa or .counts (.gz)."""
        from lm.ngrams import formats

        formats.check_destination(path)
        formats.write(self.contents(flat=formats.format_of(path) == "arpa"), path, counts)

    def contents(self, flat: bool = False) -> Ngrams | Blend:
        """What a file would hold of it. A `flat` file has room for only one model."""
        raise ForetypeError("only n-gram models and their mixtures can be saved")


def chain(words: Ints) -> Ints:
    """`previous` for sentences that lie end to end."""
    return np.where(words == START, MISSING, np.arange(len(words)) - 1)


def perplexity_of(log_probabilities: Floats) -> float:
    if not len(log_probabilities):
        raise ForetypeError("the text has no words to score")
    return float(10 ** -log_probabilities.mean())


def _words(context: Sequence[str]) -> Sequence[str]:
    return context.split() if isinstance(context, str) else context
