"""Models in files."""

from pathlib import Path

from lm.errors import ModelFileError
from lm.formats import native
from lm.language_model import LanguageModel

MODEL_SUFFIX = ".ftm"


def load(path: str | Path) -> LanguageModel:
    """Open a model file."""
    try:
        model = native.read(path)
    except OSError as error:
        raise ModelFileError(f"{path}: {error.strerror or error}") from error
    model.name = Path(path).name.partition(".")[0]
    return model


def save(model: LanguageModel, path: str | Path, counts: bool = True) -> None:
    native.write(model, path, counts)
