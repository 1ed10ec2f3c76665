"""What a whole document says about how to read each part of it.

A tally counts the uses of each string that is in doubt, and a few totals. Keys for anything but
a string's uses begin with a mark that no word has.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import log
from types import MappingProxyType
from typing import NamedTuple

from lm.text.chunks import fold
from lm.writing.spelling.evidence import Doubt, Fault, Standing

WORDS, FOREIGN_WORDS, CURLY, STRAIGHT = "#words", "#foreign", "#curly", "#straight"
_VOTE, _MISTAKE, _USUAL = "#", "!", "?"
US, GB = "us", "gb"
OXFORD = "oxford"  # British, with -ize as well as -ise

_RARE_WORD = -13.0  # the log frequency below which a word, too, may be the document's term: "iff"
MOST_USES = 4  # using a strange word more often than this earns it no more trust
SURE = 5.0  # the log-odds from which a mistake counts toward the document's rate
HURRIED_RATE = 1 / 150  # sure mistakes per word, in the text that the error rates were set on
PRIOR_MISTAKES = 1.5  # before a document is read, it is taken to have made so many at that rate
MOST_CARE = -2.5  # even well-edited text has a mistake in about 2,000 words
_CARE_STEP = 0.5  # coarse, so that a keystroke seldom changes it
_MOSTLY_FOREIGN = 0.3  # of its words; the rest may be more of the same that went unrecognised


class Habits(NamedTuple):
    care: float = 0  # what to add to the log-odds of any mistake: 0 for hurried text, else less
    dialect: str | None = None
    apostrophe: str = "'"
    foreign: bool = False  # whether much of it is in another language
    words: Mapping[str, str] = MappingProxyType({})  # the project's as written, by folded form
    uses: Mapping[str, int] = MappingProxyType({})  # of the doubted strings that recur


def vote_for(dialect: str) -> str:
    return _VOTE + dialect


def marks_of(doubt: Doubt) -> list[str]:
    """What a doubt adds to the tally."""
    odds = max((each.odds for each in doubt.options if each.fault is not Fault.CASE), default=0)
    named = doubt.form[:2] not in ("i", "i'") and any(o.fault is Fault.CASE for o in doubt.options)
    counted = [doubt.form] if named or not doubt.known or doubt.prior < _RARE_WORD else []
    if odds < SURE:
        return counted
    return [*counted, (_USUAL if doubt.standing is Standing.MISSPELLING else _MISTAKE) + doubt.form]


def habits_of(
    tally: Mapping[str, int],
    dialect: str | None,
    words: Iterable[str],
    others: Mapping[str, int],
) -> Habits:
    """`others` is the sum of the tallies of the folder's other files."""
    own = _by_form(tuple(words))
    uses = {
        form: min(MOST_USES, total)
        for form, count in tally.items()
        if count > 0 and (total := count + others.get(form, 0)) > 1 and form[0].isalpha()
    }
    # A slip seldom recurs, so one that does is more likely a term.
    mistakes = sum(
        count if key[0] == _USUAL else key[1:] not in uses
        for key, count in tally.items()
        if count > 0 and key[0] in (_MISTAKE, _USUAL) and key[1:] not in own
    )
    written, foreign = tally.get(WORDS, 0), tally.get(FOREIGN_WORDS, 0)
    care = log((mistakes + PRIOR_MISTAKES) / (written * HURRIED_RATE + PRIOR_MISTAKES))
    return Habits(
        max(MOST_CARE, min(0, _CARE_STEP * round(care / _CARE_STEP))),
        _dialect(dialect, tally, others),
        "’" if tally.get(CURLY, 0) > tally.get(STRAIGHT, 0) else "'",
        foreign > _MOSTLY_FOREIGN * (written + foreign),
        own,
        uses,
    )


def _dialect(chosen: str | None, *tallies: Mapping[str, int]) -> str | None:
    """The one that was chosen, or else that of the first tally which leans either way."""
    for tally in tallies:
        us, gb = tally.get(vote_for(US), 0), tally.get(vote_for(GB), 0)
        chosen = chosen or (US if us > gb else GB if gb > us else None)
    return OXFORD if chosen == GB and tallies[0].get(vote_for(OXFORD)) else chosen


@lru_cache(maxsize=8)
def _by_form(words: tuple[str, ...]) -> Mapping[str, str]:
    return {fold(word): word for word in words}
