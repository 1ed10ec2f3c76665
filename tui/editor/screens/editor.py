"""The editor's main screen."""

import asyncio

from textual.app import ComposeResult

from tui.editor.desk import Desk
from tui.editor.manuscript.drafts import has_draft
from tui.editor.screens.writing import WritingScreen
from tui.editor.widgets.inspector import Inspector
from tui.editor.widgets.pane import TextPane
from tui.editor.widgets.status import TitleBar

_HINTS = {
    "save": "Save",
    "fix_last": "Fix",
    "alternatives": "Spelling",
    "generate": "Generate",
    "palette": "Commands",
    "corpora": "Corpora",
    "reflow": "Refill",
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
        path = None if desk.engine.private else desk.file.path
        # An empty page's welcome would look as if the text in a draft were gone.
        greets = not (desk.buffer.text == "" and path and has_draft(path))
        super().__init__(desk, TextPane(desk, greets=greets), _HINTS)
        self.inspector = Inspector(desk)
        self.parts = [TitleBar(desk), self.pane, self.inspector, self.bar, self.footer]
        self._inspection: asyncio.TimerHandle | None = None

    def compose(self) -> ComposeResult:
        yield from self.parts

    def look_closer(self) -> None:
        if self._inspection:
            self._inspection.cancel()
        if self.inspector.display:
            later = asyncio.get_running_loop().call_later
            self._inspection = later(_BEFORE_INSPECTING, self.call_later, self.inspector.inspect)
