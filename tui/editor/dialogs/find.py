"""Find and replace, in the place of the suggestions, with the page in view above."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Grid
from textual.content import Content
from textual.widgets import Input, Label

from lm.base.errors import ForetypeError
from tui.editor.dialogs.dialog import Dialog, field
from tui.editor.manuscript import search
from tui.editor.widgets.pane import TextPane


class FindBar(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("tab,shift+tab", "other_field"),
        ("ctrl+f", "move(1)"),
        ("ctrl+r", "replace_all"),
    ]

    def __init__(self, pane: TextPane, redraw_behind: Callable[[], None], sought: str) -> None:
        hints = [
            ("↑↓", "Match", "move(1)"),
            ("Tab", "Field", "other_field"),
            ("Enter", "Next", "choose"),
            ("^R", "All", "replace_all"),
            ("Esc", "Back", "close"),
        ]
        super().__init__("Find and replace", hints)
        self._pane, self._buffer, self._redraw_behind = pane, pane.desk.buffer, redraw_behind
        self._origin = self._buffer.selection[0]
        self._find, self._replace = field(sought), field()

    @property
    def sought(self) -> str:
        return self._find.value

    def body(self) -> ComposeResult:
        yield Grid(Label("Find"), self._find, Label("Replace"), self._replace)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self._find:
            self._buffer.move(self._origin)
            self.action_move(1)

    def on_descendant_focus(self) -> None:
        replacing = self.focused is self._replace
        self.hints[2] = "Enter", "Replace" if replacing else "Next", "choose"
        self.hints[3] = "^R", "All" if replacing else "Replace all", "replace_all"
        self.redraw()

    def action_other_field(self) -> None:
        self.set_focus(self._find if self.focused is self._replace else self._replace)

    def action_move(self, rows: int, wraps: bool = True) -> None:
        start, end = self._buffer.selection
        if self.sought and rows > 0:
            search.select_next(self._buffer, search.pattern_for(self.sought), end)
        elif self.sought:
            search.select_previous(self._buffer, search.pattern_for(self.sought), start)
        self._show()

    def action_choose(self) -> None:
        is_a_match = search.pattern_for(self.sought).fullmatch(self._buffer.selected_text)
        try:
            if self.sought and is_a_match and self.focused is self._replace:
                self._buffer.paste(self._replace.value)
            self.action_move(1)
        except ForetypeError as error:
            self._show(str(error))

    def action_replace_all(self) -> None:
        if self.sought:
            pattern = search.pattern_for(self.sought)
            try:
                count = search.replace_all(self._buffer, pattern, self._replace.value)
                self._show(f"{count:,} replaced")
            except ForetypeError as error:
                self._show(str(error))

    def _show(self, news: str = "") -> None:
        pattern = self._pane.sought = search.pattern_for(self.sought) if self.sought else None
        if pattern and not news:
            total = len(pattern.findall(self._buffer.text))
            place = len(pattern.findall(self._buffer.text, 0, self._buffer.cursor))
            news = f"{place:,} of {total:,}" if total else "no matches"
        self.frame.border_title = Content(f" Find and replace{': ' if news else ''}{news} ")
        self._redraw_behind()
