"""`foretype prompt`: one line, written with suggestions, below the shell's own prompt."""

from textual.app import ComposeResult

from tui.editor.desk import Desk
from tui.editor.screens.writing import WritingScreen
from tui.editor.widgets.pane import TextPane

_HINTS = {
    "fix_last": "Fix",
    "alternatives": "Spelling",
    "generate": "Generate",
    "new_line": "Done",
    "quit": "Cancel",
}


class PromptScreen(WritingScreen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, TextPane(desk, greets=False), _HINTS)
        desk.typist.is_one_line = True

    def compose(self) -> ComposeResult:
        yield from self.parts
