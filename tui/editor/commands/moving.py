"""Moving the cursor, and selecting."""

from tui.editor.commands.base import Commands
from tui.editor.manuscript import motions
from tui.settings.actions import MOTIONS


class MovingCommands(Commands):
    _selecting = False
    _aim: tuple[object, int] = (None, 0)  # the column that up and down keep to

    def select_all(self) -> None:
        self.buffer.select(0, len(self.buffer.text))

    def select(self, motion: str) -> None:
        """Move with Shift held."""
        if motion in MOTIONS:
            self._selecting = True
            getattr(self, motion)()
            self._selecting = False

    def left(self) -> None:
        self._move(self.buffer.selection[0] if self._unselects else motions.left(*self._here))

    def right(self) -> None:
        if not self._selecting and (ghost := self.desk.suggester.ghost):
            self.desk.typist.accept(ghost)
        else:
            self._move(self.buffer.selection[1] if self._unselects else motions.right(*self._here))

    def up(self) -> None:
        self._move_rows(-1)

    def down(self) -> None:
        self._move_rows(1)

    def word_left(self) -> None:
        self._move(motions.word_left(*self._here))

    def word_right(self) -> None:
        suggester = self.desk.suggester
        if not self._selecting and suggester.ghost and suggester.word:
            suggester.take(suggester.word)
        else:
            self._move(motions.word_right(*self._here))

    def row_start(self) -> None:
        self._move(self.desk.viewport.row_at(self.buffer.cursor).start)

    def row_end(self) -> None:
        viewport = self.desk.viewport
        self._move(viewport.offset_at(viewport.row_at(self.buffer.cursor), viewport.width + 1))
        self._arrive()

    def page_up(self) -> None:
        self._turn_page(-1)

    def page_down(self) -> None:
        self._turn_page(1)

    def top(self) -> None:
        self._move(0)

    def bottom(self) -> None:
        self._move(len(self.buffer.text))
        self._arrive()

    @property
    def _here(self) -> tuple[str, int]:
        return self.buffer.text, self.buffer.cursor

    @property
    def _unselects(self) -> bool:
        return self.buffer.anchor != self.buffer.cursor and not self._selecting

    def _move(self, offset: int) -> None:
        self.buffer.move(offset, self._selecting)

    def _arrive(self) -> None:
        """One jumps to the very end in order to write there, so the ghost text shows."""
        if self.buffer.cursor == len(self.buffer.text):
            self.desk.suggester.note_writing()

    def _move_rows(self, rows: int) -> None:
        buffer, viewport = self.buffer, self.desk.viewport
        row = viewport.row_at(buffer.cursor)
        aimed_at, column = self._aim
        if aimed_at != buffer.state:
            column = viewport.column(row, buffer.cursor)
        target = viewport.step(row, rows)
        edge = 0 if rows < 0 else len(buffer.text)
        self._move(edge if target == row else viewport.offset_at(target, column))
        self._aim = buffer.state, column

    def _turn_page(self, direction: int) -> None:
        rows = direction * max(self.desk.viewport.height - 1, 1)
        self.desk.viewport.scroll(rows)
        self._move_rows(rows)
