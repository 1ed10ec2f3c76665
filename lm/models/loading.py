"""A model or a mixture from a file."""

from pathlib import Path

from lm.models.mixture import Mixture
from lm.models.model import Model
from lm.ngrams import formats
from lm.ngrams.formats.sources import note_source
from lm.ngrams.tables import Blend, Ngrams


def load(path: str | Path) -> Model | Mixture:
    """Open a model in our format, or in ARPA, plain or gzipped. Its contents say which."""
    contents = formats.read(path)
    note_source(contents, path)
    model = _made_of(contents)
    model.name = Path(path).name.partition(".")[0]
    return model


def _made_of(contents: Ngrams | Blend) -> Model | Mixture:
    if isinstance(contents, Ngrams):
        return Model.of(contents)
    members = [*map(_made_of, contents.members)]
    return Mixture(members, contents.weights, tokenize=contents.tokenize)
