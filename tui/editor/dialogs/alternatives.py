"""A word's alternatives, each in its phrase, with its share of the probability."""

from __future__ import annotations

import re

from textual import events
from textual.geometry import Offset

import lm
from tui.editor.assist.proofreader import Flag
from tui.editor.dialogs.dialog import Dialog
from tui.editor.terminal.keys import typed_by
from tui.editor.widgets.pane import SIGNS
from tui.editor.widgets.rows import Line, Span, cells, clipped, fitted, meter, percent
from tui.settings.actions import Keymap

_FEWEST, _MOST = 4, 9
_UNLIKELY = 0.001
_CONTEXT = 14
_METER = 10
_NARROWEST = 44
_BREAK = re.compile(r"[\r\n\t]|(?<=[.!?]) ")


class Alternatives(Dialog[int | str]):
    """Answers with an alternative's index, "ignore", "add", or an action that walks the issues."""

    def __init__(
        self, text: str, found: list[lm.Alternative], flag: Flag | None, word: Offset, keys: Keymap
    ) -> None:
        self._text, self._flag, self._word, self._keymap = text, flag, word, keys
        own = next((index for index, choice in enumerate(found) if self._is_as_written(choice)), 0)
        likely = max(_FEWEST, sum(choice.probability >= _UNLIKELY for choice in found))
        self._indexes = sorted({*range(min(likely, len(found), _MOST - 1)), own})
        self._found = [found[index] for index in self._indexes]
        hints = [("Enter", "Replace", "choose")]
        if flag:
            hints += [
                ("I", "Ignore", "answer('ignore')"),
                ("A", "Add to my words", "answer('add')"),
            ]
        else:
            hints += [("Esc", "Back", "close")]
        title = f"{SIGNS[flag.kind]} {flag.kind}" if flag else "Alternatives"
        super().__init__(title, hints, len(self._found))

    def on_mount(self) -> None:
        """Under the word if there is room, else above it, with the alternatives in line with it."""
        screen = self.app.size
        phrases = [self._phrase(choice) for choice in self._found]
        width = max(sum(map(cells, phrase)) for phrase in phrases) + _METER + 16
        width = min(max(width, _NARROWEST + 2), screen.width)
        height = len(self._found) + 3
        room_below, room_above = screen.height - self._word.y - 1, self._word.y
        is_below = self.app.is_inline or room_below >= min(height, room_above)
        height = min(height, room_below if is_below else room_above)
        x = max(0, min(self._word.x - cells(phrases[0][0]) - 4, screen.width - width))
        styles = self.frame.styles
        styles.width, styles.height = width, height
        styles.offset = x, self._word.y + 1 if is_below else self._word.y - height
        if self.app.is_inline:
            self.styles.height = self._word.y + 1 + height

    def row(self, index: int, width: int) -> Line:
        choice = self._found[index]
        before, word, after = self._phrase(choice)
        room = width - _METER - 10
        before = before if cells(before + word) <= room else ""
        phrase = [Span(before, "muted"), Span(word, "strong"), Span(after, "muted")]
        return [
            Span(f"{index + 1} ", "key"),
            *fitted(phrase, room),
            Span(" • " if self._is_as_written(choice) else "   ", "accent"),
            *meter(choice.probability, _METER),
            Span(f"{percent(choice.probability):>5}"),
        ]

    def action_choose(self) -> None:
        self.answer(self._indexes[self.choices.index])

    def action_answer(self, answer: str) -> None:
        self.answer(answer)

    def gives_way_to(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste):
            return True
        own = "123456789"[: len(self._found)] + "iIaA" * bool(self._flag)
        return typed_by(event) not in own

    def on_key(self, event: events.Key) -> None:
        action = self._keymap.action(event.key)
        if event.key.isdecimal() and 1 <= int(event.key) <= len(self._found):
            self.action_click(int(event.key) - 1)
        elif self._flag and event.key.lower() in ("i", "a"):
            self.answer("ignore" if event.key.lower() == "i" else "add")
        elif action in ("next_issue", "previous_issue"):
            self.answer(action)
        elif action == "accept":
            self.action_choose()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()

    def _is_as_written(self, choice: lm.Alternative) -> bool:
        return choice.text == self._text[choice.start : choice.end]

    def _phrase(self, choice: lm.Alternative) -> tuple[str, str, str]:
        """The alternative between the whole words that are near it in its sentence."""
        first = max(0, choice.start - _CONTEXT)
        before = self._text[first : choice.start]
        after = self._text[choice.end : choice.end + _CONTEXT]
        if first and not self._text[first - 1].isspace():
            before = re.sub(r"^\S*", "", before)
        if self._text[choice.end + _CONTEXT : choice.end + _CONTEXT + 1].strip():
            after = re.sub(r"\S*$", "", after)
        before, after = _BREAK.split(before)[-1], _BREAK.split(after)[0]
        return before.lstrip(), clipped(choice.text, 30), after.rstrip()
