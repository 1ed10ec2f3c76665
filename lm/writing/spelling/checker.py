"""Deciding what each sentence was meant to say."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import chain, groupby
from math import exp
from typing import NamedTuple

import numpy as np

from lm.models.mixture import Mixture
from lm.text.casing import cased_like, usual_apostrophe
from lm.text.chunks import WORD, fold
from lm.text.tokens import Sentence, sentences
from lm.writing.spelling.context import Passage
from lm.writing.spelling.dictionary import COMMON, Dictionary
from lm.writing.spelling.evidence import Evidence
from lm.writing.spelling.habits import Habits
from lm.writing.spelling.issues import CONFUSED, MISSPELT, UNKNOWN_WORD, Alternative, Issue
from lm.writing.spelling.readings import MOST_USES, Reading, Readings, Style
from lm.writing.spelling.sites import ABSORBED, Site, sites_of

CONFIDENT = 0.5  # the share of the probability that a fix needs
_SURELY_WRONG = 0.9
SUSPICIOUS = 1.0  # a real word with less cohesion than this has its neighbours tried
_ASKED = 3.0  # asking about a word raises the log-odds that it is wrong
_ROUNDS = 4
_REACH = 3  # mistakes this close together are not mended in the same round
_TOKENS_AT_ONCE = 8000
_LONGEST_SENTENCE = 1000  # tokens; a longer one is checked in parts
_REMEMBERED_SENTENCES = 20_000
_MOST_ALTERNATIVES = 9


class _Page(NamedTuple):
    text: str
    apostrophe: str
    uses: Callable[[str], int]  # how often the document has a word


class Checker:
    def __init__(
        self,
        model: Mixture,
        words: Iterable[str] = (),
        blocked: Iterable[str] = (),
        confusions: Iterable[Iterable[str]] = (),
    ) -> None:
        self.dictionary = Dictionary(model)
        self._confusions = confusions
        self.set_lists(words, blocked)

    def set_lists(self, words: Iterable[str], blocked: Iterable[str]) -> None:
        """Neither list is ever flagged, and blocked words are never offered."""
        self.dictionary.added = {*words, *blocked}
        self.readings = Readings(self.dictionary, self._confusions, blocked)
        self._remembered: dict[object, list[Issue]] = {}

    def with_lists(self, words: Iterable[str], blocked: Iterable[str]) -> "Checker":
        other = copy(self)
        other.dictionary = copy(self.dictionary)
        other.set_lists(words, blocked)
        return other

    def warm_up(self) -> None:
        self.dictionary.warm_up()

    def knows(self, form: str) -> bool:
        return self.readings.knows(form)

    def examine(self, texts: Sequence[str], near_misses: bool = False) -> list[Evidence]:
        """The slow part. Each result depends only on its own text and the checker's lists."""
        knows = self.readings.knows
        return [
            Evidence(
                text,
                Counter(t.form for each in sentences(text) for t in each if not knows(t.form)),
                self.check(text),
            )
            for text in texts
        ]

    def habits(
        self,
        tally: Mapping[str, int],
        *,
        dialect: str | None = None,
        words: Iterable[str] = (),
        terms: Mapping[str, int] | None = None,
    ) -> Habits:
        """`terms` is the sum of the tallies of the folder's other files."""
        often = [form for form, uses in tally.items() if uses + (terms or {}).get(form, 0) > 1]
        return Habits(dialect, frozenset(map(fold, words)), frozenset(often))

    def issues(self, evidence: Evidence, habits: Habits) -> list[Issue]:
        found = []
        for start, end, kind, fixes in evidence.issues:
            form = fold(evidence.text[start:end])
            if form not in habits.words and not (kind == UNKNOWN_WORD and form in habits.terms):
                reason = "Not a known word" if kind != CONFUSED else f"Did you mean “{fixes[0]}”?"
                certain = kind == MISSPELT and fixes[0].probability > 0.99
                found.append(Issue(start, end, kind, fixes, reason, certain))
        return found

    def fixes(self, form: str) -> list[tuple[str, float]]:
        """What a string that is no word may be, whatever its sentence. Best first."""
        if self.readings.knows(form):
            return []
        typed = self.readings.as_typed(form, Style.LOWER)
        readings = [typed, *self.readings.corrections(form, Style.LOWER)]
        shares = _shares([(each.prior, each) for each in readings])
        return [(" ".join(each.words), share) for share, each in shares if each is not typed]

    def check(self, text: str, uses: Callable[[str], int] | None = None) -> list[Issue]:
        """`uses` counts a word in the rest of the document. Without it, repeats earn no trust."""
        found = _short_sentences(text)
        page = self._page(text, found, uses)
        keys = [self._key(page, sentence) for sentence in found]
        results = {key: self._remembered.get(key) for key in keys}
        fresh = {key: each for key, each in zip(keys, found, strict=True) if results[key] is None}
        if len(self._remembered) + len(fresh) > _REMEMBERED_SENTENCES:
            self._remembered.clear()
        for batch in _batches(fresh.items()):
            sited = [self._sites(page, sentence) for _, sentence in batch]
            self._decide(page, sited)
            for (key, sentence), sites in zip(batch, sited, strict=True):
                issues = [issue.shifted(-sentence[0].start) for issue in self._issues(page, sites)]
                results[key] = self._remembered[key] = issues
        return [
            issue.shifted(sentence[0].start)
            for key, sentence in zip(keys, found, strict=True)
            for issue in results[key] or ()
        ]

    def alternatives(
        self, text: str, offset: int, habits: Habits | Callable[[str], int]
    ) -> list[Alternative]:
        found = _short_sentences(text)
        page = self._page(text, found, habits if callable(habits) else None)
        for sentence in found:
            if sentence[0].start <= offset <= sentence[-1].end:
                sites = self._sites(page, sentence)
                self._decide(page, [sites])
                for at, site in enumerate(sites):
                    if site.token.kind == WORD and site.token.start <= offset <= site.token.end:
                        return self._ask(page, sites, at - (site.current is ABSORBED))
        return []

    def has_close_fix(self, form: str, uses: int = 1, is_name: bool = False) -> bool:
        """Whether a string that is no word looks like a misspelling, whatever its sentence."""
        if self.readings.knows(form):
            return False
        style, doubt = (Style.CAPITAL, 0) if is_name else (Style.LOWER, 1)
        typed = self.readings.as_typed(form, style)
        fixes = self.readings.corrections(form, style, min(uses, MOST_USES))
        return any(fix.prior > typed.prior - doubt for fix in fixes)

    def _page(self, text: str, found: list[Sentence], uses: Callable[[str], int] | None) -> _Page:
        apostrophe = usual_apostrophe(text)
        if uses is None:
            return _Page(text, apostrophe, lambda form: 1)
        here = Counter(token.form for token in chain.from_iterable(found))
        return _Page(text, apostrophe, lambda form: min(MOST_USES, max(here[form], uses(form))))

    def _key(self, page: _Page, sentence: Sentence) -> object:
        """Everything that a sentence's issues depend on."""
        uses = [page.uses(token.form) for token in sentence if not self.readings.knows(token.form)]
        text = page.text[sentence[0].start : sentence[-1].end]
        return text, _is_finished(page.text, sentence), page.apostrophe, *uses

    def _sites(self, page: _Page, sentence: Sentence) -> list[Site]:
        return sites_of(page.text, sentence, _is_finished(page.text, sentence), self.readings)

    def _decide(self, page: _Page, unsettled: list[list[Site]]) -> None:
        """Make the best change in each neighbourhood, and then weigh the sentence again."""
        for _ in range(_ROUNDS):
            if unsettled:
                self._weigh(page, list(chain.from_iterable(unsettled)))
                unsettled = [sites for sites in unsettled if _adopt_best(sites)]

    def _weigh(self, page: _Page, sites: list[Site]) -> None:
        passage = Passage(self.dictionary, [site.current for site in sites])
        places: list[int] = []
        readings: list[Reading] = []
        for at, (site, cohesion) in enumerate(zip(sites, passage.cohesion().tolist(), strict=True)):
            if site.style and site.current is not ABSORBED and site.current.span == 1:
                options = self._options(page, sites, at, cohesion)
                site.weighed = [(0.0, site.current)] if options else []
                places += [at] * len(options)
                readings += options
        if places:
            gains = passage.gains(np.array(places), readings)
            for option in (gains > -8).nonzero()[0].tolist():
                sites[places[option]].weighed.append((float(gains[option]), readings[option]))

    def _options(self, page: _Page, sites: list[Site], at: int, cohesion: float) -> list[Reading]:
        """The readings of a site other than its current one."""
        site, readings = sites[at], self.readings
        form, style = site.token.form, site.style
        assert style
        changed = site.current is not site.typed
        if not site.known:
            too_short = len(form) < (6 if site.in_compound or style is Style.UPPER else 2)
            options = [] if too_short else readings.corrections(form, style, page.uses(form))
        elif site.in_compound or style is Style.UPPER or form in self.dictionary.added:
            return []
        else:
            options = readings.rivals(form, style)
            odd = changed or cohesion < SUSPICIOUS or self.dictionary.frequency_of(form) < COMMON
            if odd and style is not Style.CAPITAL and len(form) > 1 and not form.endswith("'s"):
                options = options + readings.neighbours(form, style)
        if site.joins_next:
            after = sites[at + 1]
            if (
                after.current is after.typed
                and after.style is Style.LOWER
                and not after.in_compound
            ):
                options = options + readings.joined(form, after.token.form, style)
        if changed:
            return [site.typed, *(option for option in options if option != site.current)]
        return options

    def _issues(self, page: _Page, sites: list[Site]) -> Iterator[Issue]:
        for at, site in enumerate(sites):
            if site.current is ABSORBED or (site.current is site.typed and site.known):
                continue
            shares = _shares(site.weighed)
            others = [(share, each) for share, each in shares if each is not site.typed]
            fixes = [self._written(page, sites, at, *each) for each in others[:_MOST_ALTERNATIVES]]
            # Of a real word it is enough to be sure that it is wrong.
            is_wrong = site.known and sum(share for share, _ in others) > _SURELY_WRONG
            if others and others[0][1] is site.current and (is_wrong or others[0][0] > CONFIDENT):
                known = all(each.known for each in sites[at : at + site.current.span])
                yield Issue(fixes[0].start, fixes[0].end, CONFUSED if known else MISSPELT, fixes)
            elif not site.known and self._is_stray(page, site):
                yield Issue(site.token.start, site.token.end, UNKNOWN_WORD, fixes)

    @staticmethod
    def _is_stray(page: _Page, site: Site) -> bool:
        """Whether a word that no dictionary has deserves a mark, though it has no sure fix."""
        return site.style is Style.LOWER and not site.in_compound and page.uses(site.token.form) < 2

    def _ask(self, page: _Page, sites: list[Site], at: int) -> list[Alternative]:
        """Every reading of one site, with the rest of the sentence as it was decided."""
        site = sites[at]
        if site.current.span == 2:
            sites[at + 1].current = sites[at + 1].typed
        site.current, site.style = site.typed, site.style or Style.CAPITAL
        wider = self.readings.corrections(site.token.form, site.style, 1)
        options = {each.words: each for each in [*wider, *self._options(page, sites, at, -np.inf)]}
        weighed = [(0.0, site.typed)]
        if options:
            passage = Passage(self.dictionary, [each.current for each in sites])
            gains = passage.gains(np.full(len(options), at), list(options.values()))
            weighed += zip((gains + _ASKED * site.known).tolist(), options.values(), strict=True)
        best = sorted(weighed, key=lambda each: (each[1] is not site.typed, -each[0]))
        shares = _shares(best[:_MOST_ALTERNATIVES])
        return [self._written(page, sites, at, *each) for each in shares]

    def _written(
        self, page: _Page, sites: list[Site], at: int, share: float, reading: Reading
    ) -> Alternative:
        """A reading in the case and with the apostrophe that the writer would use."""
        start, end = sites[at].token.start, sites[at + reading.span - 1].token.end
        typed = page.text[start:end]
        if reading is sites[at].typed:
            return Alternative(typed, share, start, end)
        text = " ".join(map(self.dictionary.usual_form, reading.words))
        text = text if "'" in typed else text.replace("'", page.apostrophe)
        return Alternative(cased_like(typed, text), share, start, end)


