"""From the terminal's bytes to keys and pastes.

Textual's reader stops at a byte that is not UTF-8, runs part of a paste that holds an ESC as keys,
and holds back Alt+letter with all that follows it. So the stream is cut up here, and Textual's
parser is given one whole key at a time.
"""

import codecs
import os
import re
import select
import threading
import time
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

if TYPE_CHECKING:
    from textual.drivers.linux_driver import LinuxDriver

ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# The Linux console's function keys, an old mouse report, CSI (rxvt ends some in $), and SS3.
_SEQUENCE = re.compile(r"\x1b(\[\[[A-E]|\[M[ -\x7f]{3}|\[\d+\$|\[[0-?]*[ -/]*[@-Z\\-~]|O\d*[@-~])")
_UNFINISHED = re.compile(r"\x1b(\[\[|\[[0-?]*[ -/]*|O\d*)?")
_KEY_NAMES = {"\x7f": "backspace", ";": "semicolon", "/": "slash"}
# Seconds of silence after which an ESC is the key, a sequence is broken, and a paste is over.
_ESCAPE_WAIT, _SEQUENCE_WAIT, _PASTE_WAIT = 0.05, 0.5, 5.0
_POLL = 0.025


class InputParser:
    """`is_bound` tells Alt+J from an Esc that was followed, in one burst, by the letter."""

    def __init__(self, is_bound: Callable[[str], bool]) -> None:
        self._is_bound = is_bound
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._keys = XTermParser()
        self._held = ""
        self._pasted: list[str] | None = None

    @property
    def is_holding(self) -> bool:
        return bool(self._held) or self._pasted is not None

    def feed(self, data: bytes) -> Iterator[Message]:
        text, self._held, at = self._held + self._decode(data), "", 0
        while at < len(text):
            if self._pasted is not None:
                at = yield from self._paste(text, at)
            elif text.startswith(_PASTE_START, at):
                self._pasted, at = [], at + len(_PASTE_START)
            elif text[at] != ESC:
                yield from self._parse(text[at])
                at += 1
            elif sequence := _SEQUENCE.match(text, at):
                yield from self._parse(sequence[0])
                at = sequence.end()
            elif _UNFINISHED.fullmatch(text, at):
                self._held, at = text[at:], len(text)
            else:
                key = self._with_alt(text[at + 1], is_alone=at + 2 == len(text))
                yield events.Key(key, None) if key else events.Key("escape", ESC)
                at += 2 if key else 1

    def after_silence(self, seconds: float) -> Iterator[Message]:
        """What was held back, once it is clear that no more of it is coming."""
        held = self._held
        if self._pasted is not None:
            if seconds >= _PASTE_WAIT:
                yield events.Paste("".join(self._pasted) + held)
                self._pasted, self._held = None, ""
        elif held and seconds >= (_ESCAPE_WAIT if held == ESC else _SEQUENCE_WAIT):
            self._held = ""
            yield events.Key("escape", ESC)
            for character in held[1:]:
                yield from self._parse(character)

    def _paste(self, text: str, at: int) -> Generator[Message, None, int]:
        assert self._pasted is not None
        end = text.find(_PASTE_END, at)
        if end < 0:
            cut = max(at, len(text) - len(_PASTE_END))  # the closing mark may come in two parts
            self._pasted.append(text[at:cut])
            self._held = text[cut:]
            return len(text)
        # If the pasted text itself holds the closing mark, the terminal's own is the last.
        following = text.find(_PASTE_START, end)
        end = text.rfind(_PASTE_END, end, following if following >= 0 else None)
        pasted, self._pasted = "".join(self._pasted) + text[at:end], None
        yield events.Paste(pasted)
        return end + len(_PASTE_END)

    def _with_alt(self, character: str, is_alone: bool) -> str | None:
        if character == "\t" and os.environ.get("TERM") == "linux":
            return "shift+tab"
        shift = "shift+" * character.isupper()
        key = f"alt+{shift}{_KEY_NAMES.get(character, character.lower())}"
        return key if self._is_bound(key) or (is_alone and character.isprintable()) else None

    def _parse(self, whole: str) -> list[Message]:
        messages = list(self._keys.feed(whole))
        if not messages:  # it would wait for more of a sequence that it doesn't know, then type it
            stuck, self._keys = self._keys, XTermParser()
            for name in ("mouse_pixels", "terminal_size", "terminal_pixel_size"):
                setattr(self._keys, name, getattr(stuck, name))
        return messages


class _Exit(threading.Event):
    """An event that `select` can wait for, so that an idle editor need not keep waking."""

    def __init__(self) -> None:
        super().__init__()
        self.rung, self._bell = os.pipe()

    def set(self) -> None:
        super().set()
        os.write(self._bell, b"!")


def take_over_input(driver: "LinuxDriver", is_bound: Callable[[str], bool]) -> None:
    driver.exit_event = ending = _Exit()
    driver.run_input_thread = partial(_read, driver, ending, is_bound)  # type: ignore[method-assign]


def _read(driver: "LinuxDriver", ending: _Exit, is_bound: Callable[[str], bool]) -> None:
    """The driver's input thread."""
    parser, heard = InputParser(is_bound), time.monotonic()
    while not ending.is_set():
        patience = _POLL if parser.is_holding else None
        ready = select.select([driver.fileno, ending.rung], [], [], patience)[0]
        if ending.rung in ready:
            os.read(ending.rung, 1)
        if driver.fileno in ready:
            if not (data := os.read(driver.fileno, 1 << 16)):
                return  # the terminal has closed
            messages, heard = parser.feed(data), time.monotonic()
        else:
            messages = parser.after_silence(time.monotonic() - heard)
        for message in messages:
            if isinstance(message, events.CursorPosition) and driver.is_inline:
                driver.cursor_origin = message.x, message.y
            else:
                driver.process_message(message)
