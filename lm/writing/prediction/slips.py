"""What a mistyped beginning of a word may have been meant as."""

from bisect import bisect_left
from functools import lru_cache

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.text.keyboard import NEIGHBOURS
from lm.text.vocabulary import MARKERS, Vocabulary

_VOWELS = "aeiou"
# How English may spell the sound that some letters stand for. Model-written.
_SPELLINGS = {
    letters: spellings.split()
    for letters, spellings in {
        "a": "ai ay ea e i o au eigh",
        "ay": "ai a ei eigh",
        "c": "k ck ch qu s",
        "ch": "tch t",
        "e": "ea ee ie ei a i ai",
        "ee": "ea e ie ei i",
        "er": "ur ir ear or our ar ure",
        "ew": "eau u oo ue",
        "f": "ph gh",
        "g": "gu gh",
        "h": "wh",
        "i": "y igh ie e ui a",
        "j": "g dg",
        "k": "c ck ch qu",
        "ks": "x cc",
        "kw": "qu",
        "m": "mb mn",
        "n": "kn gn pn",
        "o": "oa ow ou ough au a",
        "oo": "u ew ou o ui oul",
        "or": "au aw our ough augh al",
        "ow": "ou ough",
        "r": "wr rh",
        "s": "c sc ps z",
        "sh": "ti ci ssi si ch s",
        "t": "bt ght pt",
        "u": "o ou oo oul eu eau a e i",
        "ur": "er ir ear or",
        "v": "f",
        "w": "wh u",
        "x": "cc ks cs",
        "y": "i igh u",
        "z": "s x",
    }.items()
}
_MOST_CHANGES = 2
# Set by trial, not fitted.
_SLIP = 0.002  # the chance of one particular slip of the fingers in a prefix
_BY_EAR = {1: 0.04, 2: 0.015}  # and of that many sounds being spelt another way
_NONE = np.zeros(0, np.intp), np.zeros(0, np.float32)


class Slips:
    def __init__(self, vocabulary: Vocabulary, is_english: bool) -> None:
        self._vocabulary, self._is_english = vocabulary, is_english
        self.meant = lru_cache(maxsize=2000)(self._meant)

    def _meant(self, typed: str, by_fingers: bool) -> tuple[Ints, Floats]:
        """Words that begin otherwise, each with its chance of being typed so."""
        vocabulary, chances = self._vocabulary, dict[int, float]()
        if by_fingers:
            chances = dict.fromkeys(vocabulary.starting_any(meant_prefixes(typed)), _SLIP)
        by_ear = sounding_like(typed, vocabulary) if self._is_english else {}
        if not (chances or by_ear):
            return _NONE
        for prefix, changes in sorted(by_ear.items(), key=lambda each: -each[1]):
            span = vocabulary.starting(prefix)
            chances |= dict.fromkeys(range(span.start, span.stop), _BY_EAR[changes])
        words, own = np.fromiter(chances, np.intp), vocabulary.starting(typed)
        others = (words < own.start) | (words >= own.stop)
        return words[others], np.fromiter(chances.values(), np.float32)[others]


def meant_prefixes(typed: str) -> set[str]:
    """The prefixes that are one likely slip away."""
    found = set()
    for at, letter in enumerate(typed):
        head, tail = typed[:at], typed[at + 1 :]
        found.add(head + tail[:1] + letter + tail[1:])
        found.add(head + tail)
        for other in NEIGHBOURS.get(letter, "") + _VOWELS * (letter in _VOWELS):
            found.add(head + other + tail)
        for missed in (_VOWELS + "'hlnrst" + head[-1]) if at else ():
            found.add(head + missed + letter + tail)
    return found - {typed}


def sounding_like(typed: str, vocabulary: Vocabulary) -> dict[str, int]:
    """The beginnings of words that could be said as `typed` is, each with its number of changes.

    >>> sounding_like("nes", Vocabulary.of(["necessary", "nectar", "kneel"]))
    {'nece': 1}
    """
    found: dict[str, int] = {}
    words, last, paths = vocabulary.words, len(vocabulary) - 1, [("", typed, 0, len(MARKERS))]
    while paths:
        spelt, rest, changes, first = paths.pop()
        if not rest:
            found[spelt] = min(changes, found.get(spelt, changes))
            continue
        # With no change left to make, the rest can only be spelt as it stands.
        ways = _spelt(rest, bool(spelt)) if changes < _MOST_CHANGES else ((rest, "", 0),)
        for letters, after, change in ways:
            at = bisect_left(words, longer := spelt + letters, first, last)
            if words[at].startswith(longer):
                paths.append((longer, after, changes + change, at))
    return {spelt: changes for spelt, changes in found.items() if not spelt.startswith(typed)}


@lru_cache(maxsize=4000)
def _spelt(rest: str, is_inside: bool) -> tuple[tuple[str, str, int], ...]:
    """Ways to spell the first sound of `rest`, each with what is then left, and 1 if it differs."""
    ways = []
    for letters in {rest[0], rest[:2]}:
        after = rest[len(letters) :]
        for spelling in _SPELLINGS.get(letters, ()):
            is_soft = letters + spelling in ("sc", "jg") and not after  # only before e, i or y
            ways += [(spelling + vowel, after) for vowel in ("eiy" if is_soft else [""])]
    if rest[0] not in _VOWELS and is_inside:
        ways.append((rest[0] * 2, rest[1:]))  # one letter for two
        if rest[1:2] == rest[0]:
            ways.append(("", rest[1:]))  # or two for one
    return (rest[0], rest[1:], 0), *((letters, after, 1) for letters, after in ways)