def _short_sentences(text: str) -> list[Sentence]:
    return [
        sentence[at : at + _LONGEST_SENTENCE]
        for sentence in sentences(text)
        for at in range(0, len(sentence), _LONGEST_SENTENCE)
    ]


def _is_finished(text: str, sentence: Sentence) -> bool:
    """The last sentence may be still on its way, and then where it stops says nothing."""
    return sentence[-1].form in ".!?" or bool(
        text[sentence[-1].end : sentence[-1].end + 200].strip()
    )


def _adopt_best(sites: list[Site]) -> bool:
    """Make each change that gains more than any near it. False if there was none to make."""
    wishes = [
        (*max(site.weighed, key=lambda each: each[0]), at)
        for at, site in enumerate(sites)
        if len(site.weighed) > 1 and site.current is not ABSORBED and site.current.span == 1
    ]
    taken: set[int] = set()
    for gain, reading, at in sorted(wishes, key=lambda wish: -wish[0]):
        if gain > 0 and taken.isdisjoint(range(at - _REACH, at + _REACH + 1)):
            taken.add(at)
            sites[at].current = reading
            if reading.span == 2:
                sites[at + 1].current = ABSORBED
    return bool(taken)


def _shares(weighed: list[tuple[float, Reading]]) -> list[tuple[float, Reading]]:
    """Log-odds as probabilities, best first."""
    ordered = sorted(weighed, key=lambda each: -each[0])
    odds = [exp(gain - ordered[0][0]) for gain, _ in ordered]
    return [(odd / sum(odds), reading) for odd, (_, reading) in zip(odds, ordered, strict=True)]


def _batches(keyed: Iterable[tuple[object, Sentence]]) -> Iterator[list[tuple[object, Sentence]]]:
    tokens = 0

    def batch_number(item: tuple[object, Sentence]) -> int:
        nonlocal tokens
        tokens += len(item[1])
        return tokens // _TOKENS_AT_ONCE

    return (list(batch) for _, batch in groupby(keyed, batch_number))
