"""The words that a string which is no word may stand for, and the log-odds of each slip."""

from collections.abc import Iterator
from heapq import nlargest
from math import inf, log

from rapidfuzz.distance import OSA

from lm.english.sounds import respell, sounds_apart
from lm.text.keyboard import ABOVE_SPACE
from lm.writing.spelling.channel import Channel, unaccented
from lm.writing.spelling.dictionary import COMMON, RARE, Dictionary
from lm.writing.spelling.evidence import Fault, Style

# Natural logs, set on the same mistakes as those of `readings`.
MISTYPED = -4.6  # that a word comes out as no word, 1 in 100; the channel says which
CHANNEL_POWER = 1.1  # lists of misspellings overstate the far-fetched ones
BY_SOUND, PER_SOUND_EDIT = -4.5, -4.0  # of those, that it is spelt by ear; and for each wrong sound
SPACE_LOST, SPACE_MISSED = -4.6, -7.4  # that a space is left out, or the key above it is struck
LISTED_FIX = 2.0  # further, for the word that a usual misspelling is listed with
LEAST_LISTED = -5.0  # however far that word is, it counts as one likely edit
INFLECTED = -6.0  # a corpus has few of a word's endings, so a new one is seldom a slip
_PER_EDIT = -4.0  # a rough cost, by which words are chosen for the channel to weigh
_MOST_WEIGHED = 15
_LONG_ENOUGH, _PER_LETTER = 4, 10.0  # a shorter word must be so much commoner for each letter
_TWO_EDITS, _THREE_EDITS = 4, 9  # the lengths from which a string may be so far from its word


class Corrector:
    def __init__(self, dictionary: Dictionary, channel: Channel) -> None:
        self._dictionary, self._channel = dictionary, channel

    def corrections(
        self, form: str, style: Style, vouched: bool = False
    ) -> dict[str, tuple[float, Fault]]:
        """A far word can't beat a string that is `vouched` for, so the slow search is spared."""
        dictionary = self._dictionary
        if dictionary.language and not unaccented(form).isascii():
            return {}  # no slip of the fingers gives another alphabet's letter
        named = style in (Style.CAPITAL, Style.UPPER)
        far = len(form) >= _THREE_EDITS and not (named or vouched)
        edits = 1 + (len(form) >= _TWO_EDITS) + far
        distances = dict[str, float](dictionary.near(form, edits, common=True))
        if not named:  # a rare word can't make up for one more edit
            distances.update(dictionary.near(form, 1 + far))
        apart = {} if named else self.by_ear(form)
        distances |= {word: min(1 + n, distances.get(word, 1 + n)) for word, n in apart.items()}

        def promise(word: str) -> float:
            return log(dictionary.frequency_of(word) + RARE) + _PER_EDIT * distances[word]

        found = {words: (MISTYPED + odds, Fault.SPACE) for words, odds in self._splits(form)}
        for word in nlargest(_MOST_WEIGHED, distances, promise):
            by_keys = mistyped(form, word, self._channel)
            by_sound = MISTYPED + BY_SOUND + PER_SOUND_EDIT * apart.get(word, inf)
            if not dictionary.language and _same_stem(word, form):
                by_keys += INFLECTED
            heard = by_sound > by_keys and not is_one_slip(form, word)
            found[word] = max(by_keys, by_sound), Fault.SOUND if heard else Fault.KEYS
        if usual := dictionary.lore.usually_meant(form):
            odds, fault = found.get(usual, (-inf, Fault.KEYS))
            found[usual] = max(odds + LISTED_FIX, MISTYPED + LEAST_LISTED), fault
        return found

    def by_ear(self, form: str) -> dict[str, float]:
        """The words that sound alike, each with how many edits apart the sounds are."""
        heard = respell(form)
        return {
            word: min(sounds_apart(heard, each) for each in spellings)
            for word, *spellings in self._dictionary.lore.sounding_like(form)
            if word != form
        }

    def stands_alone(self, word: str) -> bool:
        """Whether it is common enough to be no accident."""
        return self._dictionary.frequency_of(word) > COMMON * _PER_LETTER ** max(
            0, _LONG_ENOUGH - len(word)
        )

    def _splits(self, form: str) -> Iterator[tuple[str, float]]:
        for at in range(1, len(form)):
            if self.stands_alone(form[:at]):
                if self.stands_alone(form[at:]):
                    yield f"{form[:at]} {form[at:]}", SPACE_LOST
                if form[at] in ABOVE_SPACE and self.stands_alone(form[at + 1 :]):
                    yield f"{form[:at]} {form[at + 1 :]}", SPACE_MISSED


def mistyped(typed: str, meant: str, channel: Channel) -> float:
    """log P(a word comes out as this string that is no word)."""
    return MISTYPED + CHANNEL_POWER * channel.log_probability(typed, meant)


def is_one_slip(typed: str, meant: str) -> bool:
    return OSA.distance(typed, meant) == 1


def _same_stem(one: str, other: str) -> bool:
    stem = max(len(one), len(other)) - 1
    return one[:stem] == other[:stem]
