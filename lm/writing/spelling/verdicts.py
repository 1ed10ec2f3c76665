"""Judging a passage's doubts in the light of its document: which are issues, and how sure."""

from collections.abc import Iterator, Mapping
from math import exp, log
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from lm.text.casing import cased_like
from lm.text.chunks import fold
from lm.writing.spelling.certainty import CERTAIN_SHARE, is_certain
from lm.writing.spelling.corrections import MISTYPED, mistyped
from lm.writing.spelling.dictionary import COMMON
from lm.writing.spelling.evidence import Doubt, Evidence, Fault, Option, Standing, Style
from lm.writing.spelling.habits import MOST_USES, Habits
from lm.writing.spelling.issues import CONFUSED, MISSPELT, UNKNOWN_WORD, Alternative, Issue
from lm.writing.spelling.readings import Readings
from lm.writing.spelling.reasons import reason

CONFIDENT = 0.5  # the share of the probability that a fix needs
SURELY_WRONG = 0.9  # of a real word it is enough to be this sure that it is wrong
# Set on edited manuals, as they stood and with mistakes planted in them.
WORTH_A_MARK = -3.0  # the log-odds of some fix from which a strange word is reported
_CAREFUL = -1.0  # in text with less care than this, every strange word is reported
_PER_REPEAT = 0.5  # each further use of a string costs this part of the slip's log-odds again
_OWN_WORD = log(25 * COMMON)  # the frequency of a word that the writer has listed
_CLEARLY_ENGLISH = 8.0  # log-odds that a sentence needs, in a document that is mostly foreign
_SHORTEST_OWN, _TWO_EDITS = 4, 8  # the lengths from which a slip for a listed word is sought
_ASKED = 3.0  # asking about a word raises the log-odds that it is wrong
_MOST_ALTERNATIVES = 9


class _Verdict(NamedTuple):
    odds: float  # of its best option
    issue: Issue


