"""Between offsets in a text and the protocol's lines and columns, in the units that were agreed.

pygls has its own, but it splits the whole text again at each edit, and at form feeds too.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import starmap

import numpy as np
from lsprotocol.types import Position, Range

_LINE_END = re.compile(r"\r\n?|\n")
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    def __init__(self, text: str, encoding: str) -> None:
        self._text, (self._codec, self._unit) = text, _UNITS[encoding]
        self._starts = np.array([0, *(end.end() for end in _LINE_END.finditer(text))])

    def __len__(self) -> int:
        return len(self._starts)

    def edit(self, text: str, start: int, old_end: int, new_end: int) -> None:
        """`text` is the new one. An edit may join or part a CR and an LF at either of its ends."""
        first, stop = self._starts.searchsorted([max(start, 1), old_end + 1])
        ends = _LINE_END.finditer(text, max(start - 1, 0), new_end + 1)
        within = np.array([end.end() for end in ends if end.end() <= new_end], self._starts.dtype)
        later = self._starts[stop:] + (new_end - old_end)
        self._text, self._starts = text, np.concatenate([self._starts[:first], within, later])

    def offset(self, position: Position) -> int:
        """Past a line's end is its end, and inside a character is before it."""
        if position.line >= len(self):
            return len(self._text)
        start = int(self._starts[position.line])
        head = _LINE_END.split(self._text[start : start + position.character], 1)[0]
        if head.isascii():
            return start + len(head)
        # Half of a surrogate pair is as long as its stand-in.
        units = re.sub("[\ud800-\udfff]", "\ufffd", head).encode(self._codec)
        return start + len(units[: position.character * self._unit].decode(self._codec, "ignore"))

    def range(self, start: int, end: int) -> Range:
        return self.ranges([(start, end)])[0]

    def ranges(self, spans: Sequence[tuple[int, int]]) -> list[Range]:
        positions = starmap(Position, self.places([offset for span in spans for offset in span]))
        return [Range(start, end) for start, end in zip(positions, positions, strict=True)]

    def places(self, offsets: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Offsets in order are counted on from each other, so a long line is read only once."""
        lines = self._starts.searchsorted(offsets, "right") - 1
        done = column = 0
        starts = self._starts[lines].tolist()
        for offset, line, start in zip(offsets, lines.tolist(), starts, strict=True):
            if not start < done <= offset:
                done, column = start, 0
            column += (
                len(self._text[done:offset].encode(self._codec, "surrogatepass")) // self._unit
            )
            done = offset
            yield line, column
