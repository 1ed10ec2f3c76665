"""The editor's main screen."""

from typing import ClassVar

from textual.app import ComposeResult

from tui.editor.commands.base import Commands
from tui.editor.commands.corpora import CorpusCommands
from tui.editor.commands.editing import EditingCommands
from tui.editor.commands.files import FileCommands
from tui.editor.commands.spelling import SpellingCommands
from tui.editor.commands.suggesting import SuggestionCommands
from tui.editor.commands.views import ViewCommands
from tui.editor.commands.words import WordCommands
from tui.editor.desk import Desk
from tui.editor.widgets.inspector import Inspector
from tui.editor.widgets.page import Page
from tui.editor.widgets.status import TitleBar
from tui.editor.writing import Later, WritingScreen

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
    COMMAND_SETS: ClassVar[list[type[Commands]]] = [
        EditingCommands,
        SuggestionCommands,
        SpellingCommands,
        FileCommands,
        CorpusCommands,
        WordCommands,
        ViewCommands,
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Page(desk), _HINTS)
        self.inspector = Inspector(desk)
        self.parts = [TitleBar(desk), self.page, self.inspector, self.bar, self.footer]
        self._inspecting = Later(self, self.inspector.inspect)

    def compose(self) -> ComposeResult:
        yield from self.parts

    def on_mount(self) -> None:
        for commands in self.command_sets:
            commands.begin()

    def look_closer(self) -> None:
        if self.inspector.display:
            self._inspecting.after(_BEFORE_INSPECTING)
