"""Checking passages of prose: examine each, learn their document's habits, then judge."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from math import inf
from typing import Protocol

from lm.models.mixture import Mixture
from lm.text.chunks import WORD, fold
from lm.writing.spelling.dictionary import Dictionary
from lm.writing.spelling.evidence import Doubt, Evidence, Fault, Option, Style
from lm.writing.spelling.examiner import Examined, Examiner
from lm.writing.spelling.habits import (
    CURLY,
    FOREIGN_WORDS,
    MOST_USES,
    STRAIGHT,
    WORDS,
    Habits,
    habits_of,
)
from lm.writing.spelling.issues import Alternative, Issue
from lm.writing.spelling.readings import Readings
from lm.writing.spelling.sites import Excerpt, excerpts
from lm.writing.spelling.verdicts import Judge

NEAR_MISS = -7.0  # the log-odds that a second opinion may still overturn
_CLOSE_FIX = -1.0  # the log-odds from which a word in lower case looks like a misspelling
_TOKENS_AT_ONCE = 12_000  # enough to spread numpy's overhead, and few enough for the caches
_REMEMBERED_SENTENCES = 20_000

_Key = tuple[str, bool, float]


class Opinion(Protocol):
    """A slower judge, which may change the odds of the options that it is shown."""

    def reweigh(self, passages: Sequence[Evidence], care: float) -> list[Evidence]: ...

    def study(self, evidence: Evidence) -> Evidence: ...


class Checker:
    """Any thread may call any method, since nothing changes but caches."""

    def __init__(
        self,
        model: Mixture,
        words: Iterable[str] = (),
        blocked: Iterable[str] = (),
        confusions: Iterable[Iterable[str]] = (),
    ) -> None:
        """Neither `words` nor `blocked` ones are flagged. The first are offered, the rest never."""
        self.dictionary = Dictionary(model)
        self._confusions = [list(each) for each in confusions]
        self._opinion: Opinion | None = None
        self._set_lists(words, blocked)

    def with_opinion(self, opinion: Opinion) -> "Checker":
        other = copy(self)
        other._opinion = opinion
        return other

    def with_lists(self, words: Iterable[str], blocked: Iterable[str]) -> "Checker":
        other = copy(self)
        other._set_lists(words, blocked)
        return other

    def _set_lists(self, words: Iterable[str], blocked: Iterable[str]) -> None:
        own = {fold(word): word for word in words}
        self.readings = Readings(self.dictionary, self._confusions, own, blocked)
        self._examiner, self._judge = Examiner(self.readings), Judge(self.readings, own)
        self._remembered: dict[_Key, Examined] = {}

    def warm_up(self) -> None:
        self.dictionary.warm_up()
        self.check("Teh frist check is the slowest.")

    def knows(self, form: str) -> bool:
        return self.readings.knows(form)

    def examine(self, texts: Sequence[str]) -> list[Evidence]:
        """The slow part. Without a second opinion, each result depends on no other text."""
        floor = NEAR_MISS if self._opinion else 0.0
        found = [each for batch in _batches(texts) for each in self._examine(batch, floor)]
        if not self._opinion:
            return found
        tally = Counter[str]()
        for evidence in found:
            tally.update(evidence.tally)
        return self._opinion.reweigh(found, self.habits(tally).care)

    def _examine(self, passages: list[tuple[str, list[Excerpt]]], floor: float) -> list[Evidence]:
        found = {(e.text, e.finished, floor): e for _, each in passages for e in each}
        results = {key: old for key in found if (old := self._remembered.get(key))}
        fresh = [key for key in found if key not in results]
        if fresh:
            examined = self._examiner.examine([found[key] for key in fresh], floor)
            results.update(zip(fresh, examined, strict=True))
            if len(self._remembered) > _REMEMBERED_SENTENCES:
                self._remembered = {}
            self._remembered.update(results)
        return [
            _evidence(text, each, [results[e.text, e.finished, floor] for e in each])
            for text, each in passages
        ]

    def habits(
        self,
        tally: Mapping[str, int],
        *,
        dialect: str | None = None,
        words: Iterable[str] = (),
        terms: Mapping[str, int] | None = None,
    ) -> Habits:
        """`words` are the project's, and `terms` is the sum of the folder's other tallies."""
        return habits_of(tally, dialect, words, terms or {})

    def issues(self, evidence: Evidence, habits: Habits) -> list[Issue]:
        return self._judge.issues(evidence, habits)

    def check(self, text: str) -> list[Issue]:
        """One passage, taken as hurried text in which repeats earn no trust."""
        return self.issues(self.examine([text])[0], Habits())

    def alternatives(self, text: str, offset: int, habits: Habits) -> list[Alternative]:
        """What the word at `offset` could be, itself among them. Best first."""
        for excerpt in excerpts(text):
            for site, token in enumerate(excerpt.tokens, 1):
                if token.kind == WORD and token.start <= offset <= token.end:
                    examined = self._examiner.examine([excerpt], -inf, asked=site)
                    doubts = _evidence(text, [excerpt], examined).doubts
                    asked = tuple(each for each in doubts if _bears_on(each, token.start))
                    evidence = Evidence(text, Counter(), asked)
                    asked = (self._opinion.study(evidence) if self._opinion else evidence).doubts
                    best = max(asked, key=_best_odds, default=None)
                    return self._judge.alternatives(text, best, habits) if best else []
        return []

    def fixes(self, form: str) -> list[tuple[str, float]]:
        """What a string that is no word may be, whatever its sentence. Best first."""
        if self.knows(form):
            return []
        found = self._judge.alternatives(form, self._alone(form, Style.LOWER), Habits())
        return [(fold(each), each.probability) for each in found if each != form]

    def has_close_fix(self, form: str, uses: int = 1, is_name: bool = False) -> bool:
        """Whether a string that is no word looks like a misspelling, whatever its sentence."""
        if self.knows(form):
            return False
        doubt = self._alone(form, Style.CAPITAL if is_name else Style.LOWER)
        options = self._judge.options(form, doubt, Habits(uses={form: min(uses, MOST_USES)}))
        return bool(options) and options[0].odds > (0 if is_name else _CLOSE_FIX)

    def _alone(self, form: str, style: Style) -> Doubt:
        typed, standing, fixes = self.readings.strange(form, style)
        options = tuple(
            Option(fix.text, len(form), fix.prior - typed.prior, fix.slip, fix.fault or Fault.KEYS)
            for fix in fixes
        )
        whole = 0, len(form)
        return Doubt(*whole, form, style, standing, typed.prior, False, whole, 0, options)


def _evidence(text: str, found: list[Excerpt], examined: list[Examined]) -> Evidence:
    doubts, marks = [], []
    words = foreign_words = 0
    for excerpt, each in zip(found, examined, strict=True):
        doubts += [doubt.shifted(excerpt.start) for doubt in each.doubts]
        marks += each.marks
        words, foreign_words = words + each.words, foreign_words + each.foreign_words
    tally = Counter(marks)
    totals = (words, foreign_words, text.count("’"), text.count("'"))
    for key, total in zip((WORDS, FOREIGN_WORDS, CURLY, STRAIGHT), totals, strict=True):
        if total:
            tally[key] = total
    return Evidence(text, tally, tuple(doubts))


def _bears_on(doubt: Doubt, start: int) -> bool:
    """Whether it is the doubt at `start`, or one before it that would take that word in."""
    joins = any(each.end > start and each.odds > 0 for each in doubt.options)
    return doubt.start == start or (doubt.start < start and joins)


def _best_odds(doubt: Doubt) -> float:
    return max((each.odds for each in doubt.options), default=-inf)


def _batches(texts: Sequence[str]) -> Iterator[list[tuple[str, list[Excerpt]]]]:
    batch, tokens = [], 0
    for text in texts:
        batch.append((text, excerpts(text)))
        tokens += sum(len(each.tokens) for each in batch[-1][1])
        if tokens > _TOKENS_AT_ONCE:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
