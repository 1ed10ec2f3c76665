"""What every model can do, given two ways to ask it for probabilities."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from math import inf, log10
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints, in_parallel, largest, parts_of, run_starts
from lm.base.errors import ForetypeError
from lm.ngrams.tables import Blend, Ngrams, of_last_words
from lm.ngrams.trie import MISSING
from lm.ngrams.walking import State
from lm.text.casing import Casing
from lm.text.chunks import fold
from lm.text.forms import form_of, has_markers, short_sentences
from lm.text.tokens import OF_CHARACTERS
from lm.text.vocabulary import END, MARKERS, START, UNKNOWN, Vocabulary

if TYPE_CHECKING:
    from lm.english.language_file import English
    from lm.text.lines import Line
    from lm.text.stream import Text

_SCORED_AT_ONCE = 1 << 19  # tokens
_ROOM_FOR_MARKS = 4  # tokens of context for each order, since a mixture's model may skip some


class Informed(NamedTuple):
    distribution: Floats
    orders: int  # how many orders have words that follow the context
    left: float  # the weight that they leave to the unigrams


class FullScore(NamedTuple):
    log10: float
    order: int  # of the longest n-gram that matched
    unknown: bool


class LineScores(NamedTuple):
    """Each array has an entry for each line."""

    log10: Floats
    tokens: Ints  # with each </s>
    unknown: Ints

    @classmethod
    def joined(cls, parts: Iterable["LineScores"]) -> "LineScores":
        none = np.empty(0), np.empty(0, int), np.empty(0, int)
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))

    @property
    def bits(self) -> Floats:
        """The cross-entropy: bits for each token."""
        bits: Floats = -self.log10 * np.log2(10) / self.tokens.clip(1)
        return bits

    @property
    def perplexity(self) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp2(self.bits)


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

    @abstractmethod
    def matched_orders(self, words: Ints, previous: Ints) -> Ints:
        """The length of the longest n-gram that it, or any model in it, has for each word."""

    def distribution(self, context: Sequence[int]) -> Floats:
        """P(word | context) for every word, in a new array."""
        return self.informed_distribution(context).distribution

    @abstractmethod
    def informed_distribution(self, context: Sequence[int], boost: float = 1) -> Informed:
        """`distribution`, and how much the model knew of the context.

        A word that was seen after n words of the context has its probability times `boost` ** n.
        """

    def walk(self, state: State, words: Sequence[int]) -> tuple[list[float], State]:
        """The probability of each word in turn, and the state after the last."""
        every = (*state, *words)
        found = self.probabilities(np.array(every), np.arange(len(every)) - 1)
        return found[len(state) :].tolist(), every[-_ROOM_FOR_MARKS * self.order :]

    # From words to ids.

    @property
    def vocabulary_size(self) -> int:
        """V: how many tokens can be predicted. That counts </s> and <unk>, but not <s>."""
        return len(self.vocabulary) - 1

    @property
    def spells(self) -> bool:
        """Whether its tokens are characters."""
        return self.tokenize in OF_CHARACTERS

    def __contains__(self, word: str) -> bool:
        return self.token_ids([word]) != [UNKNOWN]

    def ids(self, words: Sequence[str]) -> Ints:
        return self.vocabulary.ids([fold(w) for w in words] if self.tokenize == "prose" else words)

    def token_ids(self, tokens: Sequence[str]) -> list[int]:
        """Of tokens as a person gives them. A string is cut at spaces, or into its characters."""
        if isinstance(tokens, str) and not self.spells:
            tokens = tokens.split()
        return [self.vocabulary.id(form_of(token, self.tokenize)) for token in tokens]

    def encode(self, text: "Text") -> Ints:
        """The ids of a text's sentences, each as <s> ... </s>."""
        return np.concatenate([*self._pages(text)])

    def _pages(self, text: "Text") -> Iterable[Ints]:
        if (found := short_sentences(text, self.tokenize)) is not None:
            forms = [w for each in found if each for w in (MARKERS[START], *each, MARKERS[END])]
            return [self.vocabulary.ids(forms)]
        from lm.text.stream import encode_pages

        return encode_pages(text, self.tokenize, self.vocabulary)

    # Scoring ids.

    def log_probabilities(self, ids: Ints) -> Floats:
        """log10 P for each token of some <s> ... </s> sentences, leaving out each <s>."""
        return self._logs([ids])

    def _logs(self, pages: Iterable[Ints]) -> Floats:
        def score(job: tuple[Ints, slice]) -> Floats:
            ids, part = job
            lead = min(part.start, _ROOM_FOR_MARKS * self.order)
            words = ids[part.start - lead : part.stop].astype(np.int64)
            probabilities = self.probabilities(words, chain(words))
            with np.errstate(divide="ignore"):
                logs: Floats = np.log10(probabilities[lead:][words[lead:] != START])
            return logs

        jobs = ((ids, part) for ids in pages for part in parts_of(len(ids), _SCORED_AT_ONCE))
        return np.concatenate([*in_parallel(score, jobs)])

    def last_word_probabilities(self, rows: Ints) -> Floats:
        """P(the last word | the others), for each row of word ids."""
        return of_last_words(self.probabilities, rows)

    # Scoring text.

    def prob(self, word: str, context: Sequence[str] = ()) -> float:
        """P(word | context). The context may begin with "<s>"."""
        return self.walk((), [*self.token_ids(context), *self.token_ids([word])])[0][-1]

    def score(self, text: "Text", bos: bool = True, eos: bool = True) -> float:
        """The log10 probability of a text, with <s> and </s> around each sentence.

        Without `bos` the first sentence has no <s>, and without `eos` the last has no </s>.
        Each str of a list is a text by itself, so one sentence's tokens go in a list of their own.
        """
        found = short_sentences(text, self.tokenize)
        if found is None or len(found) != 1 or not (bos and eos):
            return float(self.log_probabilities(self._bounded(text, bos, eos)).sum())
        id_of = self.vocabulary.index.get
        words = [START, *[id_of(form, UNKNOWN) for form in found[0]], END]
        probabilities = self.walk((), words)[0][1:]
        return sum(map(log10, probabilities)) if all(probabilities) else -inf

    def full_scores(self, text: "Text", bos: bool = True, eos: bool = True) -> Iterator[FullScore]:
        """The terms that `score` adds up: one for each token, and for each </s>."""
        words = self._bounded(text, bos, eos)
        scored = words != START
        orders = self.matched_orders(words, chain(words))[scored].tolist()
        logs, unknown = self.log_probabilities(words).tolist(), (words[scored] == UNKNOWN).tolist()
        return map(FullScore, logs, orders, unknown)

    def _bounded(self, text: "Text", bos: bool, eos: bool) -> Ints:
        """A marker that the text itself begins or ends with stays, as in KenLM."""
        ids = self.encode(text).astype(np.int64)
        begun, ended = has_markers(text)
        ids = ids if len(ids) else np.array([START, END])
        return ids[0 if bos or begun else 1 : None if eos or ended else -1]

    def scores(self, lines: Iterable["Line"], bos: bool = True, eos: bool = True) -> Floats:
        """`score` for each of many lines, in order, many times as fast as a loop."""
        return LineScores.joined(self.line_scores(lines, bos, eos)).log10

    def line_scores(
        self, lines: Iterable["Line"], bos: bool = True, eos: bool = True
    ) -> Iterator[LineScores]:
        """For a batch of lines at a time, so that any number can pass through in little memory."""
        from lm.text.lines import batches, encode_lines

        if isinstance(lines, str):
            raise ForetypeError("expected many lines, not one str; use text.splitlines() or score")

        def score(batch: Sequence["Line"]) -> LineScores:
            ids, line_at = encode_lines(batch, self.tokenize, self.vocabulary)
            firsts = run_starts(line_at).nonzero()[0]
            previous, scored = chain(ids), ids != START
            if not (bos and eos):
                begun, ended = (np.array([*map(has_markers, batch)]) | [bos, eos]).T
                previous[firsts[~begun] + 1] = MISSING
                scored[np.roll(firsts, -1)[~ended] - 1] = False
            with np.errstate(divide="ignore"):
                logs = np.where(scored, np.log10(self.probabilities(ids, previous)), 0)
            tokens, unknown = (
                np.add.reduceat(each, firsts, dtype=int) for each in (scored, ids == UNKNOWN)
            )
            return LineScores(np.add.reduceat(logs, firsts), tokens, unknown)

        score([""])  # so that the threads find the tables open, and don't each open them
        return in_parallel(score, batches(lines))

    def begin(self, bos: bool = True) -> State:
        """The state at the start of a sentence or, without `bos`, with no context at all."""
        return self.walk((), [START])[1] if bos else ()

    def step(self, state: State, word: str) -> tuple[float, State]:
        """log10 P(word | state), and the next state. Equal states have the same future."""
        (probability,), state = self.walk(state, self.token_ids([word]))
        return log10(probability) if probability else -inf, state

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
        distribution = self.distribution(self.token_ids(context))
        distribution[:END] = 0
        best = largest(distribution, k)
        words = map(self.vocabulary.__getitem__, best.tolist())
        return list(zip(words, distribution[best].tolist(), strict=True))

    # Storing.

    def save(self, path: str | Path, counts: bool = True) -> None:
        """Write our format, with or without `counts`; or, by suffix, .arpa or .counts (.gz)."""
        from lm.ngrams import formats
        from lm.ngrams.formats.sources import note_source

        formats.check_destination(path)
        contents = self.contents(flat=formats.format_of(path) == "arpa")
        formats.write(contents, path, counts)
        if counts and formats.format_of(path) == "native":  # any other file has lost something
            note_source(contents, path)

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
