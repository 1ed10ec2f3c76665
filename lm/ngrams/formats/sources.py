"""Where a model is stored, which is all that another process needs to be told of it."""

from contextlib import suppress
from pathlib import Path

from xxhash import xxh3_64_intdigest

from lm.base.errors import ModelFileError
from lm.ngrams import formats
from lm.ngrams.tables import Blend, ModelFile, Ngrams

_FINGERPRINTED = 1 << 20  # bytes: ample for our header, which has the checksum of all the rest


def note_source(contents: Ngrams | Blend, path: str | Path) -> None:
    """Let each model in `contents` know that the file holds it."""
    file = Path(path).resolve()
    if mark := _fingerprint(file):
        for member, ngrams in enumerate(contents.leaves()):
            ngrams.source = ModelFile(file, mark, member)


def is_current(source: ModelFile) -> bool:
    return _fingerprint(source.path) == source.fingerprint


def reopen(source: ModelFile) -> Ngrams:
    if not is_current(source):
        raise ModelFileError(f"{source.path}: missing, or changed since the model was pickled")
    ngrams = [*formats.read(source.path).leaves()][source.member]
    ngrams.source = source
    return ngrams


def _fingerprint(path: Path) -> int | None:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return xxh3_64_intdigest(file.read(_FINGERPRINTED), path.stat().st_size)
    return None
