"""How likely it is that a string which is no word was typed on purpose."""

import re
from math import inf, log

from lm.english.affixes import SHORTEST_STEM, stems
from lm.writing.spelling.dictionary import COMMON, Dictionary, Entry
from lm.writing.spelling.evidence import Standing

# Log frequencies, set on edited manuals against slips planted in them.
NOVEL, NOVEL_SLOPE = -8.5, 0.65  # a model of letters is too sure what a new word looks like
ABBREVIATION = -15.0  # each kind of string that `_ON_PURPOSE` matches
LISTED = -18.5  # a word of a wider dictionary or of a list of terms
SEEN = -22.5  # a string in the tail of the web's words
DERIVED, COMPOUND = -16.0, -15.5  # each with `STEM_SLOPE` times its parts' log frequencies
STEM_SLOPE = 0.5  # a word ten times as common has only about three times the offspring
SECOND_AFFIX = -2.0
FOREIGN = -8.0  # and its log frequency in its own language
USUAL_MISSPELLING = -4.0
_GARBLED = -4.0  # a letter's mean log-probability; terms of software are mostly above it
_EVERYDAY, _RAREST_LONG_PART = 3 * COMMON, COMMON / 8
_FUNCTION_WORD = 1.2e-3  # anything commoner makes no compounds: "tothe" has lost a space
_ON_PURPOSE = re.compile(
    r"""[b-df-hj-np-tv-xz]{2,4}            # a few consonants: zsh
      | .*(.)\1{3}.* | .{0,4}(.)\2\2       # a word drawn out: sooo
      | [a-f]{7,}                          # a hash
      | .+'(?!n?t$|[sdm]$|ll?$|[rv]e?$).+  # an elision, or a name as a verb: d'ye, grep'ed""",
    re.VERBOSE,
)


def is_on_purpose(form: str) -> bool:
    return _ON_PURPOSE.fullmatch(form) is not None


def novelty(form: str, dictionary: Dictionary) -> tuple[float, Standing]:
    """The log of how often it is meant, and what speaks for it."""
    lore, stem = dictionary.lore, form.removesuffix("'s")
    spelling = dictionary.novel_log_frequency(stem)
    by_letters = NOVEL + NOVEL_SLOPE * spelling
    if is_on_purpose(form):
        return max(by_letters, ABBREVIATION), Standing.PLAUSIBLE
    listed = stem in lore.listed
    if form in lore.misspelt:
        if listed:  # the lists disagree: "homogenous", "intension"
            return max(by_letters, LISTED) + USUAL_MISSPELLING, Standing.LISTED
        return by_letters + USUAL_MISSPELLING, Standing.MISSPELLING
    vouched = max(
        LISTED if listed else -inf,
        FOREIGN + lore.abroad(stem)[0],
        _derived(stem, dictionary) if dictionary.language else -inf,
        _compound(stem, dictionary) if dictionary.language else -inf,
    )
    prior = max(by_letters, vouched, SEEN if stem in lore.seen else -inf)
    if vouched > -inf:
        return prior, Standing.LISTED if listed else Standing.PLAUSIBLE
    garbled = spelling < log(dictionary.novelty) + _GARBLED * (len(stem) + 1)
    return prior, Standing.GARBLED if garbled else Standing.STRANGE


def _derived(form: str, dictionary: Dictionary, affixes: int = 2) -> float:
    best = -inf
    for stem in stems(form):
        entry = dictionary.entry(stem)
        if entry and (len(stem) > SHORTEST_STEM or _is_everyday(entry)):
            best = max(best, DERIVED + STEM_SLOPE * log(entry.frequency))
        elif affixes > 1:
            best = max(best, SECOND_AFFIX + _derived(stem, dictionary, affixes - 1))
    return best


def _compound(form: str, dictionary: Dictionary) -> float:
    def log_frequency(part: str) -> float:
        entry = dictionary.entry(part)
        rarest = _RAREST_LONG_PART if len(part) > SHORTEST_STEM + 1 else COMMON
        if entry is None or not rarest < entry.frequency < _FUNCTION_WORD:
            return -inf
        return log(entry.frequency) if len(part) > SHORTEST_STEM or _is_everyday(entry) else -inf

    best = -inf
    for at in range(SHORTEST_STEM, len(form) - SHORTEST_STEM + 1):
        if (first := log_frequency(form[:at])) > -inf:
            best = max(best, COMPOUND + STEM_SLOPE * (first + log_frequency(form[at:])))
    return best


def _is_everyday(entry: Entry) -> bool:
    """The shortest parts must be, since almost any three letters are some abbreviation."""
    return entry.frequency > _EVERYDAY and entry.is_plain
