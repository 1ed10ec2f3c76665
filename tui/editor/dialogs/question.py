"""A question with a few answers, and one with a typed answer."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult

from lm.base.errors import ForetypeError
from tui.editor.dialogs.dialog import Dialog, Drawn, field
from tui.editor.terminal.keys import typed_by
from tui.editor.widgets.rows import Line, Span, paragraph, spread

_READING_TIME = 0.5


class Reply(NamedTuple):
    answer: str
    title: str
    key: str = ""  # never one that types


class Question(Dialog[str]):
    """Typing never answers: it closes the question, and goes into the text.

    So does an Enter that was pressed before a `sudden` question could have been read, and any
    key that was pressed before an `unbidden` one was there.
    """

    def __init__(
        self,
        title: str,
        text: str,
        options: list[Reply],
        quote: str = "",
        cancel: str = "Back",
        sudden: bool = False,
        unbidden: bool = False,
    ) -> None:
        hints = [("↑↓", "Move", "move(1)")] * (len(options) > 1)
        hints += [("Enter", "Choose", "choose"), ("Esc", cancel, "close")]
        super().__init__(title, hints, len(options))
        self._text, self._options, self._quote = text, options, quote
        self._read_by = events.Event().time + _READING_TIME if sudden else 0.0
        self._shown_at = events.Event().time if unbidden else 0.0

    def gives_way_to(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste) or typed_by(event) or event.key == "backspace":
            return True
        return event.time < self._shown_at or (event.key == "enter" and event.time < self._read_by)

    def action_move(self, rows: int, wraps: bool = True) -> None:
        self._read_by = 0.0
        super().action_move(rows, wraps)

    def body(self) -> ComposeResult:
        yield Drawn(self._message)
        yield self.choices

    def _message(self, width: int) -> list[Line]:
        quote = paragraph(f"“{self._quote}”", width, "muted") if self._quote else []
        return [*paragraph(self._text, width), *quote, []]

    def row(self, index: int, width: int) -> Line:
        option = self._options[index]
        return spread([Span(option.title)], [Span(option.key.title(), "key")], width)

    def action_choose(self) -> None:
        self.answer(self._options[self.choices.index].answer)

    def on_key(self, event: events.Key) -> None:
        for option in self._options:
            if event.key == option.key:
                event.stop()
                self.answer(option.answer)


def apology(problem: str) -> Question:
    return Question("Sorry", problem, [Reply("ok", "OK")])


class TextQuestion(Dialog[str]):
    """`check` raises ForetypeError for an answer that won't do."""

    def __init__(self, title: str, value: str, note: str, check: Callable[[str], None]) -> None:
        super().__init__(title, [("Enter", "Go on", "choose"), ("Esc", "Back", "close")])
        self._field, self._check = field(value), check
        self._note = note, "muted"

    def body(self) -> ComposeResult:
        yield self._field
        yield Drawn(lambda width: paragraph(self._note[0], width, self._note[1]), id="note")

    def action_choose(self) -> None:
        try:
            self._check(self._field.value.strip())
        except ForetypeError as error:
            self._note = str(error), "notice"
            self.redraw()
        else:
            self.answer(self._field.value.strip())
