"""The editor's main screen."""

from typing import ClassVar

from textual.app import ComposeResult

from tui.commands.base import Commands
from tui.commands.corpora import CorpusCommands
from tui.commands.editing import EditingCommands
from tui.commands.files import FileCommands
from tui.commands.spelling import SpellingCommands
from tui.commands.suggesting import SuggestionCommands
from tui.commands.views import ViewCommands
from tui.commands.words import WordCommands
from tui.editor.writing import Later, WritingScreen
from tui.widgets.inspector import Inspector
from tui.widgets.page import Page
from tui.widgets.status import TitleBar
from tui.workspace import Workspace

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

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, Page(workspace), _HINTS)
        self.inspector = Inspector(workspace)
        self.parts = [TitleBar(workspace), self.page, self.inspector, self.bar, self.footer]
        self._inspecting = Later(self, self.inspector.inspect)

    def compose(self) -> ComposeResult:
        yield from self.parts

    def on_mount(self) -> None:
        for commands in self.command_sets:
            commands.begin()

    def look_closer(self) -> None:
        if self.inspector.display:
            self._inspecting.after(_BEFORE_INSPECTING)
