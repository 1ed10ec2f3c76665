"""From sentences to their doubts: shortlisting each site's readings, and weighing them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from operator import add, attrgetter, is_
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Ints
from lm.text.casing import cased_like
from lm.writing.spelling import habits
from lm.writing.spelling.capitals import SHIFT_MISSED, recased
from lm.writing.spelling.context import Context
from lm.writing.spelling.evidence import Doubt, Fault, Option, Standing, Style
from lm.writing.spelling.readings import NUMBERS, Reading, Readings
from lm.writing.spelling.sites import Excerpt, Looks, Sites
from lm.writing.spelling.weighing import weigh

SUSPICIOUS = 1.0  # a real word with less cohesion than this has its neighbours tried
_WORTH_LISTING = -8.0  # the log-odds below which an option is dropped
_CONFUSION_LEEWAY = 1.5  # context can do more for these, so fewer are dismissed unweighed
_DOUBLED = -6.5  # log P(a word is typed twice), for whoever weighs it again
_SHORTEST = 2  # a lone letter is a label or a variable
# An acronym or a compound's part is trusted below this length; a usual misspelling, one sooner.
_SHORTEST_GUARDED = 6


class Examined(NamedTuple):
    """One sentence. Offsets are in its excerpt's text."""

    doubts: list[Doubt]
    words: int
    foreign_words: int
    marks: list[str]  # keys for the tally


