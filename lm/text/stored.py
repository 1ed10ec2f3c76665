"""Reading a vocabulary from a model file or a language file."""

from weakref import WeakValueDictionary

from lm.base.container import Container
from lm.text.vocabulary import MARKERS, Vocabulary

# Models with the same words share them, which makes their mixture free to set up.
_vocabularies: WeakValueDictionary[int, Vocabulary] = WeakValueDictionary()


def read_vocabulary(file: Container, name: str) -> Vocabulary:
    file.array(name)
    vocabulary = _vocabularies.get(file.checksum(name))
    if vocabulary is None:
        words = file.words(name)
        markers, rest = tuple(words[: len(MARKERS)]), words[len(MARKERS) :]
        file.require(markers == MARKERS and rest == sorted(rest), "its words are out of order")
        vocabulary = _vocabularies[file.checksum(name)] = Vocabulary(words)
    return vocabulary
