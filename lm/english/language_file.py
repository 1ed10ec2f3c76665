"""What is known of English beyond any one corpus, read from a file a part at a time."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, wraps
from pathlib import Path
from typing import TypeVar

import numpy as np

from lm.base import container
from lm.base.arrays import Array, Floats, Ints, largest
from lm.base.container import Container, pack_words
from lm.base.errors import ModelFileError
from lm.english.classes import ClassModel
from lm.text.chunks import fold, is_word
from lm.text.stored import read_vocabulary
from lm.text.vocabulary import UNKNOWN, Vocabulary

Part = TypeVar("Part")
Table = dict[str, float]


def _stored(read: Callable[["English", Container], Part]) -> "cached_property[Part]":
    """A part that is read at first use."""

    @wraps(read)
    def checked(language: "English") -> Part:
        with language.file:
            return read(language, language.file)

    return cached_property(checked)


class English:
    def __init__(self, path: Path) -> None:
        try:
            self.file = Container(path)
        except OSError as error:
            raise ModelFileError(f"{path}: {error.strerror}") from error

    def __reduce__(self) -> tuple[type["English"], tuple[Path]]:
        """A mapped file can't be pickled, so another process opens it again."""
        return English, (Path(self.file.path),)

    @_stored
    def vocabulary(self, file: Container) -> Vocabulary:
        return read_vocabulary(file, "words")

    @_stored
    def frequency(self, file: Container) -> Floats:
        """Each word's share of running text."""
        return file.array("frequency")

    @_stored
    def capitalised(self, file: Container) -> Floats:
        """As in `Casing`."""
        return file.array("capitalised")

    @_stored
    def class_of(self, file: Container) -> Ints:
        return file.array("classes").astype(np.intp)

    @cached_property
    def class_frequency(self) -> Floats:
        return np.bincount(self.class_of, self.frequency).astype(np.float32)

    @_stored
    def ahead(self, file: Container) -> ClassModel:
        """Predicts a class from the words before it."""
        return _class_model(file, "ahead")

    @_stored
    def around(self, file: Container) -> ClassModel:
        """Predicts a class from the words on both sides."""
        return _class_model(file, "around")

    @_stored
    def regional(self, file: Container) -> frozenset[str]:
        """Words that another country spells otherwise."""
        return frozenset(file.words("regional"))

    @_stored
    def edits(self, file: Container) -> Table:
        """Counts from real misspellings, as `Channel` takes them."""
        return _table(file, "edits")

    @_stored
    def confusions(self, file: Container) -> Table:
        """For "typed>meant", the log-odds of that mistake before any context is seen."""
        return _table(file, "confusions")

    @_stored
    def signal_weights(self, file: Container) -> Floats:
        """How much to trust each signal of `lm.writing.spelling.context`."""
        return file.array("signal weights")

    def describes(self, vocabulary: Vocabulary, unigrams: Floats) -> bool:
        """Whether most of a model's commonest words are common enough in this language."""
        top = [i for i in largest(unigrams, 200).tolist() if is_word(vocabulary[i])]
        ids = self.vocabulary.ids([fold(vocabulary[i]) for i in top])
        familiar = (ids != UNKNOWN) & (self.frequency[ids] > 1e-6)
        return bool(unigrams[top][familiar].sum() > 0.7 * unigrams[top].sum())


def write_language(
    path: Path,
    arrays: Mapping[str, Array],
    lists: Mapping[str, Iterable[str]],
    tables: Mapping[str, Table],
    class_models: Mapping[str, ClassModel],
) -> None:
    stored = {**arrays, **{name: pack_words(list(words)) for name, words in lists.items()}}
    for name, table in tables.items():
        stored[name] = pack_words(list(table))
        stored[f"{name} values"] = np.array(list(table.values()), np.float32)
    for name, model in class_models.items():
        stored[f"{name} offsets"] = model.offsets.astype(np.int32)
        stored[f"{name} rows"] = model.row_of.astype(np.uint16)
        stored[f"{name} embeddings"] = model.embeddings.astype(np.float16).ravel()
        for depth, (weights, biases) in enumerate(model.layers):
            stored[f"{name} weights {depth}"] = weights.astype(np.float16).ravel()
            stored[f"{name} biases {depth}"] = biases
    container.write(path, "language", stored)


def _table(file: Container, name: str) -> Table:
    return dict(zip(file.words(name), file.array(f"{name} values").tolist(), strict=True))


def _class_model(file: Container, name: str) -> ClassModel:
    layers: list[tuple[Floats, Floats]] = []
    while f"{name} weights {len(layers)}" in file:
        biases = file.array(f"{name} biases {len(layers)}")
        weights = file.array(f"{name} weights {len(layers)}").astype(np.float32)
        layers.append((weights.reshape(-1, len(biases)), biases))
    offsets = file.array(f"{name} offsets")
    embeddings = file.array(f"{name} embeddings").reshape(-1, len(layers[0][0]) // len(offsets))
    return ClassModel(offsets, file.array(f"{name} rows"), embeddings, layers)
