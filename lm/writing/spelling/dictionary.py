"""Which strings are words, how common each is, and which look like a given string."""

import re
from bisect import bisect_left
from functools import cached_property, lru_cache
from itertools import starmap
from math import log
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.english.letters import Letters
from lm.models.mixture import Mixture
from lm.models.model import Model
from lm.text.casing import capitalise
from lm.text.chunks import is_word
from lm.text.vocabulary import UNKNOWN
from lm.writing.spelling.channel import unaccented
from lm.writing.spelling.lore import Lore
from lm.writing.spelling.nearby import WordFinder

RARE = 2e-8  # the frequency of a dictionary word that no corpus has
COMMON = 2e-6  # about the 20,000 commonest words
NEVER = 1e-12  # stands in for 0, which has no logarithm
REMEMBERED_WORDS = 100_000
UNSEEN_CAPITALS = 0.3  # taken as the share of capitals, for a word that no corpus has
_HALF, _USUALLY_CAPITAL, _NEARLY_ALWAYS = 0.5, 0.7, 0.9
_USES_PER_POSSESSIVE = 500
_BRITISH_ISE = re.compile(r"(?<=\w{4})is(?=(?:e[sdr]?|ers|ing|ations?)$)")
_NOVELTY = 0.008  # how much of running text is words that a full dictionary lacks


class Entry(NamedTuple):
    word: int  # in the model's vocabulary
    row: int  # in the language's
    frequency: float
    capitalised: float  # the share of its uses inside a sentence

    @property
    def is_name(self) -> bool:
        return self.capitalised > _NEARLY_ALWAYS

    @property
    def is_plain(self) -> bool:
        return self.capitalised < _HALF


class Dictionary:
    """The words of the model and of its language."""

    def __init__(self, model: Mixture) -> None:
        self.model, self.language = model, model.language
        self.lore = Lore(self.language)
        own = model.distribution(()).astype(float)
        self.unknown_frequency = float(max(own[UNKNOWN], NEVER))
        self.words = model.vocabulary.words
        self.rows: Ints = np.zeros(len(own), np.int64)
        self.frequency: Floats = own.clip(RARE)
        self.capitalised = model.casing.capitalised if model.casing else np.zeros(len(own))
        self.rare, self._rare_frequency = self.lore.rare()
        if self.language:
            self._add_language(own)
        self.entry = lru_cache(REMEMBERED_WORDS)(self._entry)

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

    def _entry(self, form: str) -> Entry | None:
        """None if it is no word. A word's possessive is one, and so are façade and tokenise."""
        word = self.model.vocabulary.id(form)
        known = self.words[word] == form
        number = word if known else _place(self.words, form, len(self.model.vocabulary))
        if number is not None:
            frequency, capitalised = self.frequency.item(number), self.capitalised.item(number)
            return Entry(word, self.rows.item(number), frequency, capitalised)
        if (at := _place(self.rare, form)) is not None:
            return Entry(UNKNOWN, UNKNOWN, self._rare_frequency.item(at), UNSEEN_CAPITALS)
        plain = _BRITISH_ISE.sub("iz", unaccented(form)) if self.language else form
        if plain != form:
            return self.entry(plain)
        if form.endswith("'s") and (owner := self.entry(form[:-2])):
            frequency = max(RARE, owner.frequency / _USES_PER_POSSESSIVE)
            return Entry(UNKNOWN, UNKNOWN, frequency, owner.capitalised)
        return None

    def usual_form(self, form: str) -> str:
        entry, casing = self.entry(form), self.model.casing
        if entry is None or entry.capitalised < _USUALLY_CAPITAL or form in self.lore.ordinary:
            return form
        return casing.capital_form(form) if casing else capitalise(form)

    def frequency_of(self, form: str) -> float:
        """0 for anything that no corpus has."""
        entry = self.entry(form)
        return entry.frequency if entry and (entry.word, entry.row) != (UNKNOWN, UNKNOWN) else 0

    def as_common_as(self, frequency: float) -> list[str]:
        return [*map(self.words.__getitem__, (self.frequency >= frequency).nonzero()[0].tolist())]

    def near(self, form: str, edits: int, common: bool = False) -> list[tuple[str, int]]:
        """The words within so many edits, each with its distance."""
        finders = [self._common] if common else self._all
        found = dict(each for finder in finders for each in finder.near(form, edits))
        return [each for each in found.items() if is_word(each[0])]

    def novel_log_frequency(self, form: str) -> float:
        """log P(a word is one that the dictionary lacks, and is spelt like this)."""
        return log(self.novelty) + self._letters.log_probability(form)

    def warm_up(self) -> None:
        _ = self._all, self._common, self._letters, self.lore.sounding_like("a"), self.lore.respelt

    @cached_property
    def novelty(self) -> float:
        """A corpus misses about as much as its words seen once hold (Good-Turing): half of them."""
        read = sum(model.word_count for model in self.model.models if isinstance(model, Model))
        if self.language or not read:
            return _NOVELTY
        return min(_HALF, max(_NOVELTY, _HALF * len(self.words) / read))

    @cached_property
    def _all(self) -> list[WordFinder]:
        if not self.language:
            return [WordFinder(self.words)]
        own = [self.words[at] for at in (self.rows == UNKNOWN).nonzero()[0].tolist()]
        lists = {"words": self.language.vocabulary.words, "rare": self.rare}
        return [WordFinder(own), *starmap(self.lore.finder, lists.items())]

    @cached_property
    def _common(self) -> WordFinder:
        return WordFinder(self.as_common_as(COMMON))

    @cached_property
    def _letters(self) -> Letters:
        return self.lore.letters() or Letters.of(self.words)


def _place(ordered: list[str], form: str, low: int = 0) -> int | None:
    at = bisect_left(ordered, form, low)
    return at if at < len(ordered) and ordered[at] == form else None
