"""Models in files: our own format, ARPA, and counts. The last two are imported when needed."""

from pathlib import Path

from lm.base import container
from lm.base.errors import ForetypeError, ModelFileError
from lm.ngrams.formats import native
from lm.ngrams.tables import Blend, Ngrams

MODEL_SUFFIX = ".ftm"


def format_of(path: str | Path) -> str:
    """What a file of this name is written as: "arpa", "counts" or "native"."""
    suffix = Path(Path(path).name.lower().removesuffix(".gz")).suffix
    return {".arpa": "arpa", ".lm": "arpa", ".counts": "counts"}.get(suffix, "native")


def read(path: str | Path) -> Ngrams | Blend:
    """A model in our format, or in ARPA, plain or gzipped. Its contents say which."""
    try:
        # A pipe can be read only once, and can't be mapped.
        if not Path(path).is_fifo() and _begins_as_ours(Path(path)):
            return native.read(path)
        from lm.ngrams.formats import arpa

        return arpa.read(path)
    except OSError as error:
        raise ModelFileError(f"{path}: {error.strerror or error}") from error


def check_destination(path: str | Path) -> None:
    """Refuse, before any long work, a path that no model could or should be saved to."""
    path = Path(path)
    if path.exists() and not path.is_file():
        raise ForetypeError(f"{path}: not a regular file, so a model can't take its place")
    if not path.parent.is_dir():
        raise ForetypeError(f"{path}: there is no folder {path.parent}")
    if path.suffix.lower() == ".gz" and format_of(path) == "native":
        raise ForetypeError(f"{path}: only .arpa and .counts files can be gzipped")
    is_named_as_one = path.suffix.lower() == MODEL_SUFFIX or format_of(path) != "native"
    if not is_named_as_one and path.exists() and not _begins_as_ours(path):
        raise ForetypeError(f"{path} exists and is no model; remove it, or choose another name")


def _begins_as_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return container.MAGIC.startswith(file.read(len(container.MAGIC)))


def write(contents: Ngrams | Blend, path: str | Path, counts: bool = True) -> None:
    try:
        _write(contents, path, counts)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # not the partial file


def _write(contents: Ngrams | Blend, path: str | Path, counts: bool) -> None:
    kind = format_of(path)
    if kind == "native":
        native.write(contents, path, counts)
    elif isinstance(contents, Blend):
        raise ForetypeError("a mixture has no counts to write")
    elif kind == "arpa":
        from lm.ngrams.formats import arpa

        arpa.write(contents, path)
    else:
        from lm.ngrams.formats import counts as count_files

        count_files.write(contents, path)
