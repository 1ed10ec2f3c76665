"""Typing, moving, deleting, the clipboard and undo."""

from tui.editor.commands.base import Commands
from tui.editor.manuscript import motions
from tui.settings.actions import MOTIONS


class EditingCommands(Commands):
    _selecting = False
    _aim: tuple[object, int] = (None, 0)  # the column that up and down keep to

    def type(self, characters: str) -> None:
        self.desk.suggester.type(characters)

    def new_line(self) -> None:
        self.type(self.buffer.newline)

    def type_tab(self) -> None:
        self.type("\t")

    def undo(self) -> None:
        if not self.buffer.undo():
            self.screen.say("Nothing to undo.")

    def redo(self) -> None:
        if not self.buffer.redo():
            self.screen.say("Nothing to redo.")

    def copy(self) -> None:
        if self.buffer.selected_text:
            self.app.copy_to_clipboard(self.buffer.selected_text)
        else:
            self.screen.say(f"Nothing is selected to copy. {self.key('quit')} quits.")

    def cut(self) -> None:
        if self.buffer.selected_text:
            self.copy()
            self.buffer.paste("")

    def paste(self, text: str | None = None) -> None:
        if text := self.app.clipboard if text is None else text:
            self.buffer.paste(text)
        else:
            self.screen.say("To paste from another program, use your terminal's paste key.")

    def select_all(self) -> None:
        self.buffer.select(0, len(self.buffer.text))

    def delete_left(self) -> None:
        self._delete_to(motions.left(*self._here), keystroke=True)

    def delete_right(self) -> None:
        self._delete_to(motions.right(*self._here), keystroke=True)

    def delete_word_left(self) -> None:
        self._delete_to(motions.word_left(*self._here))

    def delete_word_right(self) -> None:
        self._delete_to(motions.word_right(*self._here))

    def delete_line_left(self) -> None:
        self._delete_to(min(motions.line_start(*self._here), motions.left(*self._here)))

    def delete_line_right(self) -> None:
        self._delete_to(max(motions.line_end(*self._here), motions.right(*self._here)))

    def select(self, motion: str) -> None:
        """Move with Shift held."""
        if motion in MOTIONS:
            self._selecting = True
            getattr(self, motion)()
            self._selecting = False

    def left(self) -> None:
        self._move(self.buffer.selection[0] if self._unselects else motions.left(*self._here))

    def right(self) -> None:
        self._move(self.buffer.selection[1] if self._unselects else motions.right(*self._here))

    def up(self) -> None:
        self._move_rows(-1)

    def down(self) -> None:
        self._move_rows(1)

    def word_left(self) -> None:
        self._move(motions.word_left(*self._here))

    def word_right(self) -> None:
        self._move(motions.word_right(*self._here))

    def row_start(self) -> None:
        self._move(self.desk.viewport.row_at(self.buffer.cursor).start)

    def row_end(self) -> None:
        viewport = self.desk.viewport
        self._move(viewport.offset_at(viewport.row_at(self.buffer.cursor), viewport.width + 1))

    def page_up(self) -> None:
        self._turn_page(-1)

    def page_down(self) -> None:
        self._turn_page(1)

    def top(self) -> None:
        self._move(0)

    def bottom(self) -> None:
        self._move(len(self.buffer.text))

    @property
    def _here(self) -> tuple[str, int]:
        return self.buffer.text, self.buffer.cursor

    @property
    def _unselects(self) -> bool:
        return self.buffer.anchor != self.buffer.cursor and not self._selecting

    def _move(self, offset: int) -> None:
        self.buffer.move(offset, self._selecting)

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

    def _delete_to(self, offset: int, keystroke: bool = False) -> None:
        start, end = self.buffer.selection
        if start == end:
            start, end = min(start, offset), max(end, offset)
        self.buffer.replace(start, end, "", keystroke=keystroke)