class Examiner:
    def __init__(self, readings: Readings) -> None:
        self.readings, self.dictionary = readings, readings.dictionary
        self.looks = Looks(readings)

    def examine(
        self, found: Sequence[Excerpt], floor: float, asked: int | None = None
    ) -> list[Examined]:
        """A real word is in doubt if an option's log-odds are above `floor`, or if it is `asked`.

        That is the number of a site, which is then given every reading that it can have.
        """
        sites = Sites(found, self.looks)
        shortlist = _Shortlist()
        standings = self._shortlist_strange(sites, shortlist)
        context = Context(self.dictionary, sites.typed)
        self._shortlist_words(sites, context, floor, shortlist)
        self._shortlist_pairs(sites, shortlist)
        if asked is not None:
            self._shortlist_all(sites, asked, shortlist)
        places, readings = shortlist.arrays()
        options: defaultdict[int, list[Option]] = defaultdict(list, {at: [] for at in standings})
        if readings:
            numbers = np.frombuffer(b"".join(map(attrgetter("numbers"), readings)), NUMBERS)
            floors = np.where(sites.known, floor, min(floor, _WORTH_LISTING))[places]
            confused = map(is_, map(attrgetter("fault"), readings), repeat(Fault.CONFUSION))
            floors = floors - _CONFUSION_LEEWAY * np.fromiter(confused, bool)
            odds = weigh(context, sites.sentence, places, numbers, floors)
            doubted = ~sites.known
            doubted[places[odds > floor]] = True
            listed = doubted[places] & (odds > min(floor, _WORTH_LISTING))
            for n in listed.nonzero()[0].tolist():
                at = places.item(n)
                options[at].append(self._option(sites, at, readings[n], odds.item(n)))
        for at, option in (*self._recased(sites, context), *self._undoubled(sites)):
            if option.odds > floor:
                options[at].append(option)
        if asked is not None:
            options.setdefault(asked, [])
        return self._by_sentence(sites, options, standings)

    def _shortlist_strange(self, sites: Sites, shortlist: "_Shortlist") -> dict[int, Standing]:
        """This also gives each string that is no word its true reading as typed."""
        standings = {}
        for at in ((sites.style > 0) & ~sites.known).nonzero()[0].tolist():
            form, style = sites.forms[at], Style(sites.style[at])
            guarded = sites.in_compound.item(at) or style is Style.UPPER
            usual = guarded and form in self.dictionary.lore.misspelt
            if len(form) >= (_SHORTEST_GUARDED - usual if guarded else _SHORTEST):
                typed, standings[at], fixes = self.readings.strange(form, style)
                sites.typed[at] = np.frombuffer(typed.numbers, NUMBERS)[0]
                shortlist.add([at], [fixes])
        return standings

    def _shortlist_words(
        self, sites: Sites, context: Context, floor: float, shortlist: "_Shortlist"
    ) -> None:
        style = sites.style
        open_to_doubt = (style > 0) & sites.known & ~sites.in_compound
        # Only a second opinion, which asks for near misses, can judge a compound's part.
        judged = (style > 0) & sites.known if floor < 0 else open_to_doubt
        rivalled = (judged & (sites.traits["rivals"] > 0)).nonzero()[0].tolist()
        shortlist.add(rivalled, [sites.looks[at].rivals for at in rivalled])
        odd = (context.cohesion < SUSPICIOUS) | sites.traits["rare"]
        best_slips = self.dictionary.lore.best_slips(sites.typed["row"])
        odd &= open_to_doubt & ~sites.shouted & (context.hopes(slice(None), best_slips) > floor)
        neighbours, forms = self.readings.neighbours, sites.forms
        for each in (Style.LOWER, Style.OPENING):
            places = (odd & (style == each)).nonzero()[0].tolist()
            shortlist.add(places, [neighbours(forms[at], each) for at in places])

    def _shortlist_pairs(self, sites: Sites, shortlist: "_Shortlist") -> None:
        forms, dubious = sites.forms, sites.traits["dubious"]
        joined = map(self.readings.joinable.__contains__, map(add, forms, forms[1:]))
        paired = sites.paired & (np.fromiter(joined, bool) | dubious[:-1] | dubious[1:])
        for at in paired.nonzero()[0].tolist():
            found = self.readings.together(forms[at], forms[at + 1], Style(sites.style[at]))
            if found and sites.joins_next(at):
                shortlist.add([at], [found])

    def _shortlist_all(self, sites: Sites, at: int, shortlist: "_Shortlist") -> None:
        form, style = sites.forms[at], Style(sites.style[at] or Style.CAPITAL)
        wider = [*self.readings.corrections(form, style), *self.readings.neighbours(form, style)]
        places, readings = shortlist.arrays()
        there = {readings[n].text for n in (places == at).nonzero()[0]}
        shortlist.add([at], [[*{r.text: r for r in wider if r.text not in there}.values()]])

    def _recased(self, sites: Sites, context: Context) -> Iterator[tuple[int, Option]]:
        miscased = sites.traits["miscased"] & ~sites.exempt & ~sites.in_compound
        for at in miscased.nonzero()[0].tolist():
            if not sites.is_label(at):
                cohesion = context.cohesion.item(at)
                text, odds = recased(sites.written(at), sites.forms[at], cohesion, self.dictionary)
                yield at, Option(text, sites.span(at, at)[1], odds, SHIFT_MISSED, Fault.CASE)

    def _undoubled(self, sites: Sites) -> Iterator[tuple[int, Option]]:
        """The models are no judges of this, since they have heard speech."""
        ids = sites.typed["first"]
        for at in ((ids[:-1] == ids[1:]) & (sites.style[1:] > 0)).nonzero()[0].tolist():
            form, odds = sites.forms[at], self.dictionary.lore.doubling(sites.forms[at])
            paired = (sites.paired[at] or form == "i") and form == sites.forms[at + 1]
            if odds is not None and paired and sites.joins_next(at):
                end = sites.span(at, at + 1)[1]
                yield at, Option(sites.written(at), end, odds, _DOUBLED, Fault.DOUBLED)

    def _option(self, sites: Sites, at: int, reading: Reading, odds: float) -> Option:
        assert reading.fault
        text = " ".join(map(self.dictionary.usual_form, reading.text.split()))
        text = cased_like(sites.written(at, reading.span), text)
        end = sites.span(at, at + reading.span - 1)[1]
        return Option(text, end, odds, reading.slip, reading.fault)

    def _by_sentence(
        self, sites: Sites, options: dict[int, list[Option]], standings: dict[int, Standing]
    ) -> list[Examined]:
        is_word = sites.traits["style"] > 0
        words, foreign, english = (
            np.add.reduceat(each, sites.openings).tolist()
            for each in (
                (is_word & ~sites.foreign).astype(int),
                (is_word & sites.foreign).astype(int),
                -sites.traits["at_home"] * ~sites.foreign,
            )
        )
        results = [Examined([], *counts, []) for counts in zip(words, foreign, strict=True)]
        for at in sorted(options):
            standing, number = standings.get(at, Standing.WORD), sites.sentence.item(at)
            if standing is Standing.WORD and options[at] and sites.is_elided(at):
                continue
            first = sites.openings.item(number) + 1
            doubt = Doubt(
                *sites.span(at, at),
                sites.forms[at],
                Style(sites.style[at] or Style.CAPITAL),
                standing,
                sites.typed["prior"].item(at),
                sites.in_compound.item(at),
                sites.span(first, first + len(sites.excerpts[number].tokens) - 1),
                english[number],
                tuple(options[at]),
            )
            results[number].doubts.append(doubt)
            results[number].marks.extend(habits.marks_of(doubt))
        votes = self.dictionary.lore.votes
        for at in np.fromiter(map(votes.__contains__, sites.forms), bool).nonzero()[0].tolist():
            if sites.style[at] in (Style.LOWER, Style.OPENING):
                results[sites.sentence[at]].marks.append(habits.vote_for(votes[sites.forms[at]]))
        return results


class _Shortlist:
    def __init__(self) -> None:
        self._places: list[int] = []
        self._readings: list[list[Reading]] = []

    def add(self, places: list[int], readings: list[list[Reading]]) -> None:
        self._places += places
        self._readings += readings

    def arrays(self) -> tuple[Ints, list[Reading]]:
        """Every reading, and the place of each."""
        sizes = np.fromiter(map(len, self._readings), np.intp)
        return np.array(self._places, np.intp).repeat(sizes), [*chain.from_iterable(self._readings)]
