"""The transformer's view of the sites that the n-grams are in doubt about.

It is a thousand times slower than they are. So it is asked only where it might change the verdict,
and first takes a glance at the nearest words, which is enough to dismiss most doubts.
docs/neural.md says how the numbers were set.
"""

import re
import threading
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from lm.base.arrays import in_parallel
from lm.neural.rivals import Slot, gains
from lm.writing.spelling.checker import Checker
from lm.writing.spelling.evidence import Doubt, Evidence, Fault, Option

if TYPE_CHECKING:
    from lm.neural import Cache, Transformer


class Sight(NamedTuple):
    before: int  # words
    after: int  # tokens
    abreast: int  # sites in one pass


class Weights(NamedTuple):
    """An option's new log-odds are a weighted sum."""

    ngrams: float
    transformer: float
    slip: float
    constant: float
    floor: float  # the old log-odds that deserve a glance
    promise: float  # the new ones, at a glance, that deserve a study


GLANCE, STUDY = Sight(4, 2, 8), Sight(14, 6, 3)
CONFUSION = Weights(0.45, 0.8, 1.1, 3.0, -7.0, -3.0)
REAL_WORD = Weights(0.45, 0.5, 0.1, -1.0, -5.0, -1.5)
RESPACED = REAL_WORD._replace(constant=-2.5)  # it favours whatever has fewer tokens
NO_WORD = Weights(0.5, 0.35, 0.5, 2.4, -5.0, -inf)
SETTLED, CLEAR_LEAD = 9.0, 5.0  # a fix with these log-odds, so far ahead, needs no second opinion
_UNASKED = (Fault.CASE, Fault.DOUBLED)  # the transformer follows the writer's lead in these
_MOST_OPTIONS = 4
_WITHIN = 7.0  # of the best option's log-odds
_REMEMBERED = 20_000
_PLAIN = str.maketrans({"’": "'", "\ufffc": "X"})  # the second stands for code
_SPACE = re.compile(r"\s+")


class _Site(NamedTuple):
    text: str
    doubt: Doubt
    options: tuple[Option, ...]  # those to ask about


def seconded(checker: Checker, transformer: "Transformer") -> Checker:
    """`checker`, with the transformer's opinion on its doubts, if its corpora are English."""
    is_english = checker.dictionary.language is not None
    return checker.with_opinion(SecondOpinion(transformer)) if is_english else checker


class SecondOpinion:
    """Any thread may use it. It remembers its answers, so an edit costs only what it sways."""

    def __init__(self, transformer: "Transformer") -> None:
        self._transformer = transformer
        self._caches: SimpleQueue[Cache] = SimpleQueue()
        self._remembered: dict[Slot, list[float]] = {}

    def reweigh(self, passages: Sequence[Evidence], care: float) -> list[Evidence]:
        """Weights the odds that matter. The more `care` a text shows, the fewer do."""
        sites = [
            _Site(evidence.text, doubt, options)
            for evidence in passages
            for doubt in evidence.doubts
            if (options := _contenders(doubt, care))
        ]
        faint = [site for site in sites if site.doubt.known and _best(site.options) < 0]
        glanced = self._weigh(faint, GLANCE)
        sites = [
            _narrowed(site, glanced[site], care) if site in glanced else site for site in sites
        ]
        verdicts = self._weigh([site for site in sites if site.options], STUDY)
        doubts = {site[:2]: _with_verdict(site, weighed) for site, weighed in verdicts.items()}
        return [
            replace(each, doubts=tuple(doubts.get((each.text, d), d) for d in each.doubts))
            for each in passages
        ]

    def study(self, evidence: Evidence) -> Evidence:
        """For a word that the writer has asked about: every option is weighed."""
        sites = [
            _Site(evidence.text, doubt, options)
            for doubt in evidence.doubts
            if (options := _likeliest(doubt, 2 * _MOST_OPTIONS))
        ]
        verdicts = self._weigh(sites, STUDY)
        doubts = {site.doubt: _with_verdict(site, verdicts[site]) for site in sites}
        return replace(evidence, doubts=tuple(doubts.get(d, d) for d in evidence.doubts))

    def _weigh(self, sites: list[_Site], sight: Sight) -> dict[_Site, list[Option]]:
        slots = [_slot(site, sight) for site in sites]
        if len(self._remembered) > _REMEMBERED:
            self._remembered = {}
        known = self._remembered
        fresh = [slot for slot in dict.fromkeys(slots) if slot not in known]
        batches = [fresh[at : at + sight.abreast] for at in range(0, len(fresh), sight.abreast)]
        # In the background, the other processors are left for the keys and the suggestions.
        is_awaited = threading.current_thread() is threading.main_thread()
        answers = in_parallel(self._ask, batches) if is_awaited else map(self._ask, batches)
        for batch, answer in zip(batches, answers, strict=True):
            known.update(zip(batch, answer, strict=True))
        return {
            site: [
                _blended(site.doubt, option, gain)
                for option, gain in zip(site.options, known[slot][1:], strict=True)
            ]
            for site, slot in zip(sites, slots, strict=True)
        }

    def _ask(self, slots: list[Slot]) -> list[list[float]]:
        try:
            cache = self._caches.get_nowait()
        except Empty:
            cache = self._transformer.scratch()
        answer = gains(self._transformer, cache, slots)
        self._caches.put(cache)
        return answer


