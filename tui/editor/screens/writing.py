"""What the editor and the one-line prompt share: the text, the bar, notices, and when to redraw."""

import asyncio
import gc
import time
from collections.abc import Callable, Coroutine
from typing import Any

from textual.message_pump import MessagePump
from textual.screen import Screen

from corpora.library.mix import Mix
from lm.base.errors import ForetypeError
from tui.editor import dialogs
from tui.editor.desk import Desk
from tui.editor.widgets.pane import TextPane
from tui.editor.widgets.rows import Rows
from tui.editor.widgets.status import Footer
from tui.editor.widgets.suggestion_bar import SuggestionBar
from tui.messages import explain

# Seconds after a key. The first lets the key reach the screen before any checking starts.
_AFTER_A_WORD = 0.02
_AFTER_PART_OF_A_WORD = 0.5
_BEFORE_TEXT_OUT_OF_VIEW = 0.3
_BEFORE_FOLLOWING = 1.5


class Later:
    """A call that is put off again each time that it is asked for."""

    def __init__(self, owner: MessagePump, callback: Callable[[], object]) -> None:
        self._owner, self._callback = owner, callback
        self._handle: asyncio.TimerHandle | None = None

    def after(self, seconds: float) -> None:
        if self._handle:
            self._handle.cancel()
        loop = asyncio.get_running_loop()
        self._handle = loop.call_later(seconds, self._owner.call_later, self._callback)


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
        self._last_input = 0.0
        self._followed: object = None
        self._check_due = asyncio.Event()
        self._checking = Later(self, self._check_due.set)
        self._following = Later(self, self._follow)

    @property
    def is_busy(self) -> bool:
        return self._running_commands > 0

    def on_mount(self) -> None:
        self.call_after_refresh(self.load_engine)
        if self.desk.settings.spelling:
            self.run_worker(self._keep_checking())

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

    def say(self, notice: str, seconds: float = 4) -> None:
        self.footer.show_notice(notice, seconds)

    def load_engine(self, mix: Mix | None = None) -> None:
        """Change the mix, or start afresh from the profile. Typing goes on meanwhile."""

        async def finish(change: Coroutine[Any, Any, None]) -> None:
            try:
                await change
            except (ForetypeError, OSError) as error:
                self.say(explain(error), seconds=30)
            if self.desk.engine.revision > 1:
                gc.collect()  # the model that was replaced is large, and in a cycle
            self.changed()

        self._followed = self.desk.buffer, self.desk.buffer.revision
        self.run_worker(finish(self.desk.engine.use(mix, self.desk.nearby_text())))

    def changed(self) -> None:
        """Redraw once, however many keys come before there is time to."""
        if not self._redraw_is_due:
            self._redraw_is_due = True
            self.call_later(self._after_keys)

    def redraw(self) -> None:
        for part in self.parts:
            part.redraw()

    def look_closer(self) -> None:
        """Work that follows a key, but must not delay it."""

    def _after_keys(self) -> None:
        self._redraw_is_due = False
        self._last_input = time.monotonic()
        self.redraw()
        mid_word = self.desk.proofreader.is_mid_word
        self._checking.after(_AFTER_PART_OF_A_WORD if mid_word else _AFTER_A_WORD)
        self._following.after(_BEFORE_FOLLOWING)
        self.look_closer()

    def on_screen_resume(self) -> None:
        self.changed()

    def on_resize(self) -> None:
        self.changed()

    async def _keep_checking(self) -> None:
        while await self._check_due.wait():
            self._check_due.clear()
            try:
                await self._check(self.desk.buffer.state)
            except ForetypeError as error:  # a model file that proves to be damaged
                self.say(str(error))

    async def _check(self, state: int) -> None:
        """Until the next key: first the text in view, and after a lull the rest."""
        buffer, proofreader = self.desk.buffer, self.desk.proofreader
        while buffer.state == state and await proofreader.check(*self.pane.in_view):
            self.redraw()
        while buffer is self.desk.buffer and buffer.state == state and self.is_active:
            if (lull := time.monotonic() - self._last_input) < _BEFORE_TEXT_OUT_OF_VIEW:
                self._checking.after(_BEFORE_TEXT_OUT_OF_VIEW - lull)
                return
            if not await proofreader.check(0, len(buffer.text)):
                return
            self.redraw()

    def _follow(self) -> None:
        buffer, assistant = self.desk.buffer, self.desk.engine.assistant
        if assistant and self._followed != (now := (buffer, buffer.revision)):
            self._followed = now
            text = self.desk.nearby_text()
            self.run_worker(self.desk.engine.run(assistant.follow, text))
