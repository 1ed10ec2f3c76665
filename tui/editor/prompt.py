"""`foretype prompt`: one line, written with suggestions, below the shell's own prompt."""

from typing import ClassVar

from textual.app import ComposeResult

from tui.editor.commands.base import Commands
from tui.editor.commands.editing import EditingCommands
from tui.editor.commands.spelling import SpellingCommands
from tui.editor.commands.suggesting import SuggestionCommands
from tui.editor.desk import Desk
from tui.editor.widgets.page import Page
from tui.editor.writing import WritingScreen

_HINTS = {"alternatives": "Spelling", "generate": "Generate", "new_line": "Done", "quit": "Cancel"}


class PromptCommands(Commands):
    """The keys that mean something else when there is only one line."""

    async def new_line(self) -> None:
        if self.desk.typed:
            await self.desk.engine.settled.wait()
            self.desk.learn()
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

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Page(desk, greets=False), _HINTS)

    def compose(self) -> ComposeResult:
        yield from self.parts
