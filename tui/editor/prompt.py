"""`foretype prompt`: one line, written with suggestions, below the shell's own prompt."""

from typing import ClassVar

from textual.app import ComposeResult

from tui.commands.base import Commands
from tui.commands.editing import EditingCommands
from tui.commands.spelling import SpellingCommands
from tui.commands.suggesting import SuggestionCommands
from tui.editor.writing import WritingScreen
from tui.widgets.page import Page
from tui.workspace import Workspace

_HINTS = {"alternatives": "Spelling", "generate": "Generate", "new_line": "Done", "quit": "Cancel"}


class PromptCommands(Commands):
    """The keys that mean something else when there is only one line."""

    async def new_line(self) -> None:
        if self.workspace.typed:
            await self.workspace.engine.settled.wait()
            self.workspace.learn()
        self.app.exit(self.buffer.text.strip())

    def quit(self) -> None:
        self.app.exit(return_code=1)

    def dismiss(self) -> None:
        self.quit()

    def copy(self) -> None:
        self.app.exit(return_code=130)

    def paste(self, text: str | None = None) -> None:
        self.buffer.paste(" ".join((self.app.clipboard if text is None else text).splitlines()))


class PromptScreen(WritingScreen):
    COMMAND_SETS: ClassVar[list[type[Commands]]] = [
        PromptCommands,
        EditingCommands,
        SuggestionCommands,
        SpellingCommands,
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, Page(workspace, greets=False), _HINTS)

    def compose(self) -> ComposeResult:
        yield from self.parts
