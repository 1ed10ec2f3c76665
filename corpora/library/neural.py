"""The neural model that the user has installed. Only `get` uses the network.

The editor asks about it before its first paint, so nothing heavy is imported until it is needed.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from corpora.storage.home import data_dir, make_private
from lm.base.errors import ForetypeError

if TYPE_CHECKING:
    from corpora.library.jobs import Job
    from lm.neural import Transformer
    from lm.neural.stored import Manifest

DEFAULT = "HuggingFaceTB/SmolLM2-135M"
DOWNLOAD_MB = 271
INSTALLED_MB = 168
NO_EXTRA = (
    "the neural model needs more packages; in the clone, run `pip install '.[neural]'`, "
    "or the same with `pipx install --force` or `uv tool install`"
)

_REVISIONS = {
    DEFAULT: "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    "openai-community/gpt2": "607a30d783dfa663caf39e06633721c8d4cfcd7e",
}
_EXTRA = ("huggingface_hub", "ml_dtypes", "onnx", "onnxruntime", "safetensors", "tokenizers")
_OFF = "off"  # an empty file beside the model's own


def folder() -> Path:
    return data_dir() / "neural" / "model"


def is_available() -> bool:
    """Whether the `neural` extra is installed."""
    return all(find_spec(package) for package in _EXTRA)


def installed() -> bool:
    return folder().is_dir()


def is_on() -> bool:
    return installed() and not (folder() / _OFF).exists()


def switch(on: bool) -> None:
    if on:
        manifest()
        (folder() / _OFF).unlink(missing_ok=True)
    elif installed():
        (folder() / _OFF).touch()


def manifest() -> "Manifest":
    """What is installed, once every byte of it has been checked."""
    from lm.neural.stored import Manifest

    with _opening():
        return Manifest.read(folder(), verify=True)


def load(threads: int | None = None) -> "Transformer":
    """The installed model, whether it is on or off."""
    from lm.neural import Transformer

    with _opening():
        return Transformer(folder(), threads)


def get(
    name_or_folder: str | Path | None = None, progress: Callable[[float, str], None] | None = None
) -> str:
    """Fetch a model, convert it and switch it on. Until that has worked, the old one stays."""
    report = progress or (lambda fraction, stage: None)
    name = str(name_or_folder or DEFAULT)
    with _needing_the_extra():
        from corpora.library.hub import fetch
        from lm.neural.conversion import convert

        with _alone() as home:
            source, revision = Path(name).expanduser(), ""
            if name_or_folder and source.is_dir():
                name = source.resolve().name
            else:
                source, revision = fetch(name, _REVISIONS.get(name), home / "download", report)
            try:
                convert(source, home / "new", name, revision, lambda f: report(f, "Converting"))
                if installed():
                    folder().rename(home / "old")
                (home / "new").rename(folder())
            finally:
                _delete(home / "new", home / "old", home / "download")
    return name


def remove() -> bool:
    """Delete the model and any unfinished download. False if there was no model."""
    had_one = installed()
    if folder().parent.is_dir():
        with _alone() as home:
            _delete(folder(), home / "download")
    return had_one


def fetch_job(name_or_folder: str | None = None) -> "Job":
    """`get`, to be started in another process. Its report is the model's name."""
    from corpora.library.jobs import Job

    return Job(__name__, "the download", {"name_or_folder": name_or_folder})


@contextmanager
def _opening() -> Iterator[None]:
    from lm.neural.stored import DamagedError

    if not installed():
        raise ForetypeError("no neural model is installed; run `foretype neural get`")
    try:
        with _needing_the_extra():
            yield
    except DamagedError:
        raise ForetypeError(
            "the neural model's files are damaged; run `foretype neural get` again"
        ) from None


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    if not is_available():
        raise ForetypeError(NO_EXTRA)
    try:
        yield
    except ImportError:  # there, but too old or broken
        raise ForetypeError(NO_EXTRA) from None


@contextmanager
def _alone() -> Iterator[Path]:
    """Yield the folder of all neural files, cleared of what a killed process left."""
    from filelock import FileLock, Timeout

    home = make_private(make_private(data_dir()) / "neural")
    try:
        lock = FileLock(home / "lock").acquire(timeout=0)
    except Timeout:
        raise ForetypeError("another Foretype is getting a neural model; let it finish") from None
    with lock:
        _delete(home / "new", home / "old")
        yield home


def _delete(*folders: Path) -> None:
    import shutil

    for each in folders:
        if each.is_symlink():
            each.unlink()
        elif each.exists():
            shutil.rmtree(each)


if __name__ == "__main__":
    from corpora.library.jobs import serve

    serve(get)
