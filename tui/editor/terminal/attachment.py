"""Getting hold of the terminal when the standard streams are pipes, and leaving it on a signal."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from lm.base.errors import ForetypeError

_KEYBOARD = "CONIN$" if sys.platform == "win32" else "/dev/tty"
_ENDINGS = ("SIGHUP", "SIGTERM", "SIGINT", "SIGQUIT", "SIGBREAK")
_SECONDS_TO_LEAVE, _SECONDS_BETWEEN_LOOKS = 2, 0.5
_HANG_UP = 1


def require_terminal() -> None:
    if not os.isatty(2):
        raise _no_terminal()


@contextmanager
def attached() -> Iterator[None]:
    """Read keys from the terminal and draw on it, wherever stdin and stdout lead."""
    if not os.isatty(0):
        try:
            os.dup2(os.open(_KEYBOARD, os.O_RDWR), 0)
        except OSError:
            raise _no_terminal() from None
    # Textual draws on stderr, but asks stdout for the terminal's size.
    output = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(output, 1)
        os.close(output)


def write_now(data: str) -> None:
    """Textual leaves drawing to a thread, which would wait its turn behind the models'."""
    assert sys.__stderr__
    with suppress(OSError):  # the terminal has closed, and the app is about to hear of it
        sys.__stderr__.write(data)
        sys.__stderr__.flush()


def on_ending_signals(leave: Callable[[int], object], rescue: Callable[[], None]) -> None:
    """Have `leave` end the app with the shell's status for the signal."""

    def give_up(status: int) -> None:
        try:
            rescue()
        finally:
            os._exit(status)

    def handle(number: int, _: object) -> None:
        # With the terminal gone, drawing can block for ever.
        deadline = threading.Timer(_SECONDS_TO_LEAVE, give_up, [128 + number])
        deadline.daemon = True
        deadline.start()
        leave(128 + number)

    for name in _ENDINGS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), handle)

    def watch() -> None:
        # When the terminal closes, a parent such as make may keep the signal to itself.
        while os.isatty(2):
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        handle(_HANG_UP, None)

    threading.Thread(target=watch, daemon=True).start()


def _no_terminal() -> ForetypeError:
    return ForetypeError(
        "the editor needs a terminal; predict, check, rank, generate, train, eval, "
        "corpus and words work without one"
    )
