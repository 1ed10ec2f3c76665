"""Word classes, and a model of which class fits a context.

Counts say nothing about an n-gram that was never seen, but "a ___ of cake" and "a ___ of pie" call
for the same kind of word. The commonest words have a class each and the rest share a few hundred.
A small feed-forward network (Bengio et al. 2003) predicts the class from a window of words.
"""

from dataclasses import dataclass

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.text.vocabulary import END, START

UNWRITTEN = -1  # in a window: a word that is yet to be typed


@dataclass(frozen=True)
class ClassModel:
    """P(class of a word | the words at `offsets` from it)."""

    offsets: Ints
    row_of: Ints  # for each word, and last for UNWRITTEN, its row of `embeddings`
    embeddings: Floats
    layers: list[tuple[Floats, Floats]]  # weights and biases; all but the last are rectified

    def activations(self, windows: Ints) -> list[Floats]:
        """The input to each layer, and last the log-odds of each class."""
        inputs = self.embeddings.take(self.row_of.take(windows), axis=0)
        signals: list[Floats] = [inputs.reshape(len(windows), -1).astype(np.float32, copy=False)]
        for depth, (weights, biases) in enumerate(self.layers, 1):
            signal = signals[-1] @ weights
            signal += biases
            signals.append(
                signal if depth == len(self.layers) else np.maximum(signal, 0, out=signal)
            )
        return signals

    def log_odds(self, windows: Ints) -> Floats:
        return self.activations(windows)[-1]

    def windows(self, words: Ints, places: Ints) -> Ints:
        """The words around some places in a stream. A sentence's edge stands for all beyond it."""
        windows = np.empty((len(places), len(self.offsets)), np.int64)
        for column in np.argsort(abs(self.offsets)).tolist():
            offset = int(self.offsets[column])
            windows[:, column] = words.take(places + offset, mode="clip")
            if abs(offset) > 1:
                nearer = windows[:, column - np.sign(offset)]
                at_edge = (nearer == START) | (nearer == END) | (nearer == UNWRITTEN)
                windows[at_edge, column] = nearer[at_edge]
        return windows
