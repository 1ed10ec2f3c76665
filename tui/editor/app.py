"""The Textual app. It shows one screen, and hands it the keys in order."""

import os
from collections.abc import Callable
from pathlib import Path

from textual import events
from textual.app import App
from textual.screen import Screen

from tui.editor.desk import Desk
from tui.editor.keyboard import Keyboard
from tui.editor.themes import COLOURLESS, THEMES
from tui.editor.widgets.rows import Rows
from tui.editor.writing import WritingScreen
from tui.settings import mistake


class Foretype(App[str], inherit_bindings=False):
    TITLE = "Foretype"
    CSS_PATH = Path(__file__).with_name("foretype.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    INLINE_PADDING = 0

    def __init__(self, desk: Desk, screen: Callable[[Desk], WritingScreen]) -> None:
        colourless = "NO_COLOR" in os.environ
        super().__init__(ansi_color=colourless or None)
        self.main = screen(desk)
        self.keyboard = Keyboard(self, self.main, super().on_event)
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
        self.run_worker(self.keyboard.run())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.app_focus = True
            self.keyboard.queue.put_nowait(event)
        else:
            await super().on_event(event)

    def on_rows_pressed(self, event: Rows.Pressed) -> None:
        self.keyboard.queue.put_nowait(event.action)
