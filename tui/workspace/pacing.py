"""Waiting for a lull in the typing, without polling for it."""

import asyncio
import time


class Pacer:
    def __init__(self) -> None:
        self.due = asyncio.Event()
        """Set when there may be work to do."""
        self.keys = 0
        """How many there have been. Work gives way when this changes."""
        self._last_key = 0.0
        self._alarm: asyncio.TimerHandle | None = None

    def hear_key(self, lull: float) -> None:
        """Work is due in `lull` seconds, unless another key comes first."""
        self.keys, self._last_key = self.keys + 1, time.monotonic()
        if not self.postpones(lull):
            self.due.set()

    def postpones(self, lull: float) -> bool:
        """Whether the last key was under `lull` seconds ago. If so, work is due at their end."""
        self.stop()
        wait = self._last_key + lull - time.monotonic()
        if wait > 0:
            self._alarm = asyncio.get_running_loop().call_later(wait, self.due.set)
        return wait > 0

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
