"""What the editor and the one-line prompt share: the text, the bar, notices, and when to redraw."""

import asyncio
import gc
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from textual.screen import Screen
from textual.worker import WorkType

from corpora.library.mix import Mix
from lm.base.errors import ForetypeError
from tui.editor import dialogs
from tui.editor.desk import Desk
from tui.editor.widgets.pane import TextPane
from tui.editor.widgets.rows import Rows
from tui.editor.widgets.status import Footer
from tui.editor.widgets.suggestion_bar import SuggestionBar
from tui.messages import explain
from tui.workspace.open_document import Workspace

Result = TypeVar("Result")
_A_LONG_WAIT = 0.5  # seconds


class WritingScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, desk: Desk, pane: TextPane, hints: dict[str, str]) -> None:
        super().__init__()
        self.desk, self.pane = desk, pane
        self.bar = SuggestionBar(desk)
        self.footer = Footer(desk.keymap, hints)
        self.parts: list[Rows] = [pane, self.bar, self.footer]
        self._running_commands = 0
        self._redraw_is_due = False
        self._attended: Workspace | None = None
        self._long_check: asyncio.Task[Any] | None = None
        self.watchers: list[Callable[[], object]] = []
        """Told of each redraw, so that nothing need keep looking while the writer is away."""
        self.set_class(desk.settings.compact_bar, "-compact")

    @property
    def is_busy(self) -> bool:
        return self._running_commands > 0

    @property
    def is_drawn(self) -> bool:
        return not self._redraw_is_due

    def on_mount(self) -> None:
        self.call_after_refresh(self.load_engine)

    def start(self, command: Coroutine[Any, Any, object]) -> None:
        """Run a command that takes time. Keys wait for it, unless it has a dialog open."""

        async def run() -> None:
            try:
                await command
            except (ForetypeError, OSError) as error:
                await self.app.push_screen_wait(dialogs.apology(explain(error)))
            finally:
                self._running_commands -= 1
                self.changed()

        self._running_commands += 1
        self.run_worker(run())

    async def await_check(self, check: Coroutine[Any, Any, Result]) -> Result:
        """Keys are waiting, so if it takes long, `interrupt` can end it and its command."""

        def own_up() -> None:
            self._long_check = task
            self.say(f"Checking… {self.desk.keymap.label('dismiss')} stops.", seconds=3600)

        task = asyncio.create_task(check)
        timer = asyncio.get_running_loop().call_later(_A_LONG_WAIT, own_up)
        try:
            return await task
        finally:
            timer.cancel()
            if self._long_check:
                self._long_check = None
                self.say("")

    def interrupt(self) -> None:
        if self._long_check:
            self._long_check.cancel()

    def say(self, notice: str, seconds: float = 4) -> None:
        self.footer.show_notice(notice, seconds)

    def load_engine(self, mix: Mix | None = None) -> None:
        """Change the mix, or start afresh from the profile. Typing goes on meanwhile."""

        async def finish(change: Coroutine[Any, Any, None]) -> None:
            try:
                await change
            except (ForetypeError, OSError) as error:
                self.say(explain(error), seconds=30)
            if had_a_model:
                gc.collect()  # the model that was replaced is large, and in a cycle
            elif self.desk.engine.assistant and self.desk.engine.profile.notices:
                self.say(" ".join(self.desk.engine.profile.notices), seconds=30)
            self.changed()

        had_a_model = self.desk.engine.assistant is not None
        self.run_worker(finish(self.desk.engine.use(mix)))

    def changed(self) -> None:
        """Redraw once, however many keys come before there is time to."""
        if not self._redraw_is_due:
            self._redraw_is_due = True
            self.call_later(self._after_keys)

    def echo(self) -> None:
        """Paint the cursor's row now, since the eye is there. The rest follows."""
        if self.pane.redraw_cursor_row():
            self._paint([self.pane])

    def redraw(self) -> None:
        desk = self.desk
        if desk.workspace is not self._attended:
            self._attend(desk.workspace)
        desk.workspace.cursor = desk.buffer.cursor
        desk.suggester.renew()
        for part in self.parts:
            part.redraw()
        for watcher in self.watchers:
            watcher()

    def look_closer(self) -> None:
        """Work that follows a key, but must not delay it."""

    def on_screen_resume(self) -> None:
        self.changed()

    def on_resize(self) -> None:
        self.changed()

    def _after_keys(self) -> None:
        self._redraw_is_due = False
        self.redraw()
        self._paint(self.parts)
        self.look_closer()

    def _paint(self, parts: list[Rows]) -> None:
        # The public way takes three messages, and then waits for the next of 60 ticks a second.
        self._dirty_widgets.update(part for part in parts if part.is_stale and part.display)
        self._on_timer_update()

    def _attend(self, workspace: Workspace) -> None:
        self._attended = workspace
        workspace.on_change = self.changed
        workspace.on_problem = lambda line: self.say(line, seconds=15)
        work: WorkType[None] = workspace.run  # not yet called: it may be cancelled unbegun
        self.run_worker(work, group="workspace", exclusive=True)
