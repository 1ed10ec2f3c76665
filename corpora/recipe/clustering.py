"""Word classes from bigram counts: words that keep the same company go together."""

import numpy as np

from lm.base.arrays import Floats, Ints
from lm.text.vocabulary import MARKERS, Vocabulary

OWN_CLASS = 400  # this many of the commonest words, and the common contractions, stand alone
SHARED_CLASSES = 380
ROUNDS = 12


def cluster(vocabulary: Vocabulary, first: Ints, second: Ints, counts: Floats) -> Ints:
    """Each round moves every word to the class whose neighbours best predict its own."""
    size = len(vocabulary)
    frequency = np.bincount(second, counts, size)
    frequency[: len(MARKERS)] = np.inf
    by_frequency = np.argsort(-frequency, kind="stable")
    is_contraction = np.array(["'" in vocabulary[word] for word in by_frequency])
    rank = np.arange(size)
    stands_alone = (rank < OWN_CLASS) | (is_contraction & (rank < 2500))
    alone, rest = by_frequency[stands_alone], by_frequency[~stands_alone]
    total = len(alone) + SHARED_CLASSES

    class_of = np.full(size, total - 1)
    class_of[alone] = np.arange(len(alone))
    class_of[rest[: 3 * SHARED_CLASSES : 3]] = np.arange(len(alone), total)
    for _ in range(ROUNDS):
        company = np.zeros((size, 2 * total), np.float32)
        np.add.at(company, (first, class_of[second]), counts)
        np.add.at(company, (second, total + class_of[first]), counts)
        company = company[rest]
        members = class_of[rest] - len(alone) == np.arange(SHARED_CLASSES)[:, None]
        # The root stops a class's commonest word from speaking for all of it.
        voice = (company.sum(axis=1) + 1) ** -0.3
        profile = (members * voice) @ company
        profile += 20 * profile.sum(axis=0) / profile.sum() + 1e-6
        fit = company @ np.log(profile / profile.sum(axis=1, keepdims=True)).T
        class_of[rest] = len(alone) + fit.argmax(axis=1)
    return class_of
