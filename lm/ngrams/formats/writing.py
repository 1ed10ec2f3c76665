"""Text files with an n-gram on each line, put together a large block of lines at a time."""

import gzip
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lm.base.arrays import Array, Ints, ranges
from lm.base.files import atomic_write
from lm.base.scratch import sweep
from lm.ngrams.trie import Trie
from lm.text.interning import spans_listing

_LINES_AT_ONCE = 1 << 14
_GZIP_LEVEL = 3  # nearly as small as the default, in a third of the time


class Field(NamedTuple):
    """One piece of text for each line, as spans of some bytes."""

    characters: Array
    starts: Ints
    lengths: Ints


Layout = Callable[[slice, list[Field]], tuple[list[Field], bytes]]


def write(path: str | Path, blocks: Iterable[bytes]) -> None:
    """Gzipped, if `path` ends in .gz."""
    with atomic_write(path) as file:
        if Path(path).suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0) as packed:
                packed.writelines(blocks)
        else:
            file.writelines(blocks)


def ngram_lines(trie: Trie, order: int, layout: Layout) -> Iterator[bytes]:
    """Given some n-grams and their words, `layout` gives the fields and the byte after each."""
    characters, starts, lengths, _ = spans_listing(trie.vocabulary.words)

    def lines(start: int) -> bytes:
        rows = trie.ngrams(order, start, start + _LINES_AT_ONCE)
        words = [Field(characters, starts[ids], lengths[ids]) for ids in rows.T]
        return _joined(*layout(slice(start, start + len(rows)), words))

    return sweep(lines, range(0, len(trie.keys[order - 1]), _LINES_AT_ONCE))


def _joined(fields: Sequence[Field], separators: bytes) -> bytes:
    lengths = np.column_stack([field.lengths for field in fields])
    ends = np.cumsum(lengths + 1).reshape(lengths.shape) - 1
    text = np.empty(ends[-1, -1] + 1, np.uint8)
    text[ends] = np.frombuffer(separators, np.uint8)
    for field, end in zip(fields, ends.T, strict=True):
        places = ranges(end - field.lengths, field.lengths)
        shifts = np.repeat(field.starts + field.lengths - end, field.lengths)
        text[places] = field.characters.take(places + shifts)
    return text.tobytes()


def numerals(numbers: Array, decimals: int = 0) -> Field:
    """Numbers in decimal, with so many digits after the point."""
    scaled = np.rint(numbers * 10**decimals) if decimals else numbers
    left = np.abs(scaled).astype(np.int64)
    width = max(len(str(left.max())), decimals + 1) + 2  # with room for a point and a sign
    characters = np.empty((len(numbers), width), np.uint8)
    lengths = np.zeros(len(numbers), np.int64)
    for place in range(width - 1):
        if place == decimals > 0:
            characters[:, -1 - place], lengths = ord("."), lengths + 1
        else:
            lengths += (left > 0) | (place <= decimals + (decimals > 0))
            left, digits = np.divmod(left, 10)
            characters[:, -1 - place] = digits + ord("0")
    lengths += scaled < 0
    starts = np.arange(1, len(numbers) + 1) * width - lengths
    characters.ravel()[starts[scaled < 0]] = ord("-")
    return Field(characters.ravel(), starts, lengths)
