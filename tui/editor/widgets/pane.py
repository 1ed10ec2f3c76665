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


class TextPane(Rows):
    def __init__(self, desk: Desk, greets: bool = True) -> None:
        super().__init__()
        self.desk = desk
        self.sought: re.Pattern[str] | None = None
        self.in_view = (0, 0)
        self._greets = greets
        self._left = _MARGIN
        self._revealed: object = None

    def screen_offset(self, offset: int) -> Offset:
        viewport = self.desk.viewport
        rows = viewport.rows()
        y = next((y for y, row in enumerate(rows) if offset < row.following), len(rows) - 1)
        x = viewport.column(rows[y], min(offset, rows[y].end))
        return self.content_region.offset + Offset(self._left + x, y)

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
        marks = self._marks(issues)
        lines = [self._line(row, marks, issues) for row in rows]
        for y, row in enumerate(rows):
            if row.start <= buffer.cursor < row.following:
                x = self._left + viewport.column(row, buffer.cursor)
                self.app.cursor_position = self.content_region.offset + Offset(x, y)
                if buffer.cursor == row.end:
                    lines[y] += self._cursor_and_ghost(width - 1 - x)
        if self._greets and not buffer.text:
            lines += welcome(self.desk.keymap, width, height - 1)
        return self._with_scrollbar(lines, width, height)

    def _marks(self, issues: list[lm.Issue]) -> list[Mark]:
        buffer = self.desk.buffer
        marks = kind_marks(self.desk.workspace.prose, *self.in_view)
        marks += [(issue.start, issue.end, issue.kind) for issue in issues]
        if self.sought:
            matches = self.sought.finditer(buffer.text, *self.in_view)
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

    def _cursor_and_ghost(self, room: int) -> Line:
        """Ghost text is drawn only at the end of a line, where it pushes nothing aside."""
        if self.desk.buffer.anchor != self.desk.buffer.cursor:
            return []
        word, phrase = self.desk.suggester.ghost_text()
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
            lines[y] = [*fitted(lines[y], width - 1), Span("▐", "rule")]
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
