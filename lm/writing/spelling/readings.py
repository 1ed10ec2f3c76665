"""What a token might have been meant as, and how likely each is before its sentence is looked at.

All rates are natural logs. Those of mistakes were set on web text, typo fixes and children's
writing in which people had marked them: see docs/accuracy.md.
"""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from heapq import nlargest
from itertools import permutations
from math import log
from typing import NamedTuple

import numpy as np

from lm.english.offensive import is_offensive
from lm.ngrams.trie import MISSING
from lm.text.chunks import fold, is_word
from lm.text.vocabulary import UNKNOWN
from lm.writing.spelling.channel import Channel, unaccented
from lm.writing.spelling.corrections import PER_SOUND_EDIT, Corrector, is_one_slip
from lm.writing.spelling.dictionary import (
    COMMON,
    RARE,
    REMEMBERED_WORDS,
    UNSEEN_CAPITALS,
    Dictionary,
    Entry,
)
from lm.writing.spelling.evidence import Fault, Standing, Style
from lm.writing.spelling.novelty import is_on_purpose, novelty

MISTYPED_AS_WORD = -2.0  # that a word comes out as another word; the channel says which
MISTYPED_NAME = -2.0  # further, if what came out has a capital: names come in every spelling
_OPENING_NAME = 0.5  # the part of that which holds where any word would have a capital
_FAMOUS = 5 * COMMON  # a commoner name is mistyped like any word
FAMILIAR = 0.5  # see `lopsidedness`
SPELT_BY_EAR = -6.0  # that a word comes out as a rare one that sounds the same: enuff, cud
_DWARFED = -log(300)  # nearer than this, it may be how another country spells it: cheque, gaol
SPACE_ADDED, SPACE_MOVED = -7.5, -8.0
USER_CONFUSION = -3.0
_NEW_WORD_CAPITALS = 0.6  # most words that a dictionary lacks are names
_LEAST_LOWER, _LEAST_CAPITAL = 0.03, 0.02  # any word is written either way this often
_SECOND_WORD = 3.0  # in shortlisting, what context usually adds to a reading of two words
_MOST_CORRECTIONS, _MOST_SLIPS = 10, 5  # the readings of one token that context is asked about
_SHORT = 3  # letters; almost any string so short is some word or name
_JOINABLE = COMMON / 4  # the rarest word that two others may be the halves of
_ADDED = Entry(UNKNOWN, UNKNOWN, COMMON, UNSEEN_CAPITALS)
_UNHEARD_OF = Entry(UNKNOWN, UNKNOWN, RARE, 0)

# A reading's numbers, laid out so that many readings join into one array.
NUMBERS = np.dtype(
    [
        ("prior", "<f8"),  # log (the frequency of the words * P(what was typed | them))
        ("expected", "<f8"),  # log of the frequency of the ids, which context is measured against
        ("span", "<i4"),  # how many tokens it stands for
        ("first", "<i4"),  # the words' ids in the model
        ("second", "<i4"),
        ("row", "<i4"),  # the first word's id in the language
    ]
)
pack = struct.Struct("<2d4i").pack


class Reading(NamedTuple):
    text: str  # one word, or two
    prior: float
    span: int
    slip: float  # log P(what was typed | the text)
    fault: Fault | None  # None for what was typed
    numbers: bytes


