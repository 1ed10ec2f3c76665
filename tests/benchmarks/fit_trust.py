"""Fit `lm.writing.prediction.forecast.TRUST` by maximum likelihood, and print the table.

    python tests/benchmarks/fit_trust.py FILE...

Each file is one writer's documents, parted by form feeds. They are typed twice: each afresh, and
in order with learning on. Use text that the bundled models were not trained on.
"""

import sys
from pathlib import Path

import numpy as np

import corpora
import lm
from lm.text.tokens import sentences
from lm.writing.prediction.forecast import TRUST, Forecaster
from lm.writing.prediction.history import History
from lm.writing.prediction.memory import Memory
from lm.writing.prediction.words import Words

NAMES = list(TRUST)


def sightings(model, documents, learning):
    """For each word, a row a hint: its probability, its share for all words, its features."""
    words, learned, assistant = Words(model.vocabulary), Memory(), lm.Assistant(model)
    history = History(words)
    forecaster = Forecaster(assistant.knowledge.expertise.corpora, words, history)
    is_word = forecaster.corpora.is_word
    for text in documents:
        for token in (token for sentence in sentences(text) for token in sentence):
            if token.kind == "word" and history.read(text[: token.start]):
                base, hints = forecaster.parts(learned, None)
                word, rows = words.find(token.form), np.zeros((1 + len(NAMES), 6))
                rows[0, :3] = base[word], 1 - base[forecaster.corpora.not_words].sum(), 1
                for hint in hints:
                    ids, shares = np.arange(len(base))[hint.words], hint.shares / hint.mass
                    for_words = shares[is_word.take(ids, mode="clip")].sum()
                    row = shares[ids == word].sum(), for_words, *hint.features
                    rows[1 + NAMES.index(hint.name)] = row
                if word:
                    yield rows
        if learning:
            learned = learned.with_text(assistant.learnable(text, least_uses=1), words)


def fit(rows, steps=1500):
    right, total, features = rows[..., 0], rows[..., 1], rows[..., 2:]
    trust = np.array([(0, 0, 0, 0), *TRUST.values()], float)
    mean, square = np.zeros_like(trust), np.zeros_like(trust)
    for step in range(steps):
        weights = np.exp(np.einsum("wsf,sf->ws", features, trust)) * features[..., 0]
        credit, claim = (
            weights * each / (weights * each).sum(1, keepdims=True) for each in (right, total)
        )
        slope = np.einsum("ws,wsf->sf", credit - claim, features) / len(rows)
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        trust[1:] += 0.03 * (1 - step / steps) * (mean / (np.sqrt(square) + 1e-5))[1:]
    return trust[1:]


if __name__ == "__main__":
    mix = corpora.default_model()
    writers = [Path(name).read_text("utf-8").split("\f") for name in sys.argv[1:]]
    seen = [row for each in writers for on in (False, True) for row in sightings(mix, each, on)]
    for name, row in zip(NAMES, fit(np.array(seen)), strict=True):
        print(f'    "{name}": {tuple(row.round(2).tolist())},')
