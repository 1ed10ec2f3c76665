"""Help: what the marks mean, and every action with the keys that it has now."""

from tui.editor.dialogs.dialog import Dialog
from tui.editor.widgets.pane import SIGNS
from tui.editor.widgets.rows import Line, Span, padded
from tui.settings import settings_path
from tui.settings.actions import GROUPS, Keymap

_MARKS = {
    "misspelt": ("recieve", "Misspelt: no word, with a clear fix"),
    "confused": ("their", "Confused: likely the wrong word"),
    "unknown": ("zorbly", "Unknown: no confident fix"),
}
_KEYS_WIDTH = 16


class Help(Dialog[None]):
    def __init__(self, keymap: Keymap) -> None:
        self._lines = _lines(keymap)
        hints = [("↑↓", "Scroll", "move(1)"), ("Esc", "Back", "close")]
        super().__init__("Help", hints, len(self._lines))
        self.choices.highlights = False

    def row(self, index: int, width: int) -> Line:
        return self._lines[index]

    def action_move(self, rows: int, wraps: bool = False) -> None:
        super().action_move(rows, wraps)

    def action_click(self, index: int) -> None:
        """There is nothing to choose."""

    def key_f1(self) -> None:
        self.action_close()


def _lines(keymap: Keymap) -> list[Line]:
    lines: list[Line] = []
    for group, actions in GROUPS.items():
        lines.append([Span(group, "accent strong")])
        for action in actions:
            labels = keymap.labels(action.name)
            both = "  ".join(labels[:2])
            keys = both if len(both) < _KEYS_WIDTH else labels[0]
            key = Span(padded(keys or "palette", _KEYS_WIDTH), "key" if keys else "faint")
            lines.append([key, Span(action.title)])
        if group == "Spelling":
            lines += [_mark(kind, *example) for kind, example in _MARKS.items()]
        lines.append([])
    return [*lines, [Span("Settings", "accent strong")], [Span(str(settings_path()))]]


def _mark(kind: str, word: str, meaning: str) -> Line:
    gap = Span(" " * (_KEYS_WIDTH - len(word) - 2))
    return [Span(f"{SIGNS[kind]} ", f"flagged-{kind}"), Span(word, kind), gap, Span(meaning)]
