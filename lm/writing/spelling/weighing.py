"""Weighing the readings of sentences together, since one mistake hides or feigns another."""

import numpy as np

from lm.base.arrays import Array, Bools, Floats, Ints
from lm.ngrams.trie import MISSING
from lm.text.vocabulary import UNKNOWN
from lm.writing.spelling.context import Context
from lm.writing.spelling.readings import NUMBERS, pack

_ROUNDS = 3  # so up to three mistakes in a row are mended
_REACH = 3  # sites this close together sway each other, and are not changed in the same round
# The models expect one unknown word beside another, so each hides the other's fix until it is made.
_IN_A_RUN = 3.0
_ABSORBED = np.frombuffer(pack(0, 0, 1, MISSING, MISSING, 0), NUMBERS)[0]  # by the site before


def weigh(context: Context, sentence: Ints, places: Ints, options: Array, floors: Floats) -> Floats:
    """The log-odds of each option against what was typed, with the sites around it mended.

    The best change in each neighbourhood is made, and its neighbours are weighed again. `sentence`
    numbers the sentence of each site. Odds below an option's floor are only rough.
    """
    odds = context.gains(places, options, floors)
    typed, chosen = context.current, dict[int, int]()  # the option taken at each changed place
    spots = np.arange(len(typed)) + _REACH * sentence  # so that no sentence reaches another
    free = np.ones(len(places), bool)
    strange = typed["first"] == UNKNOWN
    in_run = strange[places] & (strange[places - 1] | strange.take(places + 1, mode="clip"))
    for _ in range(_ROUNDS):
        changed = _adopt_best(odds + _IN_A_RUN * in_run, free, places, spots, chosen)
        if not changed:
            break
        now = typed.copy()
        now[list(chosen)] = options[list(chosen.values())]
        free = _fitting(now, chosen, places, options)
        now[(now["span"] == 2).nonzero()[0] + 1] = _ABSORBED
        swayed = np.zeros(spots[-1] + _REACH + 1, bool)
        swayed[np.add.outer(spots[changed], np.arange(-_REACH, _REACH + 1)).clip(0)] = True
        swayed[spots[changed]] = False
        again = (swayed[spots[places]] & free).nonzero()[0]
        if len(again):
            odds[again] = _against_typed(
                context, now, sentence, places[again], options[again], floors[again]
            )
    return odds


def _adopt_best(
    odds: Floats, free: Bools, places: Ints, spots: Ints, chosen: dict[int, int]
) -> list[int]:
    """Make each change that gains more than any near it, and say where."""
    held = np.zeros(len(spots))
    held[list(chosen)] = odds[list(chosen.values())]
    gains = odds - held[places]
    wishes: list[tuple[float, int, int | None]] = [
        (gains[n], places.item(n), n) for n in ((gains > 0) & free).nonzero()[0].tolist()
    ]
    wishes += [(-held[place], place, None) for place in chosen if held[place] < 0]
    changed, taken = [], set[int]()
    for _, place, option in sorted(wishes, key=lambda wish: -wish[0]):
        spot = spots.item(place)
        if taken.isdisjoint(range(spot - _REACH, spot + _REACH + 1)):
            taken.add(spot)
            changed.append(place)
            if option is None:
                del chosen[place]
            else:
                chosen[place] = option
    return changed


def _fitting(now: Array, chosen: dict[int, int], places: Ints, options: Array) -> Bools:
    """The options that overlap no change at another site. Two sites read as one are settled."""
    joined, changed = now["span"] == 2, np.zeros(len(now) + 1, bool)
    changed[list(chosen)] = True
    clashes = joined[places] | joined[places - 1] | ((options["span"] == 2) & changed[places + 1])
    fitting: Bools = ~clashes
    return fitting


def _against_typed(
    context: Context, now: Array, sentence: Ints, places: Ints, options: Array, floors: Floats
) -> Floats:
    needed = np.zeros(sentence[-1] + 1, bool)
    needed[sentence[places]] = True
    kept = needed[sentence]
    distinct, which = np.unique(places, return_inverse=True)
    renumbered = (kept.cumsum() - 1)[np.append(places, distinct)]
    both = np.append(options, context.current[distinct])
    # What stands at a changed site may be far ahead of all else, so nothing there is left rough.
    unchanged = (now[distinct] == context.current[distinct])[which]
    floors = np.append(np.where(unchanged, floors, -np.inf), np.full(len(distinct), -np.inf))
    gains = Context(context.dictionary, now[kept]).gains(renumbered, both, floors)
    odds: Floats = gains[: len(places)] - gains[len(places) :][which]
    return odds
