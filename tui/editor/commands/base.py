"""What every set of commands has to hand. A command that is `async` may open dialogs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual.app import App

from lm.base.errors import ForetypeError
from tui.editor import dialogs
from tui.editor.document.buffer import Buffer
from tui.settings import save_setting

if TYPE_CHECKING:
    from tui.editor.dialogs.dialog import Dialog
    from tui.editor.writing import WritingScreen

Answer = TypeVar("Answer")


class Commands:
    NEEDS_ENGINE: ClassVar[bool] = False
    """Whether these commands wait for a model that is still loading."""

    def __init__(self, screen: WritingScreen) -> None:
        self.screen = screen
        self.desk = screen.desk
        self.engine = screen.desk.engine

    @property
    def app(self) -> App[Any]:
        return self.screen.app

    @property
    def buffer(self) -> Buffer:
        return self.desk.buffer

    def begin(self) -> None:
        """Called once, when the editor starts."""

    def key(self, action: str) -> str:
        return self.desk.keymap.label(action) or "The palette"

    async def ask(self, dialog: Dialog[Answer]) -> Answer | None:
        self.screen.redraw()
        return await self.app.push_screen_wait(dialog)

    async def tell(self, problem: str) -> None:
        await self.ask(dialogs.Question("Sorry", problem, [dialogs.Option("ok", "OK")]))

    def keep_setting(self, key: str, value: object) -> None:
        if not self.engine.private:
            save_setting(key, value)

    def refuse_if_private(self) -> None:
        if self.engine.private:
            raise ForetypeError("With --private, nothing is written but the document.")
