"""Training a `ClassModel` by gradient descent."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from lm.base.arrays import Floats, Ints, run_starts, sort_with_order
from lm.english.classes import UNWRITTEN, ClassModel
from lm.text.vocabulary import START

OWN_ROWS = 12_000  # rarer words are known by their class alone
WIDTHS = (56, 384, 192)  # of an embedding and of the hidden layers
BATCH = 1024
RATE = 2.5e-3


class _Adam:
    """Kingma and Ba 2015, for a whole array or for some rows of one."""

    def __init__(self, values: Floats) -> None:
        self.values, self.mean, self.square = values, np.zeros_like(values), np.zeros_like(values)

    def step(self, gradient: Floats, rate: float, rows: slice | Ints = slice(None)) -> None:
        self.mean[rows] = mean = 0.9 * self.mean[rows] + 0.1 * gradient
        self.square[rows] = square = 0.995 * self.square[rows] + 0.005 * gradient * gradient + 1e-24
        self.values[rows] -= rate * mean / (np.sqrt(square) + 1e-9)


def train_class_model(
    words: Ints,
    class_of: Ints,
    offsets: Sequence[int],
    epochs: float,
    start: ClassModel | None = None,
) -> ClassModel:
    """`words` is a stream of sentences. Now and then the words to the right are hidden.

    `start` is a model of the same words, with another window, to go on from.
    """
    random = np.random.default_rng(0)
    classes = int(class_of.max()) + 1
    row_of = np.append(class_of, classes)
    common = np.argsort(-np.bincount(words), kind="stable")[:OWN_ROWS]
    row_of[common] = classes + 1 + np.arange(len(common))
    # A common word starts from its class: its embedding is its own row plus its class's.
    class_row = np.concatenate([np.arange(classes + 1), class_of[common]])

    def noise(*shape: int, scale: float) -> Floats:
        return (scale * random.standard_normal(shape)).astype(np.float32)

    own = _Adam(noise(len(class_row), WIDTHS[0], scale=0.02))
    shared = _Adam(noise(classes + 1, WIDTHS[0], scale=0.3))
    sizes = [len(offsets) * WIDTHS[0], *WIDTHS[1:], classes]
    layers = [(noise(a, b, scale=a**-0.5), noise(b, scale=0)) for a, b in pairwise(sizes)]
    layers[-1][1][:] = np.log(np.bincount(class_of[words], minlength=classes) / len(words) + 1e-7)
    if start:
        own.values[:], shared.values[:] = start.embeddings, 0
        layers = _layers_for(offsets, start)
    optimisers = [(_Adam(weights), _Adam(biases)) for weights, biases in layers]
    model = ClassModel(np.array(offsets), row_of, own.values + shared.values[class_row], layers)

    places = (words != START).nonzero()[0]
    places = np.concatenate([random.permutation(places) for _ in range(int(np.ceil(epochs)))])
    steps, loss = int(len(places) * epochs / np.ceil(epochs)) // BATCH, 0.0
    for step in range(steps):
        rate = RATE * min((step + 1) / 300, 1 - step / steps)
        batch = places[step * BATCH : (step + 1) * BATCH]
        windows = model.windows(words, batch)
        windows[model.offsets > random.integers(0, 25, (BATCH, 1))] = UNWRITTEN
        rows, order = sort_with_order(row_of[windows].ravel())
        firsts = run_starts(rows).nonzero()[0]
        rows = rows[firsts]
        model.embeddings[rows] = own.values[rows] + shared.values[class_row[rows]]

        *inputs, error = model.activations(windows)
        error -= error.max(axis=1, keepdims=True)
        np.exp(np.maximum(error, -30, out=error), out=error)
        error /= error.sum(axis=1, keepdims=True)
        right = np.arange(BATCH), class_of[words[batch]]
        loss += 0.002 * (-np.log(error[right]).mean() - loss)
        error[right] -= 1
        for depth in reversed(range(len(layers))):
            below = error @ layers[depth][0].T
            optimisers[depth][0].step(inputs[depth].T @ error, rate)
            optimisers[depth][1].step(error.sum(axis=0), rate)
            error = below * (inputs[depth] > 0) if depth else below

        by_row = np.add.reduceat(error.reshape(-1, WIDTHS[0])[order], firsts)
        own.step(by_row, rate, rows)
        by_class = np.zeros_like(shared.values)
        np.add.at(by_class, class_row[rows], by_row)
        shared.step(by_class, rate)
        if step % 1000 == 0:
            print(f"step {step} of {steps}: loss {loss:.3f}", file=sys.stderr)
    return replace(model, embeddings=own.values + shared.values[class_row])


def _layers_for(offsets: Sequence[int], start: ClassModel) -> list[tuple[Floats, Floats]]:
    """Layers that give what `start` gives when the words that `offsets` lacks are unwritten."""
    (first, biases), *rest = [(weights.copy(), biases.copy()) for weights, biases in start.layers]
    blocks = dict(zip(start.offsets.tolist(), np.split(first, len(start.offsets)), strict=True))
    blank = np.zeros_like(first[: start.embeddings.shape[1]])
    first = np.vstack([blocks.pop(offset, blank) for offset in offsets])
    for block in blocks.values():
        biases += start.embeddings[start.row_of[UNWRITTEN]] @ block
    return [(first, biases), *rest]
