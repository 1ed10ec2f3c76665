"""The lines of files or a pipe, exactly as many as there are, in runs of those that have come."""

import io
import os
import select
import stat
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import chain, takewhile
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from corpora.readers import archives, limits
from corpora.storage.decoding import decode_stream
from lm.base.arrays import parts_of
from lm.base.errors import ForetypeError
from tui.cli.inputs import STDIN, name_of
from tui.cli.output import note

_RUN = 1_100_000  # characters at most, or about that
_PATIENCE = 0.02  # seconds of silence after which a pipe's lines are dealt with
_LONGEST_WAIT = 1  # second: the same for a trickle that is never silent


class Arrival(NamedTuple):
    name: str
    first: int  # the number of its first line
    lines: list[str]  # the "\r" of a CRLF stays on. No lines at all means that answers are due


def runs_of_lines(sources: Sequence[str], encoding: str | None) -> Iterator[Arrival]:
    """A file may be compressed. One that is missing is reported before any is read."""
    for source in sources:
        if source != STDIN and stat.S_ISDIR(Path(source).stat().st_mode):
            raise ForetypeError(f"{source}: a folder; name the files in it")
    return (run for source in sources for run in _of_source(source, encoding))


def _of_source(source: str, encoding: str | None) -> Iterator[Arrival]:
    name = name_of(source)
    with nullcontext(sys.stdin.buffer) if source == STDIN else Path(source).open("rb") as raw:
        file = raw if isinstance(raw, io.BufferedReader) else io.BufferedReader(cast(Any, raw))
        unpack = archives.unpacker(file)
        if unpack is None:
            yield from _runs(
                cast(IO[bytes], _Arrivals(file)) if _is_live(file) else file, name, encoding
            )
            return
        try:
            for member in unpack(file, name, "", limits.Meter(name, lambda read: None)):
                with member.open() as opened:
                    unpacked = io.BufferedReader(cast(Any, opened.file))
                    if archives.unpacker(unpacked):
                        raise ForetypeError(f"{member.name}: an archive; unpack it first")
                    yield from _runs(unpacked, member.name, encoding)
        except (OSError, *archives.ERRORS) as error:
            raise ForetypeError(f"{name}: damaged or cut short ({error})") from None


def _runs(file: IO[bytes], name: str, encoding: str | None) -> Iterator[Arrival]:
    """A stray CR ends no line, so that the output lines up with the input for any other tool."""
    first, rest, end = 1, "", ""
    for text in decode_stream(file, name, encoding, warn=lambda message: note(f"note: {message}")):
        rest += text
        end = end or ("\n" if "\n" in rest else "\r" if "\r" in rest[:-1] else "")
        if end and end in text:
            *lines, rest = rest.split(end)
            for part in parts_of(len(lines), len(lines) * _RUN // len(text) + 1):
                yield Arrival(name, first + part.start, lines[part])
            first += len(lines)
        if isinstance(file, _Arrivals) and file.is_due:
            yield Arrival(name, first, [])
        limits.require_size(len(rest), limits.MAX_LINE, f"{name}:{first}", "a line")
    if rest:
        yield Arrival(name, first, [rest])


def bursts(runs: Iterator[Arrival]) -> Iterator[Iterator[Arrival]]:
    """The runs that come without a pause. Each burst is to be answered before the next is read."""
    for first in runs:
        yield takewhile(lambda run: run.lines, chain([first], runs))


def _is_live(file: io.BufferedReader) -> bool:
    """Whether another program, or a person, may be waiting for the answer to what it has sent."""
    return os.name == "posix" and isinstance(file.raw, io.FileIO) and not file.seekable()


class _Arrivals:
    """A pipe, whose `read` gives what has come instead of waiting for all that was asked."""

    def __init__(self, pipe: io.BufferedReader) -> None:
        self._pipe, self.readline = pipe, pipe.readline
        self.is_due = False

    def read(self, most: int) -> bytes:
        parts, deadline = [], time.monotonic() + _LONGEST_WAIT
        while True:
            parts.append(self._pipe.read1(most))
            most -= len(parts[-1])
            is_silent = not select.select([self._pipe], [], [], _PATIENCE)[0]
            self.is_due = is_silent or time.monotonic() > deadline
            if self.is_due or not parts[-1] or not most:
                return b"".join(parts)
