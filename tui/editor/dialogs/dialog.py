"""What dialogs share: a frame, a list with a highlighted row, a text field and key hints."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.widgets import Input

from tui.editor.widgets.rows import Line, Rows, Span, fitted, width_of
from tui.messages import printable

Answer = TypeVar("Answer")
Hint = tuple[str, str, str]
"""A key, what it does, and the action that a click on it runs."""


class Drawn(Rows):
    """Rows that a function draws, given the width. It is as high as they are."""

    def __init__(self, draw: Callable[[int], list[Line]], id: str | None = None) -> None:
        super().__init__(id)
        self._draw = draw

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._draw(width))

    def compose_lines(self, width: int, height: int) -> list[Line]:
        return self._draw(width)


class Choices(Rows):
    """A list of any length, of which only the rows in view are drawn.

    Textual's OptionList lays out every row beforehand, and a click can only choose a whole one.
    Learned words run to tens of thousands, and a row of the mixer has a switch and a bar to click.
    """

    def __init__(self, draw: Callable[[int, int], Line], count: int = 0) -> None:
        super().__init__()
        self._draw, self.count = draw, count
        self.index = self._top = 0
        self.highlights = True

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.count

    def compose_lines(self, width: int, height: int) -> list[Line]:
        if not self.highlights:
            self._top = self.index = max(0, min(self.index, self.count - height))
        self._top = max(0, min(self._top, self.index, self.count - height), self.index - height + 1)
        rows = range(self._top, min(self._top + height, self.count))
        scrolls = self.count > height
        lines = [self._line(index, width - scrolls) for index in rows]
        for y in range(height * scrolls):
            if rows.start * height // self.count <= y <= rows[-1] * height // self.count:
                lines[y].append(Span("▐", "rule"))
        return lines

    def _line(self, index: int, width: int) -> Line:
        ink = " chosen" if self.highlights and index == self.index else ""
        return [
            Span(span.text, span.ink + ink, span.action or f"click({index})")
            for span in fitted([Span(" "), *self._draw(index, width - 2)], width)
        ]

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Pressed("move(1, False)"))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Pressed("move(-1, False)"))


class Dialog(ModalScreen[Answer | None], inherit_bindings=False):
    """Escape answers None."""

    AUTO_FOCUS = "Input"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (20, "-medium")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape,ctrl+c", "close"),
        ("enter", "choose"),
        ("up", "move(-1)"),
        ("down", "move(1)"),
        ("pageup", "move(-8, False)"),
        ("pagedown", "move(8, False)"),
    ]

    def __init__(self, title: str, hints: list[Hint], count: int = 0) -> None:
        super().__init__()
        self.hints = hints
        self.choices = Choices(self.row, count)
        self.frame = Vertical(classes="frame")
        self.frame.border_title = Content(printable(title))

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()
            yield Drawn(self.hint_lines, id="hints")

    def body(self) -> ComposeResult:
        yield self.choices

    def row(self, index: int, width: int) -> Line:
        return []

    def gives_way_to(self, event: events.Key | events.Paste) -> bool:
        """Whether this is typing that closes the dialog and goes on into the text."""
        return False

    def redraw(self) -> None:
        for part in self.query(Rows):
            part.redraw()

    def answer(self, value: Answer | None) -> None:
        if self.is_active:
            self.dismiss(value)

    def action_close(self) -> None:
        self.answer(None)

    def action_choose(self) -> None:
        self.action_close()

    def action_move(self, rows: int, wraps: bool = True) -> None:
        if count := self.choices.count:
            index = self.choices.index + rows
            self.choices.index = index % count if wraps else max(0, min(index, count - 1))
            self.redraw()

    def action_click(self, index: int) -> None:
        self.choices.index = index
        self.action_choose()

    def on_input_submitted(self) -> None:
        self.action_choose()

    async def on_rows_pressed(self, event: Rows.Pressed) -> None:
        event.stop()
        await self.run_action(event.action)

    def hint_lines(self, width: int) -> list[Line]:
        lines: list[Line] = [[]]
        for key, title, action in self.hints:
            hint = [Span(f" {key} ", "key", action), Span(f"{title} ", "muted", action)]
            if width_of(lines[-1] + hint) > width + 1:
                lines.append([])
            lines[-1] += hint
        return lines


def field(value: str = "", placeholder: str = "", id: str | None = None) -> Input:
    """Input sends what it holds to the terminal, so it is given no control characters."""
    entry = Input(
        printable(value), placeholder, restrict=r"[^\x00-\x1f\x7f-\x9f]*", compact=True, id=id
    )
    entry.cursor_blink = False
    return entry
