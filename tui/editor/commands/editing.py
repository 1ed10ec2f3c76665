"""Typing, deleting, rearranging, the clipboard and undo."""

from collections.abc import Coroutine

from tui.editor.commands.base import Commands
from tui.editor.manuscript import motions
from tui.editor.manuscript.lines import TextLine

_FINISH_A_WORD = " ,;!?"
_FINISH_AN_ABBREVIATION = f"{_FINISH_A_WORD}.:)"

Rest = Coroutine[object, object, None] | None


class EditingCommands(Commands):
    def type(self, character: str) -> Rest:
        was_writing = self.desk.suggester.is_writing
        self.desk.typist.type(character)
        if was_writing and character in _FINISH_AN_ABBREVIATION:
            return self._finish_word(self.buffer.cursor - 1, character in _FINISH_A_WORD)
        return None

    def new_line(self) -> Rest:
        was_writing, end = self.desk.suggester.is_writing, self.buffer.cursor
        self.desk.typist.new_line()
        return self._finish_word(end, True) if was_writing and end < self.buffer.cursor else None

    def type_tab(self) -> None:
        self.desk.typist.type("\t")

    def undo(self) -> None:
        if not (self.desk.typist.mender.take_back() or self.buffer.undo()):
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
        else:
            self.screen.say(f"Nothing is selected to cut. {self.key('quit')} quits.")

    def paste(self, text: str | None = None) -> None:
        if text := self.app.clipboard if text is None else text:
            self.buffer.paste(text)
        else:
            self.screen.say("To paste from another program, use your terminal's paste key.")

    def reflow(self) -> None:
        if not self.desk.typist.wrapper.reflow():
            self.screen.say("There is no paragraph of prose here to refill.")

    def lines_up(self) -> None:
        first, last = self._selected_lines()
        if above := next(first.above(), None):
            self._swap((above.start, above.end), (first.start, last.end), above.start - first.start)

    def lines_down(self) -> None:
        first, last = self._selected_lines()
        if below := next(last.below(), None):
            self._swap((first.start, last.end), (below.start, below.end), below.end - last.end)

    def delete_left(self) -> None:
        if self.desk.typist.mender.take_back():
            self.desk.suggester.note_writing()
            self.screen.say("")
        else:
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

    @property
    def _here(self) -> tuple[str, int]:
        return self.buffer.text, self.buffer.cursor

    def _delete_to(self, offset: int, keystroke: bool = False) -> None:
        start, end = self.buffer.selection
        if start == end:
            start, end = min(start, offset), max(end, offset)
        self.buffer.replace(start, end, "", keystroke=keystroke)

    def _selected_lines(self) -> tuple[TextLine, TextLine]:
        start, end = self.buffer.selection
        lines = list(TextLine.at(self.buffer.text, start).down_to(end))
        return lines[0], lines[-1]

    def _swap(self, upper: tuple[int, int], lower: tuple[int, int], shift: int) -> None:
        buffer = self.buffer
        text, anchor, cursor = buffer.text, buffer.anchor, buffer.cursor
        swapped = text[slice(*lower)] + text[upper[1] : lower[0]] + text[slice(*upper)]
        buffer.replace(upper[0], lower[1], swapped)
        buffer.select(anchor + shift, cursor + shift)

    def _finish_word(self, end: int, corrects: bool) -> Rest:
        typist = self.desk.typist
        if expansion := typist.expansion(end):
            typist.mender.substitute(expansion, typed=False)
        elif corrects and self.desk.settings.autocorrect:
            return self._autocorrect(end)
        return None

    async def _autocorrect(self, end: int) -> None:
        await self.engine.settled.wait()
        if mended := await self.desk.typist.mender.autocorrect(end):
            self.screen.say(f"{mended[0]} → {mended[1]}. {self.key('delete_left')} undoes it.")
