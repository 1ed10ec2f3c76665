"""Help: what the marks mean, and every action with the keys that it has now."""

from textual.app import ComposeResult

from tui.actions import GROUPS, Keymap
from tui.dialogs.dialog import Dialog, Drawn
from tui.settings import settings_path
from tui.widgets.page import SIGNS
from tui.widgets.rows import Line, Span, padded

_MARKS = {
    "misspelt": ("recieve", "Misspelt: not a word, and the fix is clear"),
    "confused": ("their", "Confused: a word, but likely the wrong one"),
    "unknown": ("zorbly", "Unknown: no confident fix"),
}
_KEYS_WIDTH = 15


class Help(Dialog[None]):
    def __init__(self, keymap: Keymap) -> None:
        super().__init__("Help", [("↑↓", "Scroll", "move(1)"), ("Esc", "Back", "close")])
        self._lines = _lines(keymap)
        self._top = 0
        self._view = Drawn(lambda width: self._lines[self._top :], id="text")

    def body(self) -> ComposeResult:
        yield self._view

    def action_move(self, rows: int, wraps: bool = True) -> None:
        self._top = max(0, min(self._top + rows, len(self._lines) - self._view.size.height))
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(3)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-3)

    def key_f1(self) -> None:
        self.action_close()


def _lines(keymap: Keymap) -> list[Line]:
    lines: list[Line] = []
    for group, actions in GROUPS.items():
        lines.append([Span(f" {group}", "accent strong")])
        for action in actions:
            labels = keymap.labels(action.name)
            both = "  ".join(labels[:2])
            keys = both if len(both) < _KEYS_WIDTH else labels[0]
            key = Span(padded(keys or "palette", _KEYS_WIDTH), "key" if keys else "faint")
            lines.append([Span(" "), key, Span(action.title)])
        if group == "Spelling":
            lines += [_mark(kind, *example) for kind, example in _MARKS.items()]
        lines.append([])
    return [*lines, [Span(" Settings", "accent strong")], [Span(f" {settings_path()}")]]


def _mark(kind: str, word: str, meaning: str) -> Line:
    gap = Span(" " * (_KEYS_WIDTH - len(word) - 2))
    return [Span(f" {SIGNS[kind]} ", f"flagged-{kind}"), Span(word, kind), gap, Span(meaning)]