class Judge:
    def __init__(self, readings: Readings, words: Mapping[str, str]) -> None:
        """`words` are the user's as written, by folded form."""
        self._readings, self._words = readings, words
        self._lore = readings.dictionary.lore

    def issues(self, evidence: Evidence, habits: Habits) -> list[Issue]:
        """Of two that overlap, the likelier stands."""
        kept: list[_Verdict] = []
        for doubt in evidence.doubts:
            verdict = self._verdict(evidence, doubt, habits)
            if verdict and kept and verdict.issue.start < kept[-1].issue.end:
                loser, verdict = sorted((kept.pop(), verdict), key=lambda each: each.odds)
                verdict.issue.certain &= _share(verdict.odds - loser.odds) > CERTAIN_SHARE
            if verdict:
                kept.append(verdict)
        return [verdict.issue for verdict in kept]

    def alternatives(self, text: str, doubt: Doubt, habits: Habits) -> list[Alternative]:
        """What was typed among the rest, best first."""
        options = self.options(text, doubt, habits)[: _MOST_ALTERNATIVES - 1]
        typed = Option(
            text[doubt.start : doubt.end], doubt.end, -_ASKED * doubt.known, 0, Fault.KEYS
        )
        return _shared_out(doubt.start, sorted([typed, *options], key=lambda each: -each.odds))

    def options(self, text: str, doubt: Doubt, habits: Habits) -> list[Option]:
        """As this writer would spell them, with this document's odds. Best first."""
        usual = doubt.standing is Standing.MISSPELLING
        repeats = 0 if usual else _PER_REPEAT * (habits.uses.get(doubt.form, 1) - 1)
        typed, merged = text[doubt.start : doubt.end], dict[tuple[str, int], Option]()
        for option in (*doubt.options, *self._own_words(typed, doubt, habits)):
            odds = (
                option.odds + habits.care + repeats * min(0, option.slip - MISTYPED + habits.care)
            )
            written = self._in_dialect(option.text, habits.dialect)
            if "'" not in typed:
                written = written.replace("'", habits.apostrophe)
            if other := merged.get((written, option.end)):
                odds = max(odds, other.odds) + log(1 + exp(-abs(odds - other.odds)))
            if written != text[doubt.start : option.end]:
                merged[written, option.end] = Option(written, option.end, odds, *option[3:])
        return sorted(merged.values(), key=lambda each: -each.odds)

    def _in_dialect(self, written: str, dialect: str | None) -> str:
        respelt = self._lore.respelt.get(dialect or "", {})
        return " ".join(
            cased_like(word, respelt[fold(word)]) if fold(word) in respelt else word
            for word in written.split(" ")
        )

    def _own_words(self, typed: str, doubt: Doubt, habits: Habits) -> Iterator[Option]:
        """The user's, the project's and the document's words, which no model knows."""
        form = doubt.form
        if doubt.known or len(form) < _SHORTEST_OWN:
            return
        terms = {} if form in habits.uses or doubt.style is not Style.LOWER else habits.uses
        for words in filter(None, (self._words, habits.words, terms)):
            edits = 1 + (len(form) >= _TWO_EDITS and words is not terms)
            for word, *_ in extract(form, words.keys(), scorer=OSA.distance, score_cutoff=edits):
                if words is terms and (terms[word] < MOST_USES or _is_inflection(word, form)):
                    continue
                if self._readings.may_offer(word) and word not in self._readings.dictionary:
                    slip = mistyped(form, word, self._readings.channel)
                    written = cased_like(typed, word if words is terms else str(words[word]))
                    fault = Fault.TERM if words is terms else Fault.KEYS
                    yield Option(written, doubt.end, _OWN_WORD + slip - doubt.prior, slip, fault)

    def _lists_allow(self, typed: str, meant: str, habits: Habits) -> bool:
        """A usual misspelling may become its usual word, and nothing else a piece of jargon."""
        if usual := self._lore.usually_meant(typed):
            return meant in (usual, self._in_dialect(usual, habits.dialect))
        dictionary = self._readings.dictionary
        is_only_listed = meant in dictionary and not dictionary.frequency_of(meant)
        return not (is_only_listed or meant in self._lore.jargon)  # setgid is no slip for setuid

    def _verdict(self, evidence: Evidence, doubt: Doubt, habits: Habits) -> _Verdict | None:
        if not habits.words.keys().isdisjoint((doubt.form, doubt.form.removesuffix("'s"))):
            return None
        if habits.foreign and doubt.english < _CLEARLY_ENGLISH:
            return None
        text = evidence.text
        options = self.options(text, doubt, habits)
        as_typed = Option("", doubt.end, 0, 0, Fault.KEYS)
        *fixes, typed = _shared_out(doubt.start, [*options, as_typed])
        fixes, wrong = fixes[:_MOST_ALTERNATIVES], 1 - typed.probability
        surely_wrong = doubt.known and wrong > SURELY_WRONG
        if fixes and (fixes[0].probability > CONFIDENT or surely_wrong):
            best, written = options[0], text[doubt.start : options[0].end]
            known = all(map(self._readings.knows, fold(written).split()))
            known &= best.fault is not Fault.CASE
            clear = fixes[0].probability > CERTAIN_SHARE * wrong
            certain = clear and self._lists_allow(fold(written), fold(best.text), habits)
            certain = certain and is_certain(evidence, doubt, best, self._lore)
            why = reason(written, best, known)
            kind = CONFUSED if known else MISSPELT
            return _Verdict(best.odds, Issue(doubt.start, best.end, kind, fixes, why, certain))
        if doubt.known or not _is_stray(doubt, wrong, habits):
            return None
        why = reason(text[doubt.start : doubt.end], None, False)
        return _Verdict(0, Issue(doubt.start, doubt.end, UNKNOWN_WORD, fixes, why))


def _is_stray(doubt: Doubt, wrong: float, habits: Habits) -> bool:
    """Whether a string that is no word deserves a mark, though it has no confident fix."""
    if doubt.standing is Standing.MISSPELLING and wrong > CONFIDENT:
        return True
    if doubt.style is not Style.LOWER or doubt.in_compound or doubt.form in habits.uses:
        return False
    if doubt.standing >= Standing.PLAUSIBLE or not doubt.form.isascii():
        return wrong > CONFIDENT
    hurried = habits.care > _CAREFUL
    return hurried or doubt.standing is Standing.GARBLED or wrong > _share(WORTH_A_MARK)


def _is_inflection(one: str, other: str) -> bool:
    return one.startswith(other[:-1]) or other.startswith(one[:-1])


def _share(odds: float) -> float:
    return 1 / (1 + exp(-odds))


def _shared_out(start: int, options: list[Option]) -> list[Alternative]:
    """Log-odds as probabilities."""
    most = max(option.odds for option in options)
    weights = [exp(option.odds - most) for option in options]
    total = sum(weights)
    return [
        Alternative(option.text, weight / total, start, option.end)
        for option, weight in zip(options, weights, strict=True)
    ]
