"""The six n-gram models."""

from dataclasses import replace

import numpy as np

import lm
from corpora.recipe.sources import EDITED, Sources
from lm.base.arrays import Floats
from lm.models.model import Model
from lm.ngrams.corpus import WordChoice, read
from lm.ngrams.listing import model_from_rows
from lm.ngrams.pruning import renormalised
from lm.ngrams.tables import Facts
from lm.text.casing import Casing
from lm.text.chunks import is_word
from lm.text.vocabulary import START, UNKNOWN, Vocabulary

# Entropy thresholds, set so that the bundle stays under 60 MB.
PRUNING = {"everyday": 2.2e-8, "prose": 1.35e-7, "technical": 1.8e-7}
_UNHEARD = 1e-9  # what `everyday` gives a word that only the written sources have
_NOVEL = 0.005  # and what it gives <unk>


def written(name: str, documents: list[str], vocabulary: Vocabulary, casing: Casing) -> Model:
    return _finished(name, lm.train(documents, order=4, words=vocabulary.words), casing)


def everyday(sources: Sources, casing: Casing) -> Model:
    """The Sphinx model over the shared vocabulary."""
    sphinx, vocabulary = sources.sphinx, sources.vocabulary
    rows = [vocabulary.ids(sphinx.words)[each] for each in sphinx.rows[1:]]
    kept = [(each != UNKNOWN).all(axis=1) & (each[:, 1:] != START).all(axis=1) for each in rows]
    model = model_from_rows(
        vocabulary,
        [np.arange(len(vocabulary))[:, None], *(r[k] for r, k in zip(rows, kept, strict=True))],
        [
            everyday_frequency(sources),
            *(p[k] for p, k in zip(sphinx.probabilities[1:], kept, strict=True)),
        ],
        [np.ones(len(vocabulary)), np.ones(kept[0].sum())],
        Facts("prose", ""),
    )
    return _finished("everyday", Model.of(renormalised(model)), casing)


def everyday_frequency(sources: Sources) -> Floats:
    """Sphinx's unigrams, brought up to date from the web's."""
    vocabulary = sources.vocabulary
    spoken = np.zeros(len(vocabulary))
    spoken[vocabulary.ids(sources.sphinx.words)] = sources.sphinx.probabilities[0]
    web = np.array([sources.on_the_web.get(word, 0) * is_word(word) for word in vocabulary])
    frequency: Floats = np.maximum(0.6 * spoken + 0.4 * web, _UNHEARD)
    frequency[UNKNOWN] = _NOVEL
    return frequency


def voice(documents: list[str], order: int) -> Model:
    """Voices keep their counts, so that a learner can try each smoothing on them."""
    return lm.train(documents, order=order).quantised(counts=True)


def _finished(name: str, model: Model, casing: Casing) -> Model:
    small = model.pruned(entropy=PRUNING[name]).quantised()
    return Model(small.facts, replace(small.tables, casing=casing))


def shared_casing(sources: Sources) -> Casing:
    """What the texts do, with the dictionary's spelling counted as three uses more.

    A word that is in neither is nearly always a name, unless it is a new word from the web.
    """
    documents, vocabulary, scowl = sources.documents(*EDITED), sources.vocabulary, sources.scowl
    spoken = set(sources.sphinx.words)

    def listed(word: str) -> str:
        stem = word.removesuffix("'s")
        if word in scowl.spellings or not is_word(word):
            return scowl.spellings.get(word, word)
        return scowl.spellings.get(stem, stem.capitalize()) + word[len(stem) :]

    words, corpus = np.arange(len(vocabulary)), read(documents, "prose", WordChoice(vocabulary))
    assert corpus.casing
    uses = np.bincount(corpus.ids[1:][corpus.ids[:-1] != START], minlength=len(words))
    weight = np.array([3.0 if word in scowl.spellings else 0.5 for word in vocabulary])
    dictionary = Casing.observed(vocabulary, list(map(listed, vocabulary)), words, weight)
    undecided = [
        word not in scowl.spellings and word not in spoken and is_word(word) for word in vocabulary
    ]
    dictionary.capitalised[undecided] = 0.5
    blend = Casing.blended(len(words), [(dictionary, words, weight), (corpus.casing, words, uses)])
    # Shouting in the sources is no reason to write a common word in capitals.
    irregular = {
        word: form
        for word, form in blend.irregular.items()
        if blend.capitalised[vocabulary.id(word)] > 0.4 or word not in scowl.everyday
    }
    return replace(blend, irregular=irregular)
