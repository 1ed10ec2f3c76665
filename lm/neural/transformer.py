"""A converted transformer, which any number of documents and threads may share."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from lm.neural import stored
from lm.neural.cache import Cache
from lm.neural.runtime import Runtime

_MOST_THREADS = 4  # a step is bound by memory, so more gain nothing
_SCRATCH = 224  # tokens


class Transformer:
    """Opens the folder that `lm.neural.conversion.convert` wrote.

    By default it takes half of the processors, and leaves the rest for the keys.
    """

    def __init__(self, folder: str | Path, threads: int | None = None) -> None:
        from tokenizers import Tokenizer

        folder = Path(folder)
        self.manifest = stored.Manifest.read(folder, verify=True)
        self.name = self.manifest.name
        self.context_size = self.manifest.dimensions.positions * 2 // 3  # the rest is for branches
        self._tokenizer = Tokenizer.from_file(str(folder / stored.TOKENIZER)).compile()
        threads = threads or min(max((os.cpu_count() or 1) // 2, 1), _MOST_THREADS)
        self._runtime = Runtime(folder, threads)

    def __repr__(self) -> str:
        return f"<Transformer {self.name}>"

    def encode(self, text: str) -> list[int]:
        """The tokens of `text`. The name of a special token in it is only text."""
        if text.endswith("\n"):  # line ends are split up otherwise when no word follows them
            return self.encode(text + "a")[:-1]
        encoding = self._tokenizer.encode(
            text.encode(errors="replace").decode(),  # lone surrogates stand for stray bytes
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        )
        return list(encoding.ids)

    def decode(self, ids: Sequence[int]) -> str:
        """The text that `ids` add in the middle of a text, so with any space before them."""
        anchor, length = self._anchor
        return str(self._tokenizer.decode([*anchor, *ids]))[length:]

    @cached_property
    def pieces(self) -> list[str]:
        """The text of each token: "" for a special one, U+FFFD for part of a character."""
        return [self.decode([token]) for token in range(self._tokenizer.get_vocab_size())]

    def cache(self, opening: str = "") -> Cache:
        """A new cache, for one document on one thread. `opening` stays before every context."""
        head = [self.manifest.start, *self.encode(opening)][: self.context_size // 4]
        return Cache(self._runtime, self.manifest.dimensions, head, self.context_size)

    def scratch(self) -> Cache:
        """A smaller cache, for short branches that have no context."""
        size = self.manifest.dimensions
        size = replace(size, positions=min(size.positions, _SCRATCH))
        return Cache(self._runtime, size, [self.manifest.start], window=1)

    @cached_property
    def _anchor(self) -> tuple[list[int], int]:
        """Some tokenizers drop the space that opens a text, so a letter goes first."""
        ids = self.encode("a")
        return ids, len(self._tokenizer.decode(ids))
