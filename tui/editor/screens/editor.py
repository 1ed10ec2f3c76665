"""The editor's main screen."""

from textual.app import ComposeResult

from tui.editor.desk import Desk
from tui.editor.screens.writing import Later, WritingScreen
from tui.editor.widgets.inspector import Inspector
from tui.editor.widgets.pane import TextPane
from tui.editor.widgets.status import TitleBar

_HINTS = {
    "alternatives": "Spelling",
    "generate": "Generate",
    "corpora": "Corpora",
    "save": "Save",
    "palette": "Commands",
    "open": "Open",
    "find": "Find",
    "inspector": "Inspector",
    "quit": "Quit",
    "help": "Help",
}
_BEFORE_INSPECTING = 0.03


class EditorScreen(WritingScreen):
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-medium"), (34, "-tall")]  # noqa: RUF012

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, TextPane(desk), _HINTS)
        self.inspector = Inspector(desk)
        self.parts = [TitleBar(desk), self.pane, self.inspector, self.bar, self.footer]
        self._inspecting = Later(self, self.inspector.inspect)

    def compose(self) -> ComposeResult:
        yield from self.parts

    def look_closer(self) -> None:
        if self.inspector.display:
            self._inspecting.after(_BEFORE_INSPECTING)
