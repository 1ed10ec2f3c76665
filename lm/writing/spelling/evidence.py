"""What one passage says by itself, before the rest of its document is heard."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple


class Style(IntEnum):
    """How a word is written, and where."""

    LOWER = 1
    OPENING = 2  # with a capital that says nothing: at the start of a sentence, or in shouting
    CAPITAL = 3
    UPPER = 4


class Fault(Enum):
    """How what was meant became what was typed."""

    KEYS = auto()
    SOUND = auto()
    CONFUSION = auto()  # the two are in a confusion set
    TERM = auto()  # a slip of the keys, for a word that only the document or its folder knows
    SPACE = auto()
    DOUBLED = auto()
    CASE = auto()


class Standing(IntEnum):
    """What the lists say of a string."""

    MISSPELLING = 0  # one of the usual ones
    GARBLED = 1  # its letters are no likelier than ones drawn at random
    STRANGE = 2
    PLAUSIBLE = 3  # a derivation, a compound, an abbreviation, or a word of another language
    LISTED = 4  # in some wider list
    WORD = 5


class Option(NamedTuple):
    """What may have been meant, from its doubt's start to `end`. Logs are natural."""

    text: str  # in the case of what was typed
    end: int
    odds: float  # log-odds against what was typed, in hurried text
    slip: float  # the part of them that is log P(what was typed | this)
    fault: Fault


class Doubt(NamedTuple):
    """A string that is no word, or a word that something else rivals."""

    start: int
    end: int
    form: str
    style: Style
    standing: Standing
    prior: float  # log of how often it would be typed on purpose
    in_compound: bool
    sentence: tuple[int, int]
    english: float  # log-odds that its sentence is in the dictionary's language
    options: tuple[Option, ...]

    @property
    def known(self) -> bool:
        return self.standing is Standing.WORD

    def shifted(self, by: int) -> "Doubt":
        return self._replace(
            start=self.start + by,
            end=self.end + by,
            sentence=(self.sentence[0] + by, self.sentence[1] + by),
            options=tuple(each._replace(end=each.end + by) for each in self.options),
        )


@dataclass(frozen=True, slots=True)
class Evidence:
    text: str
    tally: Counter[str]  # adds up over a document: see `habits`
    doubts: tuple[Doubt, ...]

    def __bool__(self) -> bool:
        """False if it can never give an issue."""
        return bool(self.doubts)
