"""Keys, one at a time, in the order typed.

Textual sends typed characters and key bindings by different queues, so in a burst they overtake
each other. Here every key waits until the one before it has had its whole effect, including the
opening or closing of a dialog.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App, ScreenStackError
from textual.message_pump import MessagePump

from tui.editor.commands.dispatch import Dispatcher, Input
from tui.editor.terminal.keys import typed_by

_POLL = 0.002
# A key bubbles to the app, whose binding posts a message, whose handler answers a waiting command.
_ROUND_TRIPS = 3


class Keyboard:
    def __init__(
        self,
        app: App[Any],
        dispatcher: Dispatcher,
        to_dialog: Callable[[events.Event], Awaitable[None]],
    ) -> None:
        self._app, self._to_dialog = app, to_dialog
        self._dispatcher, self._main = dispatcher, dispatcher.screen
        self._queue: asyncio.Queue[Input] = asyncio.Queue()
        self._is_waiting = False

    def is_idle(self) -> bool:
        return self._is_waiting and self._queue.empty()

    def put(self, item: Input) -> None:
        keymap = self._main.desk.keymap
        if isinstance(item, events.Key) and keymap.action(item.key) in ("dismiss", "quit"):
            self._main.interrupt()
        self._queue.put_nowait(item)

    async def run(self) -> None:
        with suppress(ScreenStackError):  # the app has closed
            await self._settle()
            while self._app.return_code is None:
                self._is_waiting = True
                item = await self._queue.get()
                self._is_waiting = False
                await self._deliver(item)
                await self._settle()
                if self._queue.empty() and self._app.screen is self._main:
                    self._main.echo()

    async def _deliver(self, item: Input) -> None:
        app, main = self._app, self._main
        if isinstance(item, events.Key) and main.desk.keymap.action(item.key) == "quit":
            for _ in app.screen_stack:
                if app.screen is not main:
                    app.screen.dismiss()
                    await self._flush_all()
            await self._settle()
        while self._is_meant_for_the_text(item):
            app.screen.dismiss()
            await self._flush_all()
            await self._settle()
        if app.screen is main:
            await self._dispatcher.receive(item)
        elif not isinstance(item, str):
            if isinstance(item, events.Key) and typed_by(item) and not item.is_printable:
                item = events.Paste(typed_by(item))  # a field would drop the key
            await self._to_dialog(item)
            await self._flush_all()

    def _is_meant_for_the_text(self, item: Input) -> bool:
        gives_way = getattr(self._app.screen, "gives_way_to", None)
        return not isinstance(item, str) and gives_way is not None and gives_way(item)

    async def _settle(self) -> None:
        """Wait until the main screen is free, or a dialog is ready for the next key."""
        flushed = None
        while (screen := self._app.screen) is not flushed:
            if screen is not self._main:
                flushed = screen
                await self._flush_all()
            elif self._main.is_busy:
                await asyncio.sleep(_POLL)
            else:
                return

    async def _flush_all(self) -> None:
        app = self._app
        for _ in range(_ROUND_TRIPS):
            while not app.screen.is_mounted:
                await asyncio.sleep(_POLL)
            for node in (app.screen.focused or app.screen).ancestors_with_self:
                await _flush(node)


async def _flush(node: MessagePump) -> None:
    """Wait until a node has handled the messages that it has now."""
    done = asyncio.Event()
    if node.call_later(done.set):
        while node.is_running and not done.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), _POLL)
