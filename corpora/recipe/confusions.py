"""Which words get confused, and how much evidence each direction needs before it is reported."""

import re
from collections import defaultdict
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpora.recipe.lexicon import Scowl
from lm.base.arrays import Floats, Ints
from lm.models.mixture import Mixture
from lm.writing.spelling.context import Context
from lm.writing.spelling.dictionary import Dictionary
from lm.writing.spelling.evidence import Style
from lm.writing.spelling.readings import NUMBERS, Readings
from lm.writing.spelling.sites import Looks, Sites, excerpts

OFTEN, COMMONLY, RARELY = -2.0, -2.7, -5.7  # the log-odds of a mistake, before calibration
_PER_LOPSIDEDNESS = 0.3
_RAREST_HOMOPHONE = 5e-7
_TRIALS = 10_000  # right uses of each word to try
# A pair may raise false alarms on this share of a word's right uses, and this share of all words.
ALARMS_PER_USE, ALARMS_PER_WORD = 0.01, 4e-6
OFTEN_LEEWAY = 5  # a common mistake is in the held-out text too, and worth more alarms


class Trials(NamedTuple):
    """Right uses of words in held-out text, each tried against one rival."""

    pairs: list[str]  # "typed>meant"
    pair_of: Ints
    priors: Floats  # log of the rival's frequency over the word's
    signals: Floats


def calibrated(
    draft: Mixture, held_out: list[str], pronunciations: Path, scowl: Scowl
) -> tuple[dict[str, float], Floats]:
    """The log-odds of each "typed>meant", and the signals' weights, on text that `draft` lacks."""
    readings = Readings(Dictionary(draft))
    odds = homophone_pairs(pronunciations, scowl, readings) | listed_pairs()
    trials = try_rivals(list(odds), held_out, readings)
    weights = fit_signal_weights(trials)
    return calibrate(odds, trials, weights, readings), weights


def listed_pairs() -> dict[str, float]:
    """The log-odds of each "typed>meant". The first heading that lists a pair decides."""
    headings = {"[often]": OFTEN, "[commonly]": COMMONLY, "[rarely]": RARELY}
    pairs: dict[str, float] = {}
    odds = RARELY
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if line in headings:
            odds = headings[line]
        elif not line.startswith("#"):
            found = [line.split(" > ")] if " > " in line else permutations(line.split(", "), 2)
            pairs = {">".join(pair): odds for pair in found} | pairs
    return pairs


def homophone_pairs(pronunciations: Path, scowl: Scowl, readings: Readings) -> dict[str, float]:
    """Everyday words that sound the same, other than two spellings of one word."""
    by_sound = defaultdict(set)
    for word, sound in re.findall(r"^([a-z']+) (.*)", pronunciations.read_text(), re.MULTILINE):
        entry = readings.dictionary.entry(word)
        if entry and word in scowl.everyday and len(word) > 1 and entry.capitalised < 0.8:
            by_sound[sound].add(word)
    return {
        f"{typed}>{meant}": RARELY
        for words in by_sound.values()
        for typed, meant in permutations(sorted(words), 2)
        if not {typed, meant} & scowl.regional
        if readings.dictionary.frequency_of(meant) > _RAREST_HOMOPHONE
    }


def try_rivals(pairs: list[str], documents: list[str], readings: Readings) -> Trials:
    rivals = defaultdict(list)
    for number, pair in enumerate(pairs):
        typed, _, meant = pair.partition(">")
        rival = readings.meaning(meant, Style.OPENING, 0, None, len(typed.split()))
        prior = rival.prior - readings.meaning(typed, Style.OPENING, 0, None).prior
        rivals[typed].append((number, prior, rival.numbers))
    tried: defaultdict[str, int] = defaultdict(int)
    pair_of, priors, signals, looks = [], [], [], Looks(readings)
    for found in filter(None, map(excerpts, documents)):
        sites = Sites(found, looks)
        plain = np.isin(sites.style, (Style.LOWER, Style.OPENING))
        places, options = [], []
        for at in (plain & sites.known & ~sites.in_compound).nonzero()[0].tolist():
            both = " ".join(sites.forms[at : at + 2])
            paired = " " in both and both in rivals and sites.joins_next(at)
            for typed in [sites.forms[at], *[both] * paired]:
                tried[typed] += typed in rivals
                for number, prior, packed in (
                    rivals.get(typed, ()) if tried[typed] <= _TRIALS else ()
                ):
                    places.append(at)
                    options.append(packed)
                    pair_of.append(number)
                    priors.append(prior)
        if places:
            context = Context(readings.dictionary, sites.typed)
            numbers = np.frombuffer(b"".join(options), NUMBERS)
            signals.append(context.signals(np.array(places), numbers))
    return Trials(pairs, np.array(pair_of), np.array(priors), np.hstack(signals))


def fit_signal_weights(trials: Trials) -> Floats:
    """Logistic regression by Newton's method: the right word should beat its rival.

    Each direction of each pair counts about the same, so frequency has no say.
    """
    importance = 1 / np.maximum(np.bincount(trials.pair_of), 100)[trials.pair_of]
    signals, weights = trials.signals, np.zeros(len(trials.signals))
    for _ in range(25):
        wrong = 1 / (1 + np.exp(-weights @ signals))
        curvature = (signals * importance * wrong * (1 - wrong)) @ signals.T
        weights -= np.linalg.solve(curvature, signals @ (importance * wrong))
    return weights


def calibrate(
    odds: dict[str, float], trials: Trials, weights: Floats, readings: Readings
) -> dict[str, float]:
    """Lower each direction's odds until it raises no more false alarms than it may."""
    gains = trials.priors + weights @ trials.signals
    calibrated = {}
    for number, pair in enumerate(trials.pairs):
        frequency = readings.dictionary.frequency_of(pair.partition(">")[0]) + 1e-9
        leeway = OFTEN_LEEWAY if odds[pair] == OFTEN else 1
        worst_first = -np.sort(-gains[trials.pair_of == number])
        # One more is allowed because held-out text has real mistakes too.
        alarms = 1 + int(
            len(worst_first) * leeway * min(ALARMS_PER_USE, ALARMS_PER_WORD / frequency)
        )
        limit = -float(worst_first[alarms]) if len(worst_first) > alarms else 0
        lopsided = readings.lopsidedness(*pair.split(">")) if odds[pair] == RARELY else 0
        calibrated[pair] = min(limit, odds[pair] + _PER_LOPSIDEDNESS * lopsided)
    return calibrated
