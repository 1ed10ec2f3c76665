"""From the sources that a user names to the model of a corpus."""

from collections.abc import Callable, Iterator
from pathlib import Path

import lm
from corpora.library.single import load_single
from corpora.readers import is_model_file, reader_for
from corpora.readers.sources import Sources, as_list, describe
from lm.base.errors import ForetypeError
from lm.writing.learning.secrets import SecretCutter

DEFAULT_ORDER = 3
DEFAULT_SMOOTHING = "kneser-ney"
_READING_SHARE = 0.6  # of the progress bar
_MAX_ORIGIN = 300  # characters


class Build:
    """One run of training. Afterwards `words` and `skipped` say what went in and what didn't."""

    def __init__(
        self, sources: Sources, progress: Callable[[float, str], None] | None, encoding: str | None
    ) -> None:
        self.words = 0
        self._encoding = encoding
        self._secrets = SecretCutter()
        self.skipped: list[str] = []
        self._sources = as_list(sources)
        self._progress = progress or (lambda fraction, stage: None)
        self._models = [source for source in self._sources if is_model_file(source)]
        if not self._sources:
            raise ForetypeError("a corpus needs at least one source")

    @property
    def secret_lines(self) -> int:
        return self._secrets.lines

    def wait(self) -> None:
        self._progress(0.0, "Waiting")

    def create(self, order: int | None, smoothing: str | None) -> lm.Model:
        if self._models and len(self._sources) == 1:
            model = load_single(Path(self._sources[0]))
            _require_order(model, order, self._sources[0])
            model = _smoothed(model, smoothing)
        else:
            model = lm.train(
                self._text("prose"),
                DEFAULT_ORDER if order is None else order,
                smoothing or DEFAULT_SMOOTHING,
                progress=self._counted,
            )
        return self._finish(model, [], 0)

    def extend(self, old: lm.Model, order: int | None, smoothing: str | None) -> lm.Model:
        if self._models:
            raise ForetypeError(f"{old.name} exists already; use --replace, or another name")
        if not old.has_counts:
            raise ForetypeError(f"{old.name} keeps no counts, so text can't be added to it")
        _require_order(old, order, old.name)
        model = _smoothed(old.extended(self._text(old.tokenize)), smoothing)
        return self._finish(model, [old.metadata.get("origin", "")], old.word_count)

    def _text(self, tokenize: str) -> Iterator[str]:
        if self._models:
            raise ForetypeError(f"{self._models[0]}: a model file; add it as a corpus of its own")
        self._read(0.0)
        read = reader_for(tokenize)
        yield from read(self._sources, self.skipped, self._read, self._encoding, self._secrets)
        self._counted(0.0)

    def _read(self, fraction: float) -> None:
        self._progress(fraction * _READING_SHARE, "Reading")

    def _counted(self, fraction: float) -> None:
        self._progress(_READING_SHARE + fraction * (1 - _READING_SHARE), "Counting")

    def _finish(self, model: lm.Model, origins: list[str], words_before: int) -> lm.Model:
        origin = ", ".join(filter(None, dict.fromkeys([*origins, *map(describe, self._sources)])))
        if len(origin) > _MAX_ORIGIN:
            origin = origin[:_MAX_ORIGIN] + "…"
        model.metadata = {**model.metadata, "origin": origin}
        self.words = model.word_count - words_before
        self._progress(1.0, "Saving")
        return model


def _require_order(model: lm.Model, order: int | None, name: str) -> None:
    if order not in (None, model.order):
        raise ForetypeError(f"{name} has order {model.order}; another order needs training anew")


def _smoothed(model: lm.Model, smoothing: str | None) -> lm.Model:
    return model if smoothing in (None, model.smoothing) else model.reestimated(str(smoothing))
