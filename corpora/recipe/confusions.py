"""Which words get confused, and how much evidence each direction needs before it is reported."""

import re
from collections import defaultdict
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpora.recipe.lexicon import Scowl
from lm.arrays import Floats, Ints
from lm.spelling.context import Passage
from lm.spelling.readings import Reading, Readings, Style
from lm.spelling.sites import sites_of
from lm.text.tokens import sentences

OFTEN, OCCASIONALLY = -2.0, -3.0  # the log-odds of a mistake, before calibration
_RAREST_HOMOPHONE = 5e-7
_TRIALS = 4000  # right uses of each word to try


class Trials(NamedTuple):
    """Right uses of words in held-out text, each tried against one rival."""

    pairs: list[str]  # "typed>meant"
    pair_of: Ints
    priors: Floats  # log of the rival's frequency over the word's
    signals: Floats


def listed_pairs() -> dict[str, float]:
    pairs: dict[str, float] = {}
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if " > " in line and not line.startswith("#"):
            pairs[line.replace(" > ", ">")] = OFTEN
        elif line and not line.startswith("#"):
            for typed, meant in permutations(line.split(", "), 2):
                pairs.setdefault(f"{typed}>{meant}", OCCASIONALLY)
    return pairs


def homophone_pairs(pronunciations: Path, scowl: Scowl, readings: Readings) -> dict[str, float]:
    """Everyday words that sound the same, other than two spellings of one word."""
    by_sound = defaultdict(set)
    for word, sound in re.findall(r"^([a-z']+)\S* (.*)", pronunciations.read_text(), re.MULTILINE):
        entry = readings.dictionary.entry(word)
        if entry and word in scowl.everyday and len(word) > 1 and entry.capitalised < 0.8:
            by_sound[sound].add(word)
    return {
        f"{typed}>{meant}": OCCASIONALLY
        for words in by_sound.values()
        for typed, meant in permutations(sorted(words), 2)
        if not {typed, meant} & scowl.regional or not {typed, meant} <= scowl.regional
        if readings.dictionary.frequency_of(meant) > _RAREST_HOMOPHONE
    }


def try_rivals(pairs: list[str], documents: list[str], readings: Readings) -> Trials:
    rivals = defaultdict(list)
    for number, pair in enumerate(pairs):
        typed, _, meant = pair.partition(">")
        span = len(typed.split())
        rivals[typed].append((number, readings.meaning(meant, Style.OPENING, 0, span)))
    tried: defaultdict[str, int] = defaultdict(int)
    pair_of, priors, signals = [], [], []
    for text in documents:
        sites = [site for s in sentences(text) for site in sites_of(text, s, True, readings)]
        places: list[int] = []
        options: list[Reading] = []
        for at, site in enumerate(sites):
            if site.style not in (Style.LOWER, Style.OPENING) or site.in_compound:
                continue
            for words in [sites[at : at + n] for n in range(1, 2 + site.joins_next)]:
                typed = " ".join(each.token.form for each in words)
                tried[typed] += typed in rivals
                for number, reading in rivals.get(typed, ()) if tried[typed] <= _TRIALS else ():
                    places.append(at)
                    options.append(reading)
                    pair_of.append(number)
                    priors.append(reading.prior - readings.meaning(typed, Style.OPENING, 0).prior)
        if places:
            passage = Passage(readings.dictionary, [site.typed for site in sites])
            signals.append(passage.signals(np.array(places), options))
    return Trials(pairs, np.array(pair_of), np.array(priors), np.hstack(signals))
