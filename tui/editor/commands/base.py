"""What every set of commands has to hand. A command that is `async` may open dialogs."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from textual.app import App

from lm.base.errors import ForetypeError
from tui.editor.manuscript.buffer import Buffer
from tui.editor.screens.writing import WritingScreen
from tui.settings import save_setting

if TYPE_CHECKING:
    from corpora.library.jobs import Job
    from tui.editor.dialogs.dialog import Dialog

Answer = TypeVar("Answer")
POLL = 0.1


class Exit(NamedTuple):
    """How the app was told to end. If it ends without one, it has crashed."""

    status: int
    output: str | None = None
    remark: str = ""  # for the shell's screen


class Commands:
    NEEDS_ENGINE: ClassVar[bool] = False
    """Whether these commands wait for a model that is still loading."""

    def __init__(self, screen: WritingScreen, perform: Callable[[str], Awaitable[None]]) -> None:
        self.screen, self.perform = screen, perform
        self.desk = screen.desk
        self.engine = screen.desk.engine

    @property
    def app(self) -> App[Exit]:
        return self.screen.app

    @property
    def buffer(self) -> Buffer:
        return self.desk.buffer

    def begin(self) -> None:
        """Called once, when the editor starts."""

    def after_changes(self, work: Callable[[], Awaitable[object]], seconds: float) -> None:
        """Do some work so long after anything has changed, and never while nothing does."""

        async def keep_up() -> None:
            while await changed.wait():
                await asyncio.sleep(seconds)
                changed.clear()
                await work()

        changed = asyncio.Event()
        changed.set()
        self.screen.watchers.append(changed.set)
        self.screen.run_worker(keep_up())

    async def get_ready(self) -> None:
        """Called before each of these commands."""
        if self.NEEDS_ENGINE:
            await self.engine.settled.wait()

    def key(self, action: str) -> str:
        return self.desk.keymap.label(action) or "The palette"

    async def ask(self, dialog: Dialog[Answer]) -> Answer | None:
        self.screen.redraw()
        return await self.app.push_screen_wait(dialog)

    async def watch(self, job: Job, name: str) -> Any:
        """Run a job with its progress in the footer, and give its report."""
        footer = self.screen.footer
        job.start()
        try:
            while not ((news := job.poll()).report or news.error):
                footer.progress[name] = news.stage, news.fraction
                footer.redraw()
                await asyncio.sleep(POLL)
        finally:
            job.cancel()
            footer.progress.pop(name, None)
        if news.report is None:
            raise ForetypeError(news.error)
        return news.report

    def keep_setting(self, key: str, value: object) -> None:
        if not self.engine.private:
            save_setting(key, value)

    def refuse_if_private(self) -> None:
        if self.engine.private:
            raise ForetypeError("With --private, nothing is written but the document.")
