"""Soft wrapping and scrolling.

A row of the screen is known by the offset at which it starts. Rows are worked out only when they
are looked at, so neither opening a file nor a keystroke costs more in a longer document.
"""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from tui.editor.manuscript.buffer import LINE_END, Buffer, Change
from tui.editor.manuscript.motions import graphemes, left, line_start
from tui.messages import printable

TAB = "    "
_ONE_CELL_EACH = re.compile(r"[ -~\xae-\u02ff\u0400-\u0482\u2010-\u2027]*")
_MOST_CHARACTERS_A_CELL = 4


class Row(NamedTuple):
    start: int
    end: int
    following: int
    """Where the next row starts: past a line end, and past the text's end for the last row."""


def shown(text: str) -> str:
    return printable(text.replace("\t", TAB))


def fitting(text: str, cells: int) -> int:
    """How many characters from the start of `text` fit in `cells`."""
    if _ONE_CELL_EACH.fullmatch(text, 0, cells + 1):
        return min(len(text), cells)
    return _fitting_graphemes(text, cells)


@lru_cache(maxsize=1024)
def _fitting_graphemes(text: str, cells: int) -> int:
    length = 0
    for grapheme in graphemes(text):
        cells -= _cells(grapheme)
        if cells < 0:
            break
        length += len(grapheme)
    return length


@lru_cache(maxsize=8192)
def _cells(grapheme: str) -> int:
    return cell_len(shown(grapheme))


class Viewport:
    def __init__(self, buffer: Buffer) -> None:
        self._buffer = buffer
        self.width, self.height = 80, 24
        self.top = 0
        self._row_starts: dict[int, list[int]] = {}
        buffer.watchers.append(self._changed)

    def resize(self, width: int, height: int) -> None:
        self.width, self.height = max(width, len(TAB)), max(height, 1)
        self._row_starts.clear()
        self.top = self.row_at(self.top).start

    def rows(self) -> list[Row]:
        """The rows in view."""
        rows = [self.row_at(self.top)]
        while len(rows) < self.height and rows[-1].following <= len(self._buffer.text):
            rows.append(self._row_from(rows[-1].following))
        return rows

    def row_at(self, offset: int) -> Row:
        line = line_start(self._buffer.text, offset)
        starts = self._row_starts.setdefault(line, [line])
        while (following := self._row_from(starts[-1]).following) <= offset:
            starts.append(following)
        return self._row_from(starts[bisect_right(starts, offset) - 1])

    def step(self, row: Row, rows: int) -> Row:
        """The row that many below, or above if negative, as far as the text goes."""
        for _ in range(abs(rows)):
            if rows < 0 and row.start > 0:
                row = self.row_at(left(self._buffer.text, row.start))
            elif rows > 0 and row.following <= len(self._buffer.text):
                row = self._row_from(row.following)
        return row

    def column(self, row: Row, offset: int) -> int:
        return cell_len(shown(self._buffer.text[row.start : offset]))

    def offset_at(self, row: Row, column: int) -> int:
        text = self._buffer.text
        offset = row.start + fitting(text[row.start : row.end], max(column, 0))
        # The end of a wrapped row is the start of the next one.
        return left(text, offset) if offset == row.following else offset

    def scroll(self, rows: int) -> None:
        last_page = self.step(self.row_at(len(self._buffer.text)), 1 - self.height).start
        self.top = min(self.step(self.row_at(self.top), rows).start, max(last_page, self.top))

    def reveal(self, offset: int, margin: int = 0) -> list[Row]:
        """Scroll just enough to show `offset` and `margin` rows around it; give the rows."""
        rows = self.rows()
        margin = min(margin, (self.height - 1) // 2)
        first = rows[min(margin, len(rows) - 1)].start if self.top else 0
        last = rows[min(self.height - margin, len(rows)) - 1]
        if offset < first:
            self.top = self.step(self.row_at(offset), -margin).start
        elif offset >= last.following:
            self.top = self.step(self.row_at(offset), margin + 1 - self.height).start
        else:
            return rows
        return self.rows()

    def _row_from(self, start: int) -> Row:
        reach = start + self.width * _MOST_CHARACTERS_A_CELL
        ending = LINE_END.search(self._buffer.text, start, reach + 1)
        line = self._buffer.text[start : ending.start() if ending else reach]
        length = fitting(line, self.width)
        end = start + len(line)
        if length == len(line) and ending:
            return Row(start, end, end + (2 if self._buffer.text.startswith("\r\n", end) else 1))
        if length == len(line) and end == len(self._buffer.text):
            return Row(start, end, end + 1)
        # Break after the last space, which may hang in the margin; fold a word that has none.
        end = start + (line.rfind(" ", 0, length + 1) + 1 or max(length, 1))
        return Row(start, end, end)

    def _changed(self, change: Change) -> None:
        # In a very long line, the rows well before the edit need not be found again.
        line = line_start(self._buffer.text, max(change.start - 1, 0))
        starts = self._row_starts.get(line, [line])
        self._row_starts = {line: starts[: max(1, bisect_right(starts, change.start) - 3)]}
        self.top = min(change.moved(self.top), len(self._buffer.text))
