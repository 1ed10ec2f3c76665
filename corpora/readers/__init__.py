"""From what a user names (files, folders, `-`, URLs, repositories) to text for training.

source -> files (sources.py) -> unpacked (archives.py) -> prose (formats.py). Everything is
streamed, in pieces of whole lines that can be joined or handed to `lm.train` as they are.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from typing import TYPE_CHECKING

from corpora.readers import archives, formats, kinds
from corpora.readers.limits import LimitError, Meter
from corpora.readers.markup import html_prose
from corpora.readers.opened import Input, Opened, Unpacked
from corpora.readers.sources import Sources, as_list, find_inputs, is_model_file, label
from lm.base.errors import ForetypeError

if TYPE_CHECKING:
    from lm.writing.learning.secrets import SecretCutter

__all__ = ["html_prose", "is_model_file", "read_prose", "read_verbatim", "reader_for"]

_Extract = Callable[[Unpacked], Iterator[str]]
_Progress = Callable[[float], None]


def read_prose(
    sources: Sources,
    skipped: list[str] | None = None,
    progress: _Progress | None = None,
    encoding: str | None = None,
    secrets: SecretCutter | None = None,
) -> Iterator[str]:
    """The prose of `sources`, without markup, code blocks, quoted mail or boilerplate.

    A file in a folder or archive that can't be read gets a line in `skipped`; one that was named
    raises ForetypeError. `progress` is told the fraction read. `encoding` overrules a guess.
    With `secrets`, whatever may be a secret is left out.
    """
    return _Pass(formats.prose, skipped, progress, encoding, secrets).sources(sources)


def read_verbatim(
    sources: Sources,
    skipped: list[str] | None = None,
    progress: _Progress | None = None,
    encoding: str | None = None,
    secrets: SecretCutter | None = None,
) -> Iterator[str]:
    """Like `read_prose`, but only unpacked and decoded, with every line end as "\\n"."""
    return _Pass(formats.verbatim, skipped, progress, encoding, secrets).sources(sources)


def reader_for(tokenize: str) -> Callable[..., Iterator[str]]:
    """The reader that suits a tokeniser."""
    return read_verbatim if tokenize == "whitespace" else read_prose


class _Pass:
    """One pass through some sources."""

    def __init__(
        self,
        extract: _Extract,
        skipped: list[str] | None,
        progress: _Progress | None,
        encoding: str | None,
        secrets: SecretCutter | None,
    ) -> None:
        self._encoding, self._secrets = encoding, secrets
        self._extract = extract
        self._skipped = [] if skipped is None else skipped
        self._progress = progress or (lambda fraction: None)
        self._total = self._done = self._percent = 0

    def sources(self, sources: Sources) -> Iterator[str]:
        # All are looked for first, so that a mistyped name fails before any long work.
        found = {source: find_inputs(source, self._skipped) for source in as_list(sources)}
        self._total = sum(item.size for inputs in found.values() for item in inputs)
        empty = []
        for source, inputs in found.items():
            has_words = False
            for item in inputs:
                for text in self._input(item):
                    has_words = has_words or re.search(r"[^\W_]", text) is not None
                    yield text
            if not has_words:
                empty.append(f"{label(source)}: no words")
        if empty and len(empty) == len(found):
            why = f" (skipped {len(self._skipped)}: {self._skipped[0]})" if self._skipped else ""
            raise ForetypeError(empty[0] + why)
        self._skipped += empty

    def _input(self, item: Input) -> Iterator[str]:
        with self._blaming(item.name, item.optional), item.open() as opened:
            meter = Meter(item.name, lambda read: self._advance(min(read, item.size)))
            yield from self._file(meter.packed(opened.file), item.name, opened, meter, depth=0)
        self._done += item.size

    def _file(
        self, file: BufferedReader, name: str, origin: Opened, meter: Meter, depth: int
    ) -> Iterator[str]:
        if origin.kind == kinds.OFFICE:  # most are zips, whose parts would be reported one by one
            raise ForetypeError(f"{name}: office documents are not read; save it as plain text")
        unpack = archives.unpacker(file)
        if unpack is None:
            if self._secrets and self._secrets.refuses(kinds.unpacked_name(name)):
                raise ForetypeError(f"{name}: named like a file of settings or secrets")
            source = Unpacked(file, name, origin, self._encoding, self._skipped, self._secrets)
            yield from self._extract(source)
            return
        meter.require_depth(depth + 1)
        for member in unpack(file, name, origin.kind, meter):
            with self._blaming(member.name, member.optional), member.open() as inner:
                yield from self._file(
                    meter.unpacked(inner.file), member.name, inner, meter, depth + 1
                )

    @contextmanager
    def _blaming(self, name: str, optional: bool) -> Iterator[None]:
        """Name the file in whatever goes wrong, and carry on if it is one among many."""
        try:
            yield
        except LimitError:
            raise
        except (ForetypeError, OSError, *archives.ERRORS) as error:
            if isinstance(error, ForetypeError):
                message = str(error)
            else:
                reason = getattr(error, "strerror", None) or f"damaged or cut short ({error})"
                message = f"{name}: {reason}"
            if not optional:
                raise ForetypeError(message) from None
            self._skipped.append(message)

    def _advance(self, read: int) -> None:
        percent = 100 * (self._done + read) // max(self._total, 1)
        if percent > self._percent:
            self._percent = percent
            self._progress(percent / 100)
