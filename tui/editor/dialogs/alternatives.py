"""A word's alternatives, each in its phrase, with its share of the probability."""

from __future__ import annotations

import re

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset

import lm
from tui.editor.dialogs.dialog import Dialog, Drawn
from tui.editor.dialogs.disposals import DISPOSAL_HINTS, disposal_for
from tui.editor.terminal.keys import typed_by
from tui.editor.widgets.pane import SIGNS
from tui.editor.widgets.rows import Line, Span, cells, clipped, fitted, meter, paragraph
from tui.messages import percent
from tui.settings.actions import Keymap

_FEWEST, _MOST = 4, 9
_UNLIKELY = 0.001
_CONTEXT = 14
_METER = 10
_NARROWEST = 44
_WITH_DISPOSALS = 64
_BREAK = re.compile(r"[\r\n\t]|(?<=[.!?]) ")


class Alternatives(Dialog[int | str]):
    """Answers with an alternative's index, a disposal, or an action that walks the issues."""

    def __init__(
        self,
        text: str,
        found: list[lm.Alternative],
        issue: lm.Issue | None,
        word: Offset,
        keys: Keymap,
    ) -> None:
        self._text, self._issue, self._word, self._keymap = text, issue, word, keys
        own = next((index for index, choice in enumerate(found) if self._is_as_written(choice)), 0)
        likely = max(_FEWEST, sum(choice.probability >= _UNLIKELY for choice in found))
        self._indexes = sorted({*range(min(likely, len(found), _MOST - 1)), own})
        self._found = [found[index] for index in self._indexes]
        hints = [("Enter", "Replace", "choose")]
        hints += DISPOSAL_HINTS if issue else [("Esc", "Back", "close")]
        title = f"{SIGNS[issue.kind]} {issue.kind}" if issue else "Alternatives"
        super().__init__(title, hints, len(self._found))

    def body(self) -> ComposeResult:
        yield Drawn(self._reason)
        yield self.choices

    def on_mount(self) -> None:
        """Under the word if there is room, else above it, with the alternatives in line with it."""
        screen = self.app.size
        phrases = [in_context(self._text, choice) for choice in self._found]
        width = max(sum(map(cells, phrase)) for phrase in phrases) + _METER + 16
        width = min(max(width, (_WITH_DISPOSALS if self._issue else _NARROWEST) + 2), screen.width)
        height = len([*self._found, *self._reason(width - 2), *self.hint_lines(width - 2)]) + 2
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
        before, word, after = in_context(self._text, choice)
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

    def action_dispose(self, how: str) -> None:
        self.answer(how)

    def gives_way_to(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste):
            return True
        typed = typed_by(event)
        is_disposal = self._issue and disposal_for(typed)
        return not is_disposal and typed not in "123456789"[: len(self._found)]

    def on_key(self, event: events.Key) -> None:
        action = self._keymap.action(event.key)
        if event.key.isdecimal() and 1 <= int(event.key) <= len(self._found):
            self.action_click(int(event.key) - 1)
        elif self._issue and (how := disposal_for(event.key)):
            self.answer(how)
        elif action in ("next_issue", "previous_issue"):
            self.answer(action)
        elif action == "accept":
            self.action_choose()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()

    def _reason(self, width: int) -> list[Line]:
        reason = self._issue.reason if self._issue else ""
        return paragraph(reason, width, "muted") if reason else []

    def _is_as_written(self, choice: lm.Alternative) -> bool:
        return choice.text == self._text[choice.start : choice.end]


def in_context(text: str, choice: lm.Alternative, reach: int = _CONTEXT) -> tuple[str, str, str]:
    """The alternative between the whole words that are near it in its sentence."""
    first = max(0, choice.start - reach)
    before, after = text[first : choice.start], text[choice.end : choice.end + reach]
    if first and not text[first - 1].isspace():
        before = re.sub(r"^\S*", "", before)
    if text[choice.end + reach : choice.end + reach + 1].strip():
        after = re.sub(r"\S*$", "", after)
    before, after = _BREAK.split(before)[-1], _BREAK.split(after)[0]
    return before.lstrip(), clipped(choice.text, 30), after.rstrip()