def _weights_for(doubt: Doubt, option: Option) -> Weights:
    if not doubt.known:
        return NO_WORD
    return {Fault.CONFUSION: CONFUSION, Fault.SPACE: RESPACED}.get(option.fault, REAL_WORD)


def _blended(doubt: Doubt, option: Option, gain: float) -> Option:
    by = _weights_for(doubt, option)
    odds = by.ngrams * option.odds + by.transformer * gain + by.slip * option.slip + by.constant
    return option._replace(odds=odds)


def _best(options: Sequence[Option]) -> float:
    return max(option.odds for option in options)


def _likeliest(doubt: Doubt, most: int) -> tuple[Option, ...]:
    options = (option for option in doubt.options if option.fault not in _UNASKED)
    return tuple(sorted(options, key=lambda option: -option.odds)[:most])


def _contenders(doubt: Doubt, care: float) -> tuple[Option, ...]:
    """The options to ask about. None if the n-grams have left no room for doubt."""
    options = _likeliest(doubt, _MOST_OPTIONS)
    if not options:
        return ()
    best, second = [*(option.odds for option in options), -inf][:2]
    if best + care > SETTLED and best - second > CLEAR_LEAD:
        return ()
    return tuple(
        option
        for option in options
        if option.odds > max(_weights_for(doubt, option).floor - care, best - _WITHIN)
    )


def _narrowed(site: _Site, glanced: list[Option], care: float) -> _Site:
    options = (
        option
        for option, seen in zip(site.options, glanced, strict=True)
        if seen.odds + care > _weights_for(site.doubt, option).promise
    )
    return site._replace(options=tuple(options))


def _with_verdict(site: _Site, weighed: list[Option]) -> Doubt:
    """The options that were not asked about stay behind the best of those that were."""
    fall = min(_best(weighed) - _best(site.options), 0)
    rest = (
        option if option.fault in _UNASKED else option._replace(odds=option.odds + fall)
        for option in site.doubt.options
        if option not in site.options
    )
    return site.doubt._replace(options=(*weighed, *rest))


def _slot(site: _Site, sight: Sight) -> Slot:
    text, start = site.text, site.doubt.start
    end = max(site.doubt.end, *(option.end for option in site.options))
    wordings = text[start:end], *(each.text + text[each.end : end] for each in site.options)
    before, after = _plain(text[:start]).split(" "), _plain(text[end:]).split(" ")
    # A text may begin in the middle of a sentence, and must not be read as if it began one.
    cut = " " if len(before) > sight.before + 1 else "... " * text[0].islower()
    return Slot(
        cut + " ".join(before[-sight.before - 1 :]),
        tuple(map(_plain, wordings)),
        " ".join(after[: sight.after + 1]).rstrip(),
        sight.after,
    )


def _plain(text: str) -> str:
    return _SPACE.sub(" ", text.translate(_PLAIN))
