"""The Textual app. It shows one screen, and hands it the keys in order."""

import os
import traceback
from pathlib import Path
from typing import Any

from rich.text import Text
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen

from tui.editor.commands.base import Exit
from tui.editor.commands.dispatch import EDITOR_COMMANDS, PROMPT_COMMANDS, Dispatcher
from tui.editor.desk import Desk
from tui.editor.keyboard import Keyboard
from tui.editor.screens.editor import EditorScreen
from tui.editor.screens.prompt import PromptScreen
from tui.editor.terminal.attachment import write_now
from tui.editor.terminal.input import take_over_input
from tui.editor.themes import COLOURLESS, THEMES
from tui.editor.widgets.rows import Rows
from tui.settings import mistake


class Foretype(App[Exit], inherit_bindings=False):
    TITLE = "Foretype"
    CSS_PATH = Path(__file__).with_name("foretype.tcss")
    ENABLE_COMMAND_PALETTE = False  # dialogs/picker.py says why
    ALLOW_SELECT = False
    INLINE_PADDING = 0

    def __init__(self, desk: Desk, one_line: bool = False) -> None:
        colourless = bool(os.environ.get("NO_COLOR"))
        if not colourless:  # an empty value asks for nothing, but Textual takes it for a yes
            os.environ.pop("NO_COLOR", None)
        super().__init__(ansi_color=colourless or None)
        self.main = PromptScreen(desk) if one_line else EditorScreen(desk)
        self.dispatcher = Dispatcher(self.main, PROMPT_COMMANDS if one_line else EDITOR_COMMANDS)
        self.keyboard = Keyboard(self, self.dispatcher, super().on_event)
        self.animation_level = "none"
        for theme in THEMES:
            self.register_theme(theme)
        chosen = desk.settings.theme
        if chosen not in self.available_themes:
            raise mistake("theme", f"must be one of {', '.join(sorted(self.available_themes))}")
        self.theme = COLOURLESS if colourless else chosen

    def get_default_screen(self) -> Screen[None]:
        return self.main

    def on_ready(self) -> None:
        self.dispatcher.begin()
        self.run_worker(self.keyboard.run())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.app_focus = True
            self.keyboard.put(event)
        else:
            await super().on_event(event)

    def on_rows_pressed(self, event: Rows.Pressed) -> None:
        self.keyboard.put(event.action)

    def _fatal_error(self) -> None:
        # Textual's report shows every variable, and so the writer's text.
        self.panic(Text(traceback.format_exc()))

    def _build_driver(self, *arguments: Any, **options: Any) -> Driver:
        # `driver_class` is the public way, but inline mode passes it by.
        driver: Any = super()._build_driver(*arguments, **options)
        if hasattr(driver, "fileno"):
            take_over_input(driver, self.main.desk.keymap.is_bound)
            driver.write = write_now
        return driver  # type: ignore[no-any-return]
