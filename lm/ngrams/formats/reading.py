"""Text files with an n-gram on each line, cut into fields a large block of lines at a time."""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lm.base.arrays import Array, Bools, Floats, Ints
from lm.base.errors import ModelFileError
from lm.base.signatures import GZIP_MAGIC
from lm.text.chunks import LONGEST_CHUNK
from lm.text.interning import PADDING, Interner, Spans, spans_of
from lm.text.vocabulary import MARKERS

LONGEST_LINE = 1 << 20
LONGEST_WORD = 4 * LONGEST_CHUNK  # bytes
_BLOCK = 1 << 20
_LONGEST_NUMBER = len(PADDING)
_LINE_END = ord("\n")
# The usual logarithm after its sign, a character at a time.
_ZEROS = np.frombuffer(b"0.00000000000000", np.uint8)
_LARGEST_DIGITS = np.array([9, 0, *[9] * 14], np.uint8)
_PLACE_VALUES = np.array([1, 0, *0.1 ** np.arange(1, 15)])
_WITHIN = np.tri(17, 16, -1, np.uint8)  # for each length, which places it covers


def file_blocks(path: str | Path) -> Iterator[bytes]:
    """The bytes of a file, plain or gzipped."""
    try:
        with Path(path).open("rb") as file:
            source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MAGIC) else file
            while block := source.read(_BLOCK):
                yield block
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise ModelFileError(f"{path}: damaged or cut short: {error}") from error
    except OSError as error:
        raise ModelFileError(f"{path}: {error.strerror or error}") from error


@dataclass(frozen=True)
class Portion:
    """Whole lines."""

    name: str
    data: bytes
    first_line: int

    def error(self, line: int, cause: str) -> ModelFileError:
        return ModelFileError(f"{self.name}: line {line}: {cause}")


def portions(name: str, blocks: Iterable[bytes]) -> Iterator[Portion]:
    line, rest = 1, b""
    for block in blocks:
        data = (rest + block).removeprefix(BOM_UTF8) if line == 1 else rest + block
        end = data.rfind(b"\n") + 1
        portion, rest = Portion(name, data[:end], line), data[end:]
        if end:
            yield portion
        line += int(np.count_nonzero(np.frombuffer(portion.data, np.uint8) == _LINE_END))
        if len(rest) > LONGEST_LINE:
            raise portion.error(line, f"longer than the limit of {LONGEST_LINE >> 20} MB")
    if rest:
        yield Portion(name, rest + b"\n", line)


