"""Which strings are words, how common each is, and which look or sound like a given string."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from jellyfish import metaphone

from lm.base.arrays import Floats, Ints
from lm.models.language_model import chain
from lm.models.mixture import Mixture
from lm.models.model import Facts, Model
from lm.ngrams.counting import count
from lm.ngrams.training import from_counts
from lm.text.casing import capitalise
from lm.text.chunks import is_word
from lm.text.vocabulary import END, MARKERS, START, UNKNOWN, Vocabulary
from lm.writing.spelling.channel import unaccented
from lm.writing.spelling.nearby import Shapes, code_points

RARE = 2e-8  # the frequency of a dictionary word that no corpus has
COMMON = 2e-6
_BRITISH_ISE = re.compile(r"(?<=\w{4})is(?=(?:e[sdr]?|ers|ing|ations?)$)")
_NOVELTY = 0.008  # how much of running text is words that a full dictionary lacks


class Entry(NamedTuple):
    word: int  # in the model's vocabulary
    row: int  # in the language's
    frequency: float
    capitalised: float


class Dictionary:
    """The words of the model, of its language, and of the user."""

    def __init__(self, model: Mixture) -> None:
        self.model, self.language = model, model.language
        self.added: set[str] = set()
        own = model.distribution(()).astype(float)
        self.unknown_frequency = float(max(own[UNKNOWN], 1e-12))
        self.words = model.vocabulary.words
        self.rows: Ints = np.zeros(len(own), np.int64)
        self.frequency: Floats = own.clip(RARE)
        self.capitalised = model.casing.capitalised if model.casing else np.zeros(len(own))
        if self.language:
            self._add_language(own)
        self._number = (
            model.vocabulary.index
            if self.words is model.vocabulary.words
            else dict(zip(self.words, range(len(self.words)), strict=True))
        )
        self._rare = self.language.rare_words if self.language else {}

    def _add_language(self, own: Floats) -> None:
        assert self.language
        theirs, general = self.language.vocabulary, self.language.frequency
        if theirs is self.model.vocabulary:
            self.rows, self.frequency = np.arange(len(own)), general.clip(RARE)
            return
        self.rows = theirs.ids(self.words)
        lacking = np.setdiff1d(np.arange(len(theirs)), self.rows)
        self.frequency = np.where(self.rows == UNKNOWN, self.frequency, general[self.rows])
        self.words = [*self.words, *map(theirs.__getitem__, lacking.tolist())]
        self.rows = np.append(self.rows, lacking)
        self.frequency = np.append(self.frequency, general[lacking]).clip(RARE)
        self.capitalised = np.append(self.capitalised, self.language.capitalised[lacking])

    def __contains__(self, form: str) -> bool:
        return self.entry(form) is not None

    def entry(self, form: str) -> Entry | None:
        """None if it is no word. A word's possessive is one, and so are façade and tokenise."""
        number = self._number.get(form)
        if number is not None:
            word = number if number < len(self.model.vocabulary) else UNKNOWN
            frequency, capitalised = float(self.frequency[number]), float(self.capitalised[number])
            return Entry(word, int(self.rows[number]), frequency, capitalised)
        if form in self._rare or form in self.added:
            return Entry(UNKNOWN, UNKNOWN, self._rare.get(form, COMMON), 0.3)
        plain = _BRITISH_ISE.sub("iz", unaccented(form)) if self.language else form
        if plain != form:
            return self.entry(plain)
        if form.endswith("'s") and (owner := self.entry(form[:-2])):
            return Entry(UNKNOWN, UNKNOWN, max(RARE, owner.frequency / 500), owner.capitalised)
        return None

    def usual_form(self, form: str) -> str:
        entry, casing = self.entry(form), self.model.casing
        if entry is None or entry.capitalised < 0.7:
            return form
        return casing.capital_form(form) if casing else capitalise(form)

    def frequency_of(self, form: str) -> float:
        """0 for anything that no corpus has."""
        number = self._number.get(form)
        return 0 if number is None else float(self.frequency[number])

    def near(self, form: str, edits: int, common: bool = False) -> list[tuple[str, int]]:
        """The words within so many edits, each with its distance."""
        return (self._common_shapes if common else self._shapes).near(form, edits)

    def sounding_like(self, form: str) -> list[str]:
        return self._by_sound.get(metaphone(form), []) if self.language else []

    def novel_log_frequency(self, forms: Sequence[str]) -> Floats:
        """log P(a word is one that the dictionary lacks, and is spelt like this)."""
        ids = _letter_stream(self._letters.vocabulary, forms)
        logs = np.log(self._letters.probabilities(ids, chain(ids)).clip(1e-12))
        logs[ids == START] = np.log(self._novelty)
        return np.add.reduceat(logs, (ids == START).nonzero()[0])

    def warm_up(self) -> None:
        _ = self._shapes, self._common_shapes, self._letters, self.sounding_like("a")

    @cached_property
    def _novelty(self) -> float:
        """A corpus misses about as much as its words seen once hold (Good-Turing): half of them."""
        read = sum(model.word_count for model in self.model.models if isinstance(model, Model))
        if self.language or not read:
            return _NOVELTY
        return min(0.5, max(_NOVELTY, 0.5 * len(self.words) / read))

    @cached_property
    def _candidates(self) -> Ints:
        return np.fromiter(map(is_word, self.words), bool).nonzero()[0]

    def _at_least(self, frequency: float) -> list[str]:
        chosen = self._candidates[self.frequency[self._candidates] >= frequency]
        return [self.words[number] for number in chosen.tolist()]

    @cached_property
    def _shapes(self) -> Shapes:
        return Shapes([*self._at_least(0), *self._rare])

    @cached_property
    def _common_shapes(self) -> Shapes:
        return Shapes(self._at_least(COMMON))

    @cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        by_sound = defaultdict(list)
        for word in self._at_least(COMMON / 10):
            by_sound[metaphone(word)].append(word)
        return by_sound

    @cached_property
    def _letters(self) -> Model:
        words = self._at_least(0) or ["a"]
        words = words[:: 1 + len(words) // 30_000]
        letters = Vocabulary.of("".join(words))
        counts = count(_letter_stream(letters, words).astype(np.int32), letters, order=4)
        return from_counts(counts, Facts("characters", "kneser-ney"))


def _letter_stream(letters: Vocabulary, words: Iterable[str]) -> Ints:
    """Each word as a sentence of letters."""
    points = code_points("".join([f"\1{word}\2" for word in words]))
    known = code_points("".join(letters.words[len(MARKERS) :]))
    at = known.searchsorted(points)
    ids = np.where(known.take(at, mode="clip") == points, at + len(MARKERS), UNKNOWN)
    ids[points == 1], ids[points == 2] = START, END
    return ids
