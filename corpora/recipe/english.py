"""The language file: word classes and their networks, the dictionary, and the error model."""

from pathlib import Path

import numpy as np

from corpora.recipe import confusions, models, spelling
from corpora.recipe.clustering import cluster
from corpora.recipe.network import train_class_model
from corpora.recipe.sources import EDITED, PROSE, Sources
from lm.base.arrays import Array, Floats, Ints
from lm.english.language_file import English, Table, write_language
from lm.models.mixture import Mixture
from lm.ngrams.corpus import WordChoice, read
from lm.ngrams.counting import count
from lm.text.casing import Casing
from lm.writing.spelling.channel import count_edits
from lm.writing.spelling.lore import deflated

_AROUND, _AROUND_EPOCHS = (-4, -3, -2, -1, 1, 2, 3, 4), 2
_AHEAD, _AHEAD_EPOCHS = (-6, -5, -4, -3, -2, -1), 1  # it starts from the other, so needs fewer
_SPOKEN_WORDS = 1e7  # the Sphinx model counts for this much text when words are clustered


def write_networks(sources: Sources, casing: Casing, path: Path) -> None:
    """The slow part of the file. MASC counts twice, and half of the manuals are used."""
    vocabulary = sources.vocabulary
    documents = sources.documents(*PROSE, "masc", held_out=False)
    documents += sources.documents("manuals", held_out=False)[::2]
    documents += sources.documents("commit_messages")
    ids = read(documents, "prose", WordChoice(vocabulary)).ids
    written = np.bincount(ids, minlength=len(vocabulary)) / len(ids)
    frequency = 0.45 * written + 0.55 * models.everyday_frequency(sources)
    class_of = sources.kept("classes", lambda: _classes(sources, ids))
    arrays = {
        "frequency": (frequency / frequency.sum()).astype(np.float32),
        "classes": class_of.astype(np.uint16),
        "capitalised": casing.capitalised,
    }
    around = sources.kept(
        "around", lambda: train_class_model(ids, class_of, _AROUND, _AROUND_EPOCHS)
    )
    ahead = train_class_model(ids, class_of, _AHEAD, _AHEAD_EPOCHS, start=around)
    networks = {"ahead": ahead, "around": around}
    write_language(path, arrays, {"words": vocabulary}, {}, networks)


def _classes(sources: Sources, ids: Ints) -> Ints:
    vocabulary, sphinx = sources.vocabulary, sources.sphinx
    written = count(ids, vocabulary, order=2)
    pairs, spoken = written.trie.ngrams(2), sphinx.rows[1]
    spoken_counts = _SPOKEN_WORDS * sphinx.probabilities[0][spoken[:, 0]] * sphinx.probabilities[1]
    first, second = np.concatenate([pairs, vocabulary.ids(sphinx.words)[spoken]]).T
    counts = np.append(written.counts[1], spoken_counts).astype(np.float32)
    return cluster(vocabulary, first, second, counts)


def write_english(sources: Sources, networks: English, draft: Mixture, path: Path) -> None:
    """`draft` is the default mix, trained without the held-out text."""
    rare = {word: share for word, share in sources.beyond.items() if word not in sources.vocabulary}
    edits = count_edits(pair for pair in sources.misspellings if " " not in pair[1])

    def write(odds: Table, signal_weights: Floats, lore: dict[str, Array]) -> None:
        write_language(
            path,
            {name: networks.file.array(name) for name in ("frequency", "classes", "capitalised")}
            | {"signal weights": signal_weights.astype(np.float32)}
            | {"rare": deflated([*rare]), "rare logs": np.log([*rare.values()]).astype(np.float16)}
            | lore,
            {"words": sources.vocabulary, "regional": sorted(sources.scowl.regional)},
            {"edits": edits, "confusions": odds},
            {"ahead": networks.ahead, "around": networks.around},
        )

    write({}, np.zeros(3), {})
    draft.language = English(path)
    held_out = sources.documents(*EDITED, held_out=True)
    odds, weights = confusions.calibrated(draft, held_out, sources.pronunciations, sources.scowl)
    write(odds, weights, {})
    draft.language = English(path)
    write(odds, weights, spelling.arrays(sources, draft))