class Readings:
    """`words` are the user's own. Neither they nor `blocked` ones are ever questioned."""

    def __init__(
        self,
        dictionary: Dictionary,
        confusions: Iterable[Iterable[str]] = (),
        words: Iterable[str] = (),
        blocked: Iterable[str] = (),
    ) -> None:
        self.dictionary, language = dictionary, dictionary.language
        self.channel = Channel(language.edits if language else {})
        self._corrector = Corrector(dictionary, self.channel)
        self._blocked = set(map(fold, blocked))
        self.added = {*map(fold, words), *self._blocked}
        self._confused: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for pair, odds in (language.confusions if language else {}).items():
            typed, _, meant = pair.partition(">")
            self._confused[typed][meant] = odds
        for each in confusions:
            for typed, meant in _differences(each):
                self._confused[typed][meant] = USER_CONFUSION
        self.confused_pairs = {typed for typed in self._confused if " " in typed}
        remembered = lru_cache(REMEMBERED_WORDS)
        self.knows, self.may_offer = remembered(self._knows), remembered(self._may_offer)
        self.strange, self.together = remembered(self._strange), remembered(self._together)
        self.rivals, self.neighbours = remembered(self._rivals), remembered(self._neighbours)

    def _entry(self, form: str) -> Entry | None:
        entry = self.dictionary.entry(form)
        return _ADDED if entry is None and form.removesuffix("'s") in self.added else entry

    def _knows(self, form: str) -> bool:
        return self._entry(form) is not None or not is_word(form)

    def is_dubious(self, form: str) -> bool:
        """Whether it is no word, or so short and so unusual that it is one only by chance."""
        entry = self._entry(form)
        if entry is None:
            return True
        return len(form) <= _SHORT and (entry.frequency < COMMON or not entry.is_plain)

    def _may_offer(self, text: str) -> bool:
        return not any(word in self._blocked or is_offensive(word) for word in text.split())

    @cached_property
    def joinable(self) -> set[str]:
        """What two tokens may be read as together, less the space between them."""
        pairs = (pair.replace(" ", "") for pair in self.confused_pairs)
        return {*self.dictionary.as_common_as(_JOINABLE), *pairs}

    def _strange(self, form: str, style: Style) -> tuple[Reading, Standing, list[Reading]]:
        """A string that is no word as it was typed, what speaks for it, and what else it may be."""
        prior, standing = novelty(form, self.dictionary)
        prior += _case_odds(_NEW_WORD_CAPITALS, style)
        fixes = self._corrections(form, style, vouched=standing >= Standing.PLAUSIBLE)
        if fixes and not self.may_offer(fixes[0].text) and fixes[0].prior > prior:
            # It is a slip for a word that may not be offered, so any other would be a wrong fix.
            prior, standing = fixes[0].prior, Standing.PLAUSIBLE
            fixes = []
        expected = log(self.dictionary.unknown_frequency)
        typed = Reading(
            form, prior, 1, 0, None, pack(prior, expected, 1, UNKNOWN, MISSING, UNKNOWN)
        )
        return typed, standing, [fix for fix in fixes if self.may_offer(fix.text)]

    def corrections(self, form: str, style: Style) -> list[Reading]:
        """What a string may be, if it is taken to be no word."""
        return [fix for fix in self._corrections(form, style) if self.may_offer(fix.text)]

    def _corrections(self, form: str, style: Style, vouched: bool = False) -> list[Reading]:
        found = self._corrector.corrections(form, style, vouched)
        found |= {
            meant: (odds, Fault.CONFUSION) for meant, odds in self._confused.get(form, {}).items()
        }
        if style is not Style.LOWER:
            found = {
                meant: (odds + self._name_odds(meant, style), fault)
                for meant, (odds, fault) in found.items()
            }
        fixes = [self.meaning(meant, style, *each) for meant, each in found.items()]
        return nlargest(_MOST_CORRECTIONS, fixes, _promise)

    def _name_odds(self, meant: str, style: Style) -> float:
        """What has a capital may be a name, and one name is seldom a slip for another."""
        entry = self._entry(meant)
        is_name = entry is not None and entry.is_name and entry.frequency < _FAMOUS
        return MISTYPED_NAME * (is_name + (_OPENING_NAME if style is Style.OPENING else 1))

    def _rivals(self, typed: str, style: Style) -> list[Reading]:
        """What one word, or two, is often written in place of."""
        if typed not in self._confused or typed in self.added:
            return []
        named, span = MISTYPED_NAME * (style is Style.CAPITAL), typed.count(" ") + 1
        return [
            self.meaning(meant, style, odds + named, Fault.CONFUSION, span)
            for meant, odds in self._confused[typed].items()
            if self.may_offer(meant)
        ]

    def _neighbours(self, form: str, style: Style) -> list[Reading]:
        """Common words that are one slip away from a real word."""
        entry = self._entry(form)
        if entry is None or form in self.added:
            return []
        found = None if entry.row == UNKNOWN else self.dictionary.lore.slips(entry.row)
        return [
            self.meaning(
                meant, style, odds, Fault.KEYS if is_one_slip(form, meant) else Fault.SOUND
            )
            for meant, odds in (self.slips(form) if found is None else found).items()
            if self.may_offer(meant) and meant not in self._confused.get(form, ()) and meant != form
        ]

    def slips(self, form: str) -> dict[str, float]:
        """The log-odds that a real word is a slip for each of its likeliest neighbours."""
        if len(form) < 2 or form.endswith("'s") or is_on_purpose(form):
            return {}
        language, frequency = self.dictionary.language, self.dictionary.frequency_of
        found = {
            word: MISTYPED_AS_WORD
            + self.channel.log_probability(form, word)
            + FAMILIAR * self.lopsidedness(form, word)
            for word, _ in self.dictionary.near(form, 1, common=True)
            if not (language and {word, form} & language.regional)
        }
        for word, odds in self._misheard(form):
            found[word] = max(odds, found.get(word, odds))
        found = {
            word: odds
            for word, odds in found.items()
            if word != unaccented(form)
            and word not in self._confused.get(form, ())
            and not word.endswith("'s")
            and not self._is_short_name(word)
        }
        likeliest = nlargest(_MOST_SLIPS, found, lambda word: found[word] + log(frequency(word)))
        return {word: found[word] for word in likeliest}

    def _is_short_name(self, word: str) -> bool:
        """Some name or acronym is beside every short word, and is hardly ever what was meant."""
        entry = self._entry(word) if len(word) <= _SHORT + 1 else None
        return entry is not None and entry.is_name and word.partition("'")[0] != "i"

    def _misheard(self, form: str) -> Iterator[tuple[str, float]]:
        """The far commoner words that a rare one sounds like."""
        if self.dictionary.frequency_of(form) < COMMON:
            for word, apart in self._corrector.by_ear(form).items():
                alike = apart < 1 and len(form) < len(word) + (apart == 0)  # the ear simplifies
                if alike and self.lopsidedness(form, word) < _DWARFED:
                    yield word, SPELT_BY_EAR + PER_SOUND_EDIT * apart

    def _together(self, first: str, second: str, style: Style) -> list[Reading]:
        """The readings of two tokens at once."""
        if self.added & {first, second} or is_offensive(first) or is_offensive(second):
            return []
        if f"{first} {second}" in self.confused_pairs:
            return self.rivals(f"{first} {second}", style)
        found = {}
        if self.dictionary.frequency_of(first + second) >= _JOINABLE:
            found[first + second] = SPACE_ADDED, Fault.SPACE
        if self.is_dubious(first) or self.is_dubious(second):
            for at in (len(first) - 1, len(first) + 1):
                parts = (first + second)[:at], (first + second)[at:]
                if all(map(self._corrector.stands_alone, parts)):
                    found[" ".join(parts)] = SPACE_MOVED, Fault.SPACE
        return self._offered(found, style, span=2)

    def _offered(
        self, found: Mapping[str, tuple[float, Fault]], style: Style, span: int
    ) -> list[Reading]:
        return [self.meaning(t, style, *found[t], span) for t in found if self.may_offer(t)]

    def meaning(
        self, text: str, style: Style, slip: float, fault: Fault | None, span: int = 1
    ) -> Reading:
        word, _, second = text.partition(" ")
        entry = self._entry(word) or _UNHEARD_OF
        prior, expected, second_id = slip + log(entry.frequency), self._expected(entry), MISSING
        if word != "i" and not word.startswith("i'"):
            prior += _case_odds(entry.capitalised, style)
        if second:
            other = self._entry(second) or _UNHEARD_OF
            prior, expected = prior + log(other.frequency), expected + self._expected(other)
            second_id = other.word
        numbers = pack(prior, expected, span, entry.word, second_id, entry.row)
        return Reading(text, prior, span, slip, fault, numbers)

    def _expected(self, entry: Entry) -> float:
        return log(self.dictionary.unknown_frequency if entry.word == UNKNOWN else entry.frequency)

    def lopsidedness(self, typed: str, meant: str) -> float:
        """How much commoner `typed` is. People write a common word for a rare one more readily."""
        entries = [self._entry(word) for word in (typed, meant)]
        return log(entries[0].frequency / entries[1].frequency) if entries[0] and entries[1] else 0


def _promise(reading: Reading) -> float:
    return reading.prior + _SECOND_WORD * (" " in reading.text)


def _case_odds(capitalised: float, style: Style) -> float:
    """log P(a word is written in this style), given how often it has a capital."""
    if style is Style.LOWER:
        return log(max(1 - capitalised, _LEAST_LOWER))
    return log(max(capitalised, _LEAST_CAPITAL)) if style is Style.CAPITAL else 0


def _differences(confusable: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each (typed, meant) pair in a set, less the words that the two share at either end."""
    for typed, meant in permutations({tuple(fold(text).split()) for text in confusable}, 2):
        while min(len(typed), len(meant)) > 1 and typed[0] == meant[0]:
            typed, meant = typed[1:], meant[1:]
        while min(len(typed), len(meant)) > 1 and typed[-1] == meant[-1]:
            typed, meant = typed[:-1], meant[:-1]
        if typed and meant and max(len(typed), len(meant)) <= 2:
            yield " ".join(typed), " ".join(meant)
