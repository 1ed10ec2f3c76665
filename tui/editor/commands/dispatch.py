"""From a key or a click to the command that carries it out."""

from textual import events

from lm.base.errors import ForetypeError
from tui.editor.commands.base import Commands
from tui.editor.commands.corpora import CorpusCommands
from tui.editor.commands.editing import EditingCommands
from tui.editor.commands.files import FileCommands
from tui.editor.commands.moving import MovingCommands
from tui.editor.commands.neural import NeuralCommands
from tui.editor.commands.prompt import PromptCommands
from tui.editor.commands.spelling import SpellingCommands
from tui.editor.commands.suggesting import SuggestionCommands
from tui.editor.commands.views import ViewCommands
from tui.editor.commands.words import WordCommands
from tui.editor.screens.writing import WritingScreen
from tui.editor.terminal.keys import typed_by
from tui.messages import explain

Input = events.Key | events.Paste | str
"""A key, pasted text, or the name of an action that was clicked."""

_SHARED: list[type[Commands]] = [
    EditingCommands,
    MovingCommands,
    SuggestionCommands,
    SpellingCommands,
]
EDITOR_COMMANDS: list[type[Commands]] = [
    *_SHARED,
    FileCommands,
    CorpusCommands,
    NeuralCommands,
    WordCommands,
    ViewCommands,
]
PROMPT_COMMANDS: list[type[Commands]] = [PromptCommands, *_SHARED]


class Dispatcher:
    def __init__(self, screen: WritingScreen, command_sets: list[type[Commands]]) -> None:
        self.screen = screen
        self.command_sets = [commands(screen, self.perform) for commands in command_sets]

    def begin(self) -> None:
        for commands in self.command_sets:
            commands.begin()

    async def receive(self, item: Input) -> None:
        keymap = self.screen.desk.keymap
        if isinstance(item, str):
            await self.perform(*item.split() or [""])
        elif isinstance(item, events.Paste):
            await self.perform("paste", item.text)
        elif action := keymap.action(item.key):
            await self.perform(action)
        elif character := typed_by(item):
            await self.perform("type", character)
        elif "shift+" in item.key and (action := keymap.action(item.key.replace("shift+", ""))):
            await self.perform("select", action)

    async def perform(self, action: str, *arguments: str) -> None:
        """Carry out an action. One that opens dialogs goes on in a worker."""
        screen = self.screen
        for commands in self.command_sets:
            if method := getattr(commands, action, None):
                await commands.get_ready()
                try:
                    if rest := method(*arguments):
                        screen.start(rest)
                except (ForetypeError, OSError) as error:
                    screen.say(explain(error))
                break
        screen.changed()
