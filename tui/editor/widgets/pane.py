"""The text, with its cursor, selection, underlines and ghost text."""

from __future__ import annotations

import re
from itertools import pairwise

from textual import events
from textual.geometry import Offset

import lm
from tui.editor.desk import Desk
from tui.editor.manuscript import motions
from tui.editor.manuscript.viewport import Row, shown
from tui.editor.widgets.marks import Mark, kind_marks
from tui.editor.widgets.rows import Line, Rows, Span, clipped, fitted, width_of
from tui.editor.widgets.welcome import welcome

SIGNS = {"misspelt": "✗", "confused": "≈", "unknown": "?"}
_LONGEST_ROW = 100
_MARGIN = 3
_WHEEL_ROWS = 3
_THUMB = Span("▐", "rule")


class TextPane(Rows):
    def __init__(self, desk: Desk, greets: bool = True) -> None:
        super().__init__()
        self.desk = desk
        self.sought: re.Pattern[str] | None = None
        self.in_view = (0, 0)
        self._greets = greets
        self._left = _MARGIN
        self._revealed: object = None
        self._cursor_row: tuple[object, int] = (None, 0)  # what it was, and where on the screen
        self._ghost = 0, ("", "")  # where it was drawn, its word and its phrase

    def screen_offset(self, offset: int) -> Offset:
        viewport = self.desk.viewport
        rows = viewport.rows()
        y = next((y for y, row in enumerate(rows) if offset < row.following), len(rows) - 1)
        x = viewport.column(rows[y], min(offset, rows[y].end))
        return self.content_region.offset + Offset(self._left + x, y)

    def redraw_cursor_row(self) -> bool:
        """Without asking the models. False if the cursor has left the row that it was drawn in."""
        row = self.desk.viewport.row_at(self.desk.buffer.cursor)
        drawn, y = self._cursor_row
        if drawn != self._identity(row):
            return False
        issues = self.desk.workspace.issues(row.start, row.end)
        line = self._line(row, self._marks(issues, row.start, row.end), issues)
        line += self._place_cursor(row, y, self._ghost_left())
        if self.lines[y][-1] == _THUMB:
            line = _with_thumb(line, self.size.width)
        self.show([*self.lines[:y], line, *self.lines[y + 1 :]])
        return True

    def compose_lines(self, width: int, height: int) -> list[Line]:
        buffer, viewport = self.desk.buffer, self.desk.viewport
        size = min(width - 2 * _MARGIN, _LONGEST_ROW), height
        self._left = (width - size[0]) // 2
        if size != (viewport.width, viewport.height):
            viewport.resize(*size)
        # The wheel may take the cursor out of view, until the next edit or move.
        now = buffer, buffer.state, size
        follows = now != self._revealed and self.app.mouse_captured is not self
        rows = viewport.reveal(buffer.cursor, margin=height // 8) if follows else viewport.rows()
        self._revealed = now
        self.in_view = self.desk.workspace.in_view = rows[0].start, rows[-1].end
        issues = self.desk.workspace.issues(*self.in_view)
        marks = self._marks(issues, *self.in_view)
        lines = [self._line(row, marks, issues) for row in rows]
        self._cursor_row = None, 0
        for y, row in enumerate(rows):
            if row.start <= buffer.cursor < row.following:
                self._cursor_row = self._identity(row), y
                self._ghost = buffer.cursor, self.desk.suggester.ghost_text()
                lines[y] += self._place_cursor(row, y, self._ghost[1])
        if self._greets and not buffer.text:
            lines += welcome(self.desk.keymap, width, height - 1)
        return self._with_scrollbar(lines, width, height)

    def _identity(self, row: Row) -> object:
        return self.desk.buffer, self.desk.viewport.top, row.start

    def _ghost_left(self) -> tuple[str, str]:
        """What remains of the ghost text if the writer is typing over it, so it doesn't flicker."""
        buffer, (start, (word, phrase)) = self.desk.buffer, self._ghost
        typed = buffer.text[start : buffer.cursor]
        return (word[len(typed) :], phrase) if typed and word.startswith(typed) else ("", "")

    def _place_cursor(self, row: Row, y: int, ghost: tuple[str, str]) -> Line:
        """Put the terminal's own cursor there, and give what is drawn after the row's text."""
        cursor, area = self.desk.buffer.cursor, self.content_region
        x = self._left + self.desk.viewport.column(row, cursor)
        self.app.cursor_position = area.offset + Offset(x, y)
        return self._cursor_and_ghost(*ghost, area.width - 1 - x) if cursor == row.end else []

    def _marks(self, issues: list[lm.Issue], start: int, end: int) -> list[Mark]:
        buffer = self.desk.buffer
        marks = kind_marks(self.desk.workspace.prose, start, end)
        marks += [(issue.start, issue.end, issue.kind) for issue in issues]
        if self.sought:
            matches = self.sought.finditer(buffer.text, start, end)
            marks += [(*match.span(), "match") for match in matches]
        if buffer.anchor != buffer.cursor:
            return [*marks, (*buffer.selection, "selection")]
        return [*marks, (buffer.cursor, motions.right(buffer.text, buffer.cursor), "cursor")]

    def _line(self, row: Row, marks: list[Mark], issues: list[lm.Issue]) -> Line:
        text = self.desk.buffer.text
        line = [Span(" " * self._left)]
        marks = [mark for mark in marks if mark[0] < row.following and mark[1] > row.start]
        if not marks:
            return [*line, Span(shown(text[row.start : row.end]))]
        kinds = {issue.kind for issue in issues if row.start <= issue.start < row.following}
        if kind := next((kind for kind in SIGNS if kind in kinds), None):
            line = [Span(f"{SIGNS[kind]} ".rjust(self._left), f"flagged-{kind}")]
        edges = {edge for mark in marks for edge in mark[:2] if row.start < edge < row.end}
        for start, end in pairwise([row.start, *sorted(edges), row.end]):
            ink = " ".join(ink for first, last, ink in marks if first <= start < last)
            line.append(Span(shown(text[start:end]), ink))
        if any(ink == "selection" and last > row.end < row.following for _, last, ink in marks):
            line.append(Span(" ", "selection"))
        return line

    def _cursor_and_ghost(self, word: str, phrase: str, room: int) -> Line:
        """Ghost text is drawn only at the end of a line, where it pushes nothing aside."""
        if self.desk.buffer.anchor != self.desk.buffer.cursor:
            return []
        word = clipped(word, room)
        phrase = clipped(phrase, room - width_of([Span(word)]))
        first = motions.right(word or phrase, 0)
        if not word:
            return [Span(phrase[:first] or " ", "cursor"), Span(phrase[first:], "ghost faint")]
        return [
            Span(word[:first], "ghost cursor"),
            Span(word[first:], "ghost"),
            Span(phrase, "ghost faint"),
        ]

    def _with_scrollbar(self, lines: list[Line], width: int, height: int) -> list[Line]:
        size = len(self.desk.buffer.text)
        if self.in_view == (0, size):
            return lines
        top, bottom = (min(height * edge // size, height - 1) for edge in self.in_view)
        lines += [[] for _ in range(height - len(lines))]
        for y in range(top, bottom + 1):
            lines[y] = _with_thumb(lines[y], width)
        return lines

    def _offset_at(self, event: events.MouseEvent) -> int:
        viewport = self.desk.viewport
        x, y = event.get_content_offset_capture(self)
        return viewport.offset_at(viewport.step(viewport.row_at(viewport.top), y), x - self._left)

    def _moved(self) -> None:
        self.post_message(self.Pressed(""))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        buffer, viewport = self.desk.buffer, self.desk.viewport
        x, y = event.get_content_offset_capture(self)
        if x == self.size.width - 1:
            viewport.top = viewport.row_at(len(buffer.text) * max(y, 0) // self.size.height).start
        else:
            buffer.move(self._offset_at(event), select=event.shift)
            self.capture_mouse()
        self._moved()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self.desk.buffer.move(self._offset_at(event), select=True)
            self.desk.viewport.reveal(self.desk.buffer.cursor)
            self._moved()

    def on_mouse_up(self) -> None:
        self.redraw()
        self.release_mouse()

    def on_click(self, event: events.Click) -> None:
        buffer = self.desk.buffer
        text, cursor = buffer.text, buffer.cursor
        if event.button == 3:
            self.post_message(self.Pressed("alternatives"))
        elif event.chain == 2:
            end = motions.word_right(text, cursor)
            buffer.select(motions.word_left(text, end), end)
        elif event.chain == 3:
            buffer.select(motions.line_start(text, cursor), motions.line_end(text, cursor))
        self._moved()

    def on_mouse_scroll_down(self) -> None:
        self.desk.viewport.scroll(_WHEEL_ROWS)
        self._moved()

    def on_mouse_scroll_up(self) -> None:
        self.desk.viewport.scroll(-_WHEEL_ROWS)
        self._moved()


def _with_thumb(line: Line, width: int) -> Line:
    return [*fitted(line, width - 1), _THUMB]
