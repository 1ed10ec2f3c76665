"""Whether a fix is so sure that it may be made without asking.

The odds know only the words that were weighed, so most of these tests look for signs that the right
reading was never among them. Each was set by reading the changes to manuals and source trees.
"""

from bisect import bisect_left
from math import inf
from operator import attrgetter

from rapidfuzz.distance import OSA

from lm.text.chunks import fold
from lm.writing.spelling.evidence import Doubt, Evidence, Fault, Option, Standing, Style
from lm.writing.spelling.lore import Lore

CERTAIN_SHARE = 0.9  # of the probability of all the fixes
# The log-odds against what was typed. The more that speaks for a string, the less they are trusted.
CERTAIN_ODDS = {
    Standing.MISSPELLING: 1.0,
    Standing.GARBLED: 4.0,
    Standing.STRANGE: 4.0,
    Standing.PLAUSIBLE: 6.0,
    Standing.LISTED: inf,
    Standing.WORD: 9.0,
}
CERTAIN_NAME = 3.0  # further, for what looks like a name
CERTAIN_CAPITAL = 2.0  # for THe. A missing capital may be a style, and is never certain
_LONGEST_TAG, _LONGEST_SHORT_NAME, _LETTERS_PER_EDIT = 4, 6, 5
_QUOTES, _TYPOGRAPHY = "\"'“”‘’", "’‘“”—–…"
_SIGILS, _CLOSERS = ":{|<$%@#&*=+~^", "{}|<>=*"  # prose puts none straight before, or after, a word


def is_certain(evidence: Evidence, doubt: Doubt, best: Option, lore: Lore) -> bool:
    written = evidence.text[doubt.start : best.end]
    around = evidence.text[max(0, doubt.start - 1) : best.end + 1]
    if "\n" in written or not all(c.isascii() or c in _TYPOGRAPHY for c in around):
        return False  # it may be another language, or text that was decoded wrongly
    if around[0] in _QUOTES and around[-1] in _QUOTES:
        return False  # a word that is named, and not used, may be wrong on purpose
    if around[0] in _SIGILS or around[-1] in _CLOSERS:
        return False  # a command or a placeholder, in markup that we don't read
    if doubt.in_compound and not doubt.known:
        return False  # it may be the name of a package, a file or an option
    if doubt.known and best.fault is not Fault.CONFUSION:
        return best.fault is Fault.CASE and best.odds > CERTAIN_CAPITAL and not written.islower()
    is_titled = doubt.style is Style.CAPITAL or (around[0] in _QUOTES and written.istitle())
    if is_titled and len(written) <= _LONGEST_SHORT_NAME:
        return False
    needed = CERTAIN_ODDS[doubt.standing]
    if doubt.standing is Standing.MISSPELLING:
        abroad = lore.abroad(doubt.form)[0] > -inf  # it may be borrowed, as in "raison d'etre"
        return best.odds > (CERTAIN_ODDS[Standing.PLAUSIBLE] if abroad else needed)
    if doubt.style is Style.LOWER and doubt.start == doubt.sentence[0]:
        return False  # it may be some program's name
    if doubt.known:
        return best.odds > needed
    if best.fault is Fault.TERM or _is_among_strangers(doubt, best, evidence):
        return False  # a term's sibling or neighbour is often a term too: gztar and xztar
    if doubt.style is not Style.LOWER and " " in best.text and " " not in written:
        return False  # a product's name is often two words joined
    name_like = doubt.style in (Style.CAPITAL, Style.UPPER) or len(doubt.form) <= _LONGEST_TAG
    name_like |= doubt.style is Style.OPENING and len(written) <= _LONGEST_SHORT_NAME
    sure = best.odds > needed + CERTAIN_NAME * name_like
    return sure and _is_plain_slip(fold(written), fold(best.text))


def _is_among_strangers(doubt: Doubt, best: Option, evidence: Evidence) -> bool:
    at = bisect_left(evidence.doubts, doubt.start, key=attrgetter("start"))
    return any(
        not other.known and (other.end + 1 == doubt.start or other.start == best.end + 1)
        for other in evidence.doubts[max(0, at - 1) : at + 3]
    )


def _is_plain_slip(typed: str, meant: str) -> bool:
    """Not far from its word, nor made from it as terms are: by an affix, or by joining."""
    if OSA.distance(typed, meant) > max(1, len(typed) // _LETTERS_PER_EDIT):
        return False
    if " " in meant and " " not in typed:
        return min(map(len, meant.split())) < _LONGEST_TAG
    if "'" in typed and "'" not in meant:
        return False  # it may be a misplaced one: paren't
    return not (typed.endswith(meant) or typed[1:] == meant[1:] or typed == f"{meant}s")
