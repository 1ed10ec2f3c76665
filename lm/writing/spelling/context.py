"""How well each reading fits its sentence.

Only the n-grams that touch a word change with it, so only that window is scored. Each signal is the
log of how much likelier a reading is here than anywhere, less the same for what stands there now:

    the mixture   |   the mean of its models' logs, which lets each veto   |   the word classes
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from lm.base.arrays import Array, Floats, Ints, ranges
from lm.english.classes import UNWRITTEN
from lm.models.language_model import chain
from lm.ngrams.trie import MISSING
from lm.text.vocabulary import END, START
from lm.writing.spelling.dictionary import NEVER, Dictionary

_FOLLOWING = 3  # how many later tokens a word can sway
_WITHOUT_CLASSES = np.array([0.4, 0.5, 0])  # the signals' weights, fitted with the third left out
_SUREST_CLASS = 10.0  # the network is too sure of small classes, so its signal levels off here
_VETO_LIMIT = 0.03  # of the mixture's probability, which no single model can take away
# Shortcuts. On manuals with planted mistakes, they lose about one in 200 of the real-word finds.
_PER_COHESION, _MOST_FROM_CONTEXT, _MOST_FROM_CLASSES = 0.9, 6.5, 5.6
_LEAD_IN = 6  # the tokens before a branch that are read again: an n-gram, and marks within it


class Context:
    """Sentences as they are read for now, each from <s> and to </s> if it is finished.

    Readings come as arrays of `readings.NUMBERS`.
    """

    def __init__(self, dictionary: Dictionary, current: Array) -> None:
        self.dictionary, self._model = dictionary, dictionary.model
        self.current, self._sizes = current, _sizes(current)
        words = np.column_stack([self.current["first"], self.current["second"]]).ravel()
        rows = np.column_stack(
            [self.current["row"], dictionary.rows.take(self.current["second"])]
        ).ravel()
        self._words, self._rows = words[words != MISSING], rows[words != MISSING]
        self._start = np.concatenate([[0], np.cumsum(self._sizes)])  # of each reading's words
        self._previous = chain(self._words)
        openings = np.append((self._words == START).nonzero()[0], len(self._words))
        self._stop = np.repeat(openings[1:], np.diff(openings))  # of each word's sentence

    def _logs(self, words: Ints, previous: Ints) -> Floats:
        """The first two signals' log-probabilities, a row each."""
        each = np.array([member.probabilities(words, previous) for member in self._model.members])
        weights = np.array(self._model.weights)[:, None]
        mixed = (weights * each).sum(axis=0).clip(NEVER)
        softened = (1 - _VETO_LIMIT) * each + _VETO_LIMIT * mixed
        return np.array([np.log(mixed), (weights * np.log(softened)).sum(axis=0)])

    @cached_property
    def _own_logs(self) -> Floats:
        return self._logs(self._words, self._previous)

    @cached_property
    def cohesion(self) -> Floats:
        """For each place, how much likelier it and the next word are here than anywhere."""
        lift = np.append(self._own_logs[0] - np.log(self.dictionary.frequency[self._words]), [0, 0])
        lift[:-2][self._words == START] = 0
        cohesion: Floats = lift[self._start[:-1]] + lift[self._start[:-1] + 1]
        return cohesion

    def hopes(self, places: Ints | slice, priors: Floats) -> Floats:
        """About the most that readings so much likelier out of context can gain in it."""
        hopes: Floats = priors - _PER_COHESION * self.cohesion[places] + _MOST_FROM_CONTEXT
        return hopes

    def gains(self, places: Ints, new: Array, floors: Floats) -> Floats:
        """Each reading's log-odds against what stands at its place now; rough below its floor."""
        priors = new["prior"] - self._replaced(self.current["prior"], places, new)
        hopes = self.hopes(places, priors)
        gains = hopes - _MOST_FROM_CONTEXT
        hopeful = ((hopes > floors) | (new["span"] == 2)).nonzero()[0]
        if len(hopeful):
            places, new, priors, floors = (a[hopeful] for a in (places, new, priors, floors))
            gains[hopeful] = priors + self._fits(places, new, floors - priors)
        return gains

    def _fits(self, places: Ints, new: Array, needed: Floats) -> Floats:
        signals, language = self._ngram_signals(places, new), self.dictionary.language
        fits: Floats = (_WITHOUT_CLASSES[:, None] * signals).sum(axis=0)
        if language:
            alike = (_sizes(new) == 1) & (new["span"] == 1) & (self._sizes[places] == 1)
            asked = (alike & (fits + _MOST_FROM_CLASSES > needed)).nonzero()[0]
            signals[2, asked] = self._class_signal(places[asked], new["row"][asked])
            fits[asked] = language.signal_weights @ signals[:, asked]
        return fits

    def signals(self, places: Ints, new: Array) -> Floats:
        """All three signals, a row each, for readings of one word."""
        signals = self._ngram_signals(places, new)
        signals[2] = self._class_signal(places, new["row"])
        return signals

    def _replaced(self, values: Floats, places: Ints, new: Array) -> Floats:
        second = (new["span"] == 2) * values.take(places + 1, mode="clip")
        replaced: Floats = values[places] + second
        return replaced

    def _ngram_signals(self, places: Ints, new: Array) -> Floats:
        sizes = _sizes(new)
        start, resume = self._start[places], self._start[places + new["span"]]
        stop = np.minimum(resume + _FOLLOWING, self._stop[start])
        # Each reading is a branch off the sentence: its own words, then the next few again.
        lengths = sizes + stop - resume
        branch = np.cumsum(lengths) - lengths
        words = self._words.take(ranges(resume - sizes, lengths))
        words[branch] = new["first"]
        words[branch[sizes == 2] + 1] = new["second"][sizes == 2]
        is_read = np.zeros(len(self._words), bool)
        is_read[(start[:, None] - np.arange(1, _LEAD_IN + 1)).clip(0)] = True
        trunk, renumbered = self._words[is_read], is_read.cumsum() - 1
        previous = np.arange(-1, len(trunk) + len(words) - 1)
        unlinked = (self._previous == MISSING) | ~is_read[self._previous]
        previous[: len(trunk)][unlinked[is_read]] = MISSING
        previous[len(trunk) + branch] = renumbered[start - 1]
        logs = self._logs(np.append(trunk, words), previous)[:, len(trunk) :]
        so_far = np.cumsum(self._own_logs, axis=1)
        before = so_far[:, stop - 1] - so_far[:, start - 1]
        signals = np.zeros((3, len(places)))
        signals[:2] = np.add.reduceat(logs, branch, axis=1) - before
        signals[:2] -= new["expected"] - self._replaced(self.current["expected"], places, new)
        return signals

    def _class_signal(self, places: Ints, rows: Ints) -> Floats:
        language = self.dictionary.language
        assert language
        if not len(places):
            return np.zeros(0)
        distinct, which = np.unique(places, return_inverse=True)
        at = self._start[distinct]
        windows = language.around.windows(self._rows, at)
        beyond = at[:, None] + language.around.offsets >= self._stop[at][:, None]
        unfinished = self._words[self._stop[at] - 1] != END
        windows[beyond & unfinished[:, None]] = UNWRITTEN
        # Only two classes matter at a place, so the last layer is worked out for those alone.
        *inner, (weights, biases) = language.around.layers
        hidden = replace(language.around, layers=inner).log_odds(windows).clip(0)
        new, old = language.class_of[rows], language.class_of[self.current["row"][places]]
        offsets = biases - np.log(language.class_frequency)
        raw = np.einsum("ij,ij->i", hidden[which], weights.T[new] - weights.T[old])
        raw += offsets[new] - offsets[old]
        signal: Floats = _SUREST_CLASS * np.tanh(raw / _SUREST_CLASS)
        return signal


def _sizes(readings: Array) -> Ints:
    """A reading has one word or two, or none if the one before it took its place."""
    sizes: Ints = (readings["first"] != MISSING).astype(np.int64) + (readings["second"] != MISSING)
    return sizes
