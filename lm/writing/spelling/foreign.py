"""Finding the stretches of a sentence that are in another language, or in none.

It is a hidden Markov model with two states: English, and the language that fits the sentence best.
"""

from math import log
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Array, Bools, Ints
from lm.writing.spelling.channel import unaccented
from lm.writing.spelling.dictionary import Dictionary
from lm.writing.spelling.lore import LANGUAGE_BITS

# Log-odds, set so that a child's sentence stays English and four words of French do not.
_SWITCH = 7.0  # the cost of leaving English and coming back
_MOST_PER_WORD = 4.0
_STRANGE_WORD = 1.5  # in no language's list; so five in a row are no slips
_UNLISTED = log(3e-7)  # the frequency in a language of a word that its list lacks
_CHANCE_MATCH = 1.0  # with twenty lists, a short word is always in some


class Foreignness(NamedTuple):
    """The log-odds that one word gives for its being in another language."""

    at_home: float  # in one of `languages`
    elsewhere: float
    languages: int  # a bit each


def foreignness(form: str, known: bool, dictionary: Dictionary) -> Foreignness:
    if not dictionary.language:
        return Foreignness(0, 0, 0)
    entry, (abroad, languages) = dictionary.entry(form), dictionary.lore.abroad(form)
    if not known and not unaccented(form).isascii():
        return Foreignness(_MOST_PER_WORD, _MOST_PER_WORD, languages)
    english = max(log(entry.frequency), _UNLISTED) if entry else _UNLISTED
    if known:
        elsewhere = max(-_MOST_PER_WORD, _UNLISTED - english)
    else:
        elsewhere = 0 if form in dictionary.lore.misspelt else _STRANGE_WORD
    at_home = min(abroad - english - _CHANCE_MATCH, _MOST_PER_WORD)
    return Foreignness(max(at_home, elsewhere), elsewhere, languages)


def foreign_stretches(words: Array, openings: Ints) -> Bools:
    """Which tokens are foreign, given their `Foreignness` and where sentences open."""
    foreign, bounds = np.zeros(len(words), bool), [*openings.tolist(), len(words)]
    suspect = np.add.reduceat(words["at_home"].clip(0), openings) > _SWITCH
    for number in suspect.nonzero()[0].tolist():
        span = slice(*bounds[number : number + 2])
        listed = words["languages"][span] >> np.arange(LANGUAGE_BITS)[:, None] & 1
        odds = np.where(listed, words["at_home"][span], words["elsewhere"][span])
        foreign[span] = _likeliest_states(odds[odds.sum(axis=1).argmax()].tolist())
    return foreign


def _likeliest_states(odds: list[float]) -> list[bool]:
    """Viterbi's algorithm. With two states, it need only know how far the second one leads."""
    cost, lead = _SWITCH / 2, -_SWITCH / 2
    leads = []
    for each in odds:
        lead = max(-cost, min(lead, cost)) + each
        leads.append(lead)
    states, foreign = [], False
    for lead in reversed(leads):
        foreign = lead > (-cost if foreign else cost)
        states.append(foreign)
    return states[::-1]
