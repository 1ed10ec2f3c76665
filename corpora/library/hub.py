"""Fetching a model's configuration, tokenizer and safetensors from the Hugging Face Hub."""

import errno
import logging
import os
import shutil
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from textwrap import shorten
from typing import Any

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read as the library is imported

from huggingface_hub import HfApi, errors, hf_hub_download
from huggingface_hub.utils.tqdm import tqdm

from lm.base.errors import ForetypeError
from lm.neural.conversion import check_supported
from lm.neural.conversion.checkpoint import CONFIG, NO_WEIGHTS, SHARDS
from lm.neural.stored import TOKENIZER

_PATIENCE = 20  # seconds


def fetch(
    name: str, revision: str | None, cache: Path, progress: Callable[[float, str], None]
) -> tuple[Path, str]:
    """The folder that holds the files, and their revision. Whole files in `cache` are kept."""
    progress(0.0, "Fetching")
    with _explained(name):
        info = HfApi().model_info(name, revision=revision, timeout=_PATIENCE)
        revision = revision or str(info.sha)
        files = [file.rfilename for file in info.siblings or []]
        shards = [file for file in files if fnmatch(file, SHARDS) and "/" not in file]
        for file in (CONFIG, TOKENIZER):
            if file not in files:
                raise ForetypeError(f"{name} can't be used: it has no {file}")
        if not shards:
            raise ForetypeError(f"{name} can't be used: {NO_WEIGHTS}")

        def download(file: str) -> Path:
            class Bar(tqdm):
                def __init__(self, **options: Any) -> None:
                    super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]

                def update(self, n: float | None = 1) -> None:
                    self.n += n or 0
                    if file in shards and self.total:
                        done = shards.index(file) + min(self.n / self.total, 1)
                        progress(done / len(shards), "Fetching")

            path = hf_hub_download(name, file, revision=revision, cache_dir=cache, tqdm_class=Bar)
            return Path(path)

        folder = download(CONFIG).parent
        _check(folder, name, cache)
        for file in (TOKENIZER, *shards):
            download(file)
    return folder, revision


def _check(folder: Path, name: str, cache: Path) -> None:
    try:
        check_supported(folder, name)
    except ForetypeError:
        shutil.rmtree(cache)
        raise


@contextmanager
def _explained(name: str) -> Iterator[None]:
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)  # it logs each retry
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except ForetypeError:
        raise
    except errors.GatedRepoError:
        raise ForetypeError(
            f"{name} is gated; accept its terms on the Hugging Face Hub, and set HF_TOKEN"
        ) from None
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        raise ForetypeError(
            f"{name} is neither a folder nor a model on the Hugging Face Hub; check the name"
        ) from None
    except Exception as error:  # the hub, its HTTP client and its downloader share no base class
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EACCES, errno.EROFS):
            raise
        cause = shorten(str(error).strip().partition("\n")[0], 80, placeholder="…")
        is_answer = isinstance(error, errors.HfHubHTTPError)
        raise ForetypeError(
            f"{name} could not be fetched ({cause or type(error).__name__}); "
            f"check the {'name and the ' * is_answer}connection, and try again"
        ) from None