@dataclass(frozen=True)
class Lines:
    """The lines of a portion that aren't blank, each a run of fields."""

    portion: Portion
    characters: Array
    starts: Ints  # of each field
    lengths: Ints
    firsts: Ints  # each line's first field
    sizes: Ints  # how many fields it has
    numbers: Ints  # its number in the file

    @classmethod
    def of(cls, portion: Portion) -> "Lines":
        characters = np.frombuffer(b"".join([b"\n", portion.data, PADDING]), np.uint8)
        is_space = is_line_end = characters == _LINE_END
        for space in b" \t\r":
            is_space = is_space | (characters == space)
        edges = (is_space[1:] != is_space[:-1]).nonzero()[0] + 1
        starts, ends = edges[::2].copy(), edges[1::2]
        firsts = starts.searchsorted(is_line_end.nonzero()[0])
        sizes = np.diff(firsts)
        filled = sizes.nonzero()[0]
        numbers = (filled + portion.first_line).astype(np.uint32)
        return cls(
            portion, characters, starts, ends - starts, firsts[filled], sizes[filled], numbers
        )

    def __len__(self) -> int:
        return len(self.firsts)

    def __getitem__(self, which: slice | Bools | Ints) -> "Lines":
        parts = self.firsts[which], self.sizes[which], self.numbers[which]
        return replace(self, firsts=parts[0], sizes=parts[1], numbers=parts[2])

    def require(self, holds: Bools, otherwise: str) -> None:
        """Name the first line where it doesn't."""
        if not holds.all():
            raise self.error(int(holds.argmin()), otherwise)

    def error(self, at: int, cause: str) -> ModelFileError:
        text = self.text(at)
        shown = text if len(text) <= 60 else text[:60] + "…"
        return self.portion.error(int(self.numbers[at]), f"{cause}: {shown!r}")

    def text(self, at: int) -> str:
        last = self.firsts[at] + self.sizes[at] - 1
        line = self.characters[
            self.starts[self.firsts[at]] : self.starts[last] + self.lengths[last]
        ]
        return " ".join(str(line.data, "utf-8", "replace").split())

    def logarithms(self, position: int, what: str) -> Floats:
        """`column` of floats. Nearly all are like -1.2345, which is much quicker to read."""
        fields = self.firsts + position
        starts, lengths = self.starts.take(fields), self.lengths.take(fields)
        negative = self.characters.take(starts) == ord("-")
        digits = sliding_window_view(self.characters, len(_ZEROS))[starts + negative] ^ _ZEROS
        digits *= _WITHIN.take(lengths - negative, axis=0, mode="clip")
        numbers: Floats = np.einsum("ij,j->i", digits, _PLACE_VALUES) * (1 - 2 * negative)
        strays = (digits > _LARGEST_DIGITS).view(np.uint64)
        odd = (strays[:, 0] | strays[:, 1] > 0) | (lengths > len(_ZEROS)) | (lengths == negative)
        numbers[odd] = self[odd].column(position, float, what)
        return numbers

    def column(self, position: int | Ints, kind: type, what: str) -> Array:
        """The number that each line has at `position`."""
        fields = self.firsts + position
        lengths, cause = self.lengths.take(fields), f"expected {what}"
        self.require(lengths <= _LONGEST_NUMBER, cause)
        width = int(lengths.max(initial=1))
        padded = sliding_window_view(self.characters, width)[self.starts.take(fields)]
        padded *= np.arange(width, dtype=np.uint8) < lengths.astype(np.uint8)[:, np.newaxis]
        written = padded.view(f"S{width}").ravel()
        try:
            numbers: Array = written.astype(kind)
        except (ValueError, OverflowError):
            at = next(at for at in range(len(self)) if not _parses(written[at : at + 1], kind))
            raise self.error(at, cause) from None
        return numbers

    def spans(self, position: int, count: int) -> Spans:
        """`count` words of each line, from `position` on."""
        fields = (self.firsts[:, np.newaxis] + np.arange(position, position + count)).ravel()
        starts, lengths = self.starts.take(fields), self.lengths.take(fields)
        if lengths.max(initial=0) > LONGEST_WORD:
            cause = f"a word is longer than the limit of {LONGEST_WORD:,} bytes"
            raise self.error(int(lengths.argmax()) // count, cause)
        return spans_of(self.characters, starts, lengths)

    def require_utf8(self) -> None:
        try:
            self.portion.data.decode()
        except UnicodeDecodeError as error:
            line = self.portion.first_line + self.portion.data.count(b"\n", 0, error.start)
            raise self.portion.error(line, "not UTF-8; convert the file to that") from None


def _parses(written: Array, kind: type) -> bool:
    try:
        written.astype(kind)
    except (ValueError, OverflowError):
        return False
    return True


class Spellings:
    """The different words of some files, numbered as they first appear."""

    def __init__(self) -> None:
        self._interner = Interner()
        self.written: list[str] = []

    def rows(self, words: Spans, order: int) -> Ints:
        numbers, new = self._interner.number(words)
        self.written += new
        return numbers.reshape(-1, order)

    def forms(self) -> list[str]:
        """As written, but that <UNK>, <S> and </S> are the markers in a file that lacks those."""
        shouted = {marker.upper(): marker for marker in MARKERS if marker not in self.written}
        return [shouted.get(word, word) for word in self.written]
