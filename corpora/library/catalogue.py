"""The corpora to choose from: the bundled ones, and the user's own, each one model file."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import lm
from corpora import bundle
from corpora.library.mix import Mix, checked, read_mix, shares, write_mix
from corpora.library.single import load_single
from corpora.storage.home import config_dir, data_dir, make_private
from corpora.storage.locks import locked
from lm.base.errors import ForetypeError

_NAME = re.compile(r"\w[\w-]{0,49}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_ABANDONED_AFTER = 3600  # seconds
_MIX_LOCK = "the mix"  # no corpus has a space in its name


class Listed(NamedTuple):
    name: str
    description: str  # of a user's corpus, its origin
    bundled: bool
    words: int
    order: int  # 0 if the file can't be read; the description then says why
    size: int  # bytes
    has_counts: bool


class Report(NamedTuple):
    words: int  # added this time
    skipped: list[str]  # one line for each file left out, with the reason
    notes: list[str]  # what the estimator has to say
    extended: bool  # whether the corpus was there before
    secret_lines: int = 0  # lines left out, wholly or in part, as they may hold a secret


class Library:
    def __init__(self) -> None:
        self.folder = data_dir() / "corpora"
        self._choice = config_dir() / "mix.json"

    def names(self) -> list[str]:
        return [*bundle.BUNDLED, *self._own_names()]

    def entries(self) -> list[Listed]:
        return [self._entry(name) for name in self.names()]

    def load(self, name_or_path: str | Path) -> lm.LanguageModel:
        """A corpus by its name, or else a model file by its path."""
        name = str(name_or_path)
        if name in bundle.BUNDLED:
            return bundle.load_bundled(name)
        if name in self._own_names():
            model = lm.load(self._path(name))
        elif _NAME.fullmatch(name) and not Path(name).is_file():
            raise self._unknown(name)
        else:
            model = lm.load(Path(name))
        model.name = name
        return bundle.with_language(model)

    def model(self, mix: Mapping[str, float] | None = None) -> lm.LanguageModel:
        """The model for `mix`, else for the stored choice, else the default."""
        mix = mix or self.chosen()
        if mix is None:
            return bundle.default_model()
        used = shares(checked(mix))
        return self.mixture(used) if len(used) > 1 else self.load(*used)

    def mixture(self, mix: Mapping[str, float]) -> lm.Mixture:
        return lm.Mixture([self.load(name) for name in mix], list(mix.values()))

    def chosen(self) -> Mix | None:
        """The stored choice, or None if the user never made one."""
        return read_mix(self._choice)

    def choose(self, mix: Mapping[str, float] | None) -> None:
        """Store a choice. None goes back to the default."""
        with locked(_MIX_LOCK):
            self._store(mix)

    def _store(self, mix: Mapping[str, float] | None) -> None:
        if mix is None:
            self._choice.unlink(missing_ok=True)
            return
        names = self.names()
        anywhere = {name: name if name in names else str(Path(name).absolute()) for name in mix}
        write_mix(self._choice, {anywhere[name]: weight for name, weight in mix.items()})

    def add(
        self,
        name: str,
        sources: Iterable[str | Path],
        *,
        order: int | None = None,
        smoothing: str | None = None,
        replace: bool = False,
        encoding: str | None = None,
        progress: Callable[[float, str], None] | None = None,
    ) -> Report:
        """Make a corpus from text or from one model file, or add text to a corpus that exists.

        Nothing changes until the last step, which replaces one file. Additions to one corpus take
        turns.
        """
        from corpora.library.building import Build  # with the readers, which are slow to import

        self.check_name(name)
        path = self._path(name)
        build = Build(sources, progress, encoding)
        with locked(name, build.wait):
            self.check_name(name)  # another process may have taken it meanwhile
            extended = path.exists() and not replace
            model = (
                build.extend(load_single(path), order, smoothing)
                if extended
                else build.create(order, smoothing)
            )
            make_private(self.folder)
            self._sweep()
            model.save(path)
        return Report(build.words, build.skipped, list(model.notes), extended, build.secret_lines)

    def remove(self, name: str) -> None:
        """Delete one of the user's corpora, and take it out of the stored choice."""
        if name in bundle.BUNDLED:
            raise ForetypeError(f"{name} is bundled with Foretype and can't be removed")
        if name not in self._own_names():
            raise self._unknown(name)
        with locked(name), locked(_MIX_LOCK):
            mix = self.chosen() or {}
            self._path(name).unlink()
            if mix.pop(name, None) is not None:
                self._store(mix if any(mix.values()) else None)

    def check_name(self, name: str) -> None:
        """Refuse a name that would not be a file name of its own on every system."""
        if not _NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
            raise ForetypeError(
                f"'{name[:60]}' can't name a corpus: use up to 50 letters, digits, - and _"
            )
        if name.casefold() in bundle.BUNDLED:
            raise ForetypeError(f"{name} is a bundled corpus; choose another name")
        for other in self._own_names():
            if other != name and other.casefold() == name.casefold():
                raise ForetypeError(f"{name} differs only in case from the corpus {other}")

    def _own_names(self) -> list[str]:
        stems = (path.stem for path in self.folder.glob(f"*{lm.MODEL_SUFFIX}"))
        return sorted(name for name in stems if _NAME.fullmatch(name))

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}{lm.MODEL_SUFFIX}"

    def _entry(self, name: str) -> Listed:
        bundled = name in bundle.BUNDLED
        path = bundle.bundled_path(name) if bundled else self._path(name)
        try:
            model = load_single(path)
        except (ForetypeError, OSError) as error:
            return Listed(name, str(error), bundled, 0, 0, 0, False)
        about = bundle.BUNDLED[name] if bundled else model.metadata.get("origin", "")
        size = path.stat().st_size
        return Listed(name, about, bundled, model.word_count, model.order, size, model.has_counts)

    def _unknown(self, name: str) -> ForetypeError:
        return ForetypeError(f"no corpus is called {name}; there are {', '.join(self.names())}")

    def _sweep(self) -> None:
        """Delete what a process that was killed while saving left behind."""
        for partial in self.folder.glob(".*.partial"):
            with suppress(FileNotFoundError):
                if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER:
                    partial.unlink()
