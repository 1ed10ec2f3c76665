"""P(typed | meant), given that the word was mistyped: a product over edits (Kernighan et al. 1990).

An edit replaces a few letters by a few others. Its probability comes from how often real
misspellings make it, beside the same letters if they have been seen, and from the keyboard if not.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import log

from rapidfuzz.distance import Levenshtein

from lm.text.keyboard import NEIGHBOURS

_LONGEST_EDIT = 3
_PRIOR_CHANCES = 40  # how many sightings the broader estimate counts for
_LEAST_OF_BROADER = 0.1  # however often an edit was not made
_SIDE_POWER = 0.75  # each neighbouring letter's say is damped, since the two overlap
_LIKELIEST_EDIT = 0.3  # a cap, against edits that were counted in a few words only
_ACCENT = 0.2  # that one is left off, which lists in ASCII can't tell
_LEAST = 1e-30  # so that the longest edit has a logarithm
# By the keyboard alone: roughly how a mistyped word's one edit is shared among its letters.
_SWAPPED = _LEFT_OUT = 0.02
_KEY_BESIDE, _OTHER_KEY = 5e-3, 4e-4
_HELD, _BRUSHED, _STRAY = 1e-2, 1e-3, 2e-4  # an extra letter: the same, one beside it, any other

Edit = tuple[str, str, str, str]  # the letter before, meant, typed, the letter after


def edits_between(meant: str, typed: str) -> Iterator[Edit]:
    """
    >>> list(edits_between("believe", "beleiv"))
    [('l', 'ie', 'ei', 'v'), ('v', 'e', '', '$')]
    """
    spans: list[tuple[int, int, int, int]] = []
    for tag, a, b, x, y in Levenshtein.opcodes(meant, typed).as_list():
        if tag == "equal":
            continue
        if spans:
            first, last, typed_first, _ = spans[-1]
            swapped = b - first == 2 and meant[first:b] == typed[typed_first:y][::-1]
            if swapped or last == a:
                spans[-1] = (first, b, typed_first, y)
                continue
        spans.append((a, b, x, y))
    padded = f"^{meant}$"
    return ((padded[a], meant[a:b], typed[x:y], padded[b + 1]) for a, b, x, y in spans)


def count_edits(pairs: Iterable[tuple[str, str]]) -> dict[str, float]:
    """From (typed, meant) pairs. "a>b" is how often a was typed as b, and "a" how often it stood.

    "xa|" is a after x, and "|ax" is a before x.
    """
    made: Counter[str] = Counter()
    chances: Counter[str] = Counter()
    for typed, meant in pairs:
        for before, old, new, after in edits_between(meant, typed):
            if max(len(old), len(new)) <= _LONGEST_EDIT:
                made.update(
                    {f"{old}>{new}", f"{before}{old}|>{new}", f"|{old}{after}>{new}"},
                )
        padded = f"^{meant}$"
        for start in range(1, len(padded)):
            for end in range(start, min(start + _LONGEST_EDIT + 1, len(padded))):
                old = padded[start:end]
                chances.update((old, f"{padded[start - 1]}{old}|", f"|{old}{padded[end]}"))
    kept = {edit: n for edit, n in made.items() if n > 1}
    asked = {edit.partition(">")[0] for edit in kept}
    return {**kept, **{letters: n for letters, n in chances.items() if letters in asked}}


class Channel:
    def __init__(self, counts: Mapping[str, float]) -> None:
        self._counts = counts
        self._known: dict[Edit, float] = {}

    def log_probability(self, typed: str, meant: str) -> float:
        total = 0.0
        for edit in edits_between(meant, typed):
            if edit not in self._known:
                self._known[edit] = log(self._edit_probability(*edit))
            total += self._known[edit]
        return total

    def _edit_probability(self, before: str, old: str, new: str, after: str) -> float:
        if old == "'" and new in ("", ";"):
            return 1.0  # the commonest slips of all, which lists of misspellings hardly record
        if old and unaccented(old) == unaccented(new):
            return _ACCENT
        by_keyboard = _by_keyboard(before, old, new, after)
        plain = self._smoothed(old, new, by_keyboard)
        left = self._smoothed(f"{before}{old}|", new, plain)
        right = self._smoothed(f"|{old}{after}", new, plain)
        learned = plain * (left * right / plain**2) ** _SIDE_POWER
        # Lists of misspellings lack most slips of the fingers, since those seldom recur.
        return min(_LIKELIEST_EDIT, max(learned, by_keyboard))

    def _smoothed(self, letters: str, new: str, broader: float) -> float:
        made, chances = self._counts.get(f"{letters}>{new}", 0), self._counts.get(letters, 0)
        estimate = (made + _PRIOR_CHANCES * broader) / (chances + _PRIOR_CHANCES)
        return max(estimate, _LEAST_OF_BROADER * broader)


def _by_keyboard(before: str, old: str, new: str, after: str) -> float:
    """An edit's probability with no misspellings to go by."""
    if len(old) == 2 and old == new[::-1]:
        return _SWAPPED
    substituted = min(len(old), len(new))
    probability: float = _LEFT_OUT ** (len(old) - substituted)
    for meant, typed in zip(old, new, strict=False):
        probability *= _KEY_BESIDE if typed in NEIGHBOURS.get(meant, "") else _OTHER_KEY
    for typed in new[substituted:]:
        nearby = NEIGHBOURS.get(before, "") + NEIGHBOURS.get(after, "")
        probability *= (
            _HELD if typed in (before, after) else _BRUSHED if typed in nearby else _STRAY
        )
    return max(probability, _LEAST)


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
