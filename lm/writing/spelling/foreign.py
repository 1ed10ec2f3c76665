"""Finding the stretches of a sentence that are in another language, or in none.

It is a hidden Markov model with two states, which costs `_SWITCH` to leave and enter again.
"""

from math import log

import numpy as np

from lm.base.arrays import Bools, Floats, Ints
from lm.writing.spelling.channel import unaccented
from lm.writing.spelling.dictionary import RARE, Dictionary

_SWITCH = 7.0  # log-odds; more than any one word may give, and than three plain slips in a row
_MOST_PER_WORD = 4.0
_UNLISTED_ABROAD = log(2e-7)  # the frequency there of a word that is in no other language's list


def foreignness(form: str, known: bool, dictionary: Dictionary) -> float:
    """The log-odds that one word gives for its being in another language."""
    if not dictionary.language:
        return 0
    if not known and form in dictionary.lore.misspelt and len(form) > 3:
        return 0
    if not known and not unaccented(form).isascii():
        return _MOST_PER_WORD
    abroad = dictionary.lore.log_frequency_abroad(form) or _UNLISTED_ABROAD
    if known:
        entry = dictionary.entry(form)
        odds = abroad - max(log(entry.frequency) if entry else 0, _UNLISTED_ABROAD)
    else:
        odds = abroad - log(RARE)
    return max(-_MOST_PER_WORD, min(odds, _MOST_PER_WORD))


def foreign_stretches(odds: Floats, openings: Ints) -> Bools:
    """Which tokens are foreign, given each one's `foreignness` and where sentences begin."""
    foreign = np.zeros(len(odds), bool)
    bounds = [*openings.tolist(), len(odds)]
    for number in (np.add.reduceat(odds.clip(0), openings) > _SWITCH).nonzero()[0].tolist():
        sentence = slice(*bounds[number : number + 2])
        foreign[sentence] = _likeliest_states(odds[sentence].tolist())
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
