"""What a token might have been meant as, and how likely each is before its sentence is looked at.

All numbers here are natural logs. docs/spelling.md says how the rates were set.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from heapq import nlargest
from itertools import permutations
from math import log
from typing import NamedTuple

from rapidfuzz.distance import OSA

from lm.english.offensive import is_offensive
from lm.english.sounds import respell
from lm.ngrams.trie import MISSING
from lm.text.chunks import fold, is_word
from lm.text.keyboard import ABOVE_SPACE
from lm.text.vocabulary import UNKNOWN
from lm.writing.spelling.channel import Channel, unaccented
from lm.writing.spelling.dictionary import COMMON, RARE, Dictionary, Entry

MISTYPED = -4.6  # that a word comes out as no word; the channel says which
MISTYPED_AS_WORD = -2.0  # that it comes out as another word
MISTYPED_NAME = -2.0  # further, if what came out has a capital: names come in every spelling
CHANNEL_POWER = 1.1  # lists of misspellings overstate the far-fetched ones
BY_SOUND, PER_SOUND_EDIT = -4.5, -3.5
SPACE_LOST, SPACE_MISSED, SPACE_ADDED = -4.6, -7.4, -7.5
FAMILIAR = 0.5  # see `lopsidedness`
NOVEL, NOVEL_SLOPE = -8.0, 0.65  # a model of letters is too sure what a new word looks like
ABBREVIATION = -15.0  # the frequency of any few consonants, or of a word drawn out: "zsh", "sooo"
INFLECTED = -6.0
USER_CONFUSION = -3.0
MOST_USES = 4  # using a strange word more often than this earns it no more trust
_MOST_READINGS = 10
_ON_PURPOSE = re.compile(r"[b-df-hj-np-tv-xz]{2,4}|.*(.)\1{3}.*|.{0,4}(.)\2\2")


class Style(IntEnum):
    """How a word is written, and where."""

    LOWER = 1
    OPENING = 2  # with a capital, at the start of a sentence
    CAPITAL = 3
    UPPER = 4


class Reading(NamedTuple):
    words: tuple[str, ...]  # one, or two if a space was lost
    prior: float  # log (the frequency of the words * P(what was typed | them))
    span: int  # how many tokens it stands for
    first: int  # the words' ids in the model
    second: int
    row: int  # the first word's id in the language
    expected: float  # log of the frequency of those ids, which context is measured against


class Readings:
    def __init__(
        self,
        dictionary: Dictionary,
        confusions: Iterable[Iterable[str]] = (),
        blocked: Iterable[str] = (),
    ) -> None:
        self.dictionary, language = dictionary, dictionary.language
        self._channel = Channel(language.edits if language else {})
        self._regional = language.regional if language else frozenset()
        self._blocked = set(blocked)
        self._confused: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for pair, odds in (language.confusions if language else {}).items():
            typed, _, meant = pair.partition(">")
            self._confused[typed][meant] = odds
        for words in confusions:
            for typed, meant in _differences(words):
                self._confused[typed][meant] = USER_CONFUSION
        for method in ("knows", "as_typed", "rivals", "neighbours", "corrections"):
            setattr(self, method, lru_cache(maxsize=50_000)(getattr(self, method)))

    def knows(self, form: str) -> bool:
        return form in self.dictionary or not is_word(form)

    def as_typed(self, form: str, style: Style) -> Reading:
        if form in self.dictionary:
            return self.meaning(form, style, 0)
        spelling = float(self.dictionary.novel_log_frequency([form])[0])
        spelling = NOVEL + NOVEL_SLOPE * spelling
        if _ON_PURPOSE.fullmatch(form):
            spelling = max(spelling, ABBREVIATION)
        prior = spelling + _case_odds(0.6, style)
        expected = log(self.dictionary.unknown_frequency)
        return Reading((form,), prior, 1, UNKNOWN, MISSING, UNKNOWN, expected)

    def rivals(self, typed: str, style: Style) -> list[Reading]:
        """What one word, or two, is often written in place of."""
        rivals = self._confused.get(typed, {}).items()
        span = typed.count(" ") + 1
        return [
            self.meaning(meant, style, odds + MISTYPED_NAME * (style is Style.CAPITAL), span)
            for meant, odds in rivals
            if self._may_offer(meant)
        ]

    def joined(self, first: str, second: str, style: Style) -> list[Reading]:
        """The readings of two tokens as one."""
        if f"{first} {second}" in self._confused:
            return self.rivals(f"{first} {second}", style)
        if self.dictionary.frequency_of(first + second) < COMMON / 4 or not self._may_offer(
            first + second
        ):
            return []
        return [self.meaning(first + second, style, SPACE_ADDED, span=2)]

    def neighbours(self, form: str, style: Style) -> list[Reading]:
        """Common words that are one slip away from a real word."""
        if _ON_PURPOSE.fullmatch(form):
            return []
        found = {
            word: MISTYPED_AS_WORD
            + self._channel.log_probability(form, word)
            + FAMILIAR * self.lopsidedness(form, word)
            for word, _ in self.dictionary.near(form, 1, common=True)
            if word not in self._confused.get(form, ())
            and word != unaccented(form)
            and not word.endswith("'s")
            and self._regional.isdisjoint((word, form))
        }
        return self._likeliest(found, style, _MOST_READINGS // 2)

    def corrections(self, form: str, style: Style, uses: int = 1) -> list[Reading]:
        """What a string that is no word may be. Slips seldom repeat, so `uses` makes them rarer."""
        if self.dictionary.language and not unaccented(form).isascii():
            return []  # no slip of the fingers gives another alphabet's letter
        named = style in (Style.CAPITAL, Style.UPPER)
        reach = 1 if len(form) < 4 else 2 if len(form) < 9 or named else 3
        distances = dict(self.dictionary.near(form, reach, common=named))
        alike = [] if named else self.dictionary.sounding_like(form)
        apart = {word: OSA.distance(respell(form), respell(word)) for word in alike if word != form}
        distances |= {word: min(1 + apart[word], distances.get(word, 99)) for word in apart}
        frequency = self.dictionary.frequency_of
        found = dict(self._splits(form))
        for word in nlargest(25, distances, lambda w: log(frequency(w) + RARE) - 4 * distances[w]):
            by_sound = BY_SOUND + PER_SOUND_EDIT * apart[word] if word in apart else -99
            found[word] = max(CHANNEL_POWER * self._channel.log_probability(form, word), by_sound)
        rate = MISTYPED + MISTYPED_NAME * {Style.LOWER: 0, Style.OPENING: 0.5}.get(style, 1)
        repeats = 1 + 0.5 * (uses - 1)
        found = {words: rate + repeats * odds for words, odds in found.items()}
        if not self.dictionary.language:  # a corpus has few of a word's endings
            found |= {word: found[word] + INFLECTED for word in found if _same_stem(word, form)}
        if style is not Style.LOWER:  # and one name is seldom a slip for another
            found |= {
                word: found[word] + MISTYPED_NAME for word in found if self._is_rare_name(word)
            }
        return self._likeliest(found | self._confused.get(form, {}), style, _MOST_READINGS)

    def meaning(self, text: str, style: Style, odds: float, span: int = 1) -> Reading:
        words = tuple(text.split())
        entries = [
            self.dictionary.entry(word) or Entry(UNKNOWN, UNKNOWN, RARE, 0) for word in words
        ]
        prior = odds + sum(log(entry.frequency) for entry in entries)
        if words[0] != "i" and not words[0].startswith("i'"):
            prior += _case_odds(entries[0].capitalised, style)
        expected = sum(
            log(self.dictionary.unknown_frequency if entry.word == UNKNOWN else entry.frequency)
            for entry in entries
        )
        second = entries[1].word if len(words) > 1 else MISSING
        return Reading(words, prior, span, entries[0].word, second, entries[0].row, expected)

    def lopsidedness(self, typed: str, meant: str) -> float:
        """How much commoner `typed` is. People write a common word for a rare one more readily."""
        entries = [self.dictionary.entry(word) for word in (typed, meant)]
        return log(entries[0].frequency / entries[1].frequency) if entries[0] and entries[1] else 0

    def _is_rare_name(self, word: str) -> bool:
        entry = self.dictionary.entry(word)
        return entry is not None and entry.capitalised > 0.9 and entry.frequency < 5 * COMMON

    def _may_offer(self, text: str) -> bool:
        return not any(word in self._blocked or is_offensive(word) for word in text.split())

    def _likeliest(self, found: dict[str, float], style: Style, most: int) -> list[Reading]:
        allowed = (text for text in found if self._may_offer(text))
        readings = [self.meaning(text, style, found[text]) for text in allowed]
        return nlargest(most, readings, lambda reading: reading.prior + 3 * len(reading.words))

    def _splits(self, form: str) -> Iterator[tuple[str, float]]:
        def stands_alone(word: str) -> bool:
            return self.dictionary.frequency_of(word) > COMMON * 10.0 ** max(0, 4 - len(word))

        for at in range(1, len(form)):
            if stands_alone(form[:at]):
                if stands_alone(form[at:]):
                    yield f"{form[:at]} {form[at:]}", SPACE_LOST
                if form[at] in ABOVE_SPACE and stands_alone(form[at + 1 :]):
                    yield f"{form[:at]} {form[at + 1 :]}", SPACE_MISSED


def _same_stem(one: str, other: str) -> bool:
    stem = max(len(one), len(other)) - 1
    return one[:stem] == other[:stem]


def _case_odds(capitalised: float, style: Style) -> float:
    """log P(a word is written in this style), given how often it has a capital."""
    if style is Style.LOWER:
        return log(max(1 - capitalised, 0.03))
    return log(max(capitalised, 0.02)) if style is Style.CAPITAL else 0


def _differences(confusable: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each (typed, meant) pair in a set, less the words that the two share at either end."""
    for typed, meant in permutations({tuple(fold(text).split()) for text in confusable}, 2):
        while min(len(typed), len(meant)) > 1 and typed[0] == meant[0]:
            typed, meant = typed[1:], meant[1:]
        while min(len(typed), len(meant)) > 1 and typed[-1] == meant[-1]:
            typed, meant = typed[:-1], meant[:-1]
        if typed and meant and max(len(typed), len(meant)) <= 2:
            yield " ".join(typed), " ".join(meant)
