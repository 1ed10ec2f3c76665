"""The line at the top, about the document, and the one at the bottom, about the keys."""

from itertools import chain

from textual.timer import Timer

from tui.editor.desk import Desk
from tui.editor.manuscript import motions
from tui.editor.widgets.rows import (
    Line,
    Rows,
    Span,
    clipped,
    meter,
    paragraph,
    spread,
    width_of,
)
from tui.messages import counted
from tui.settings.actions import Keymap

_MOST_NOTICE_ROWS = 3


class TitleBar(Rows):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def compose_lines(self, width: int, height: int) -> list[Line]:
        desk = self.desk
        name = [
            Span(" Foretype ", "brand", "palette"),
            Span(f" {clipped(desk.file.name, width // 3)}", "strong"),
            Span(" ●" if desk.is_modified else "", "accent", "save"),
            Span("  private" if desk.engine.private else "", "accent"),
        ]
        buffer, issues, saved = desk.buffer, desk.workspace.count, desk.typist.keys_saved
        line = motions.line_number(buffer.text, buffer.cursor, buffer.newline)
        column = buffer.cursor - motions.line_start(buffer.text, buffer.cursor) + 1
        facts = [Span(f"Ln {line}, Col {column} ", "muted", "go_to_line")]
        if desk.workspace.kind not in ("commit", "mail"):  # mostly not the writer's words
            facts += [Span(f"· {counted(buffer.word_count, 'word')} ", "muted")]
        facts += [Span(f"· {counted(issues, 'issue')} ", "muted", "review")] if issues else []
        facts += [Span(f"· {counted(saved, 'key')} saved ", "muted")] if saved else []
        while facts and width_of(name) + width_of(facts) >= width:
            facts.pop()
        return [spread(name, facts, width)]


class Footer(Rows):
    """The main keys. A passing notice, or the progress of a job, takes their place."""

    def __init__(self, keymap: Keymap, hints: dict[str, str]) -> None:
        super().__init__()
        self._keymap, self._hints = keymap, hints
        self.notice = ""
        self.progress: dict[str, tuple[str, float]] = {}  # each job's stage, and how far it is
        self._expiry: Timer | None = None

    def show_notice(self, notice: str, seconds: float) -> None:
        if self._expiry:
            self._expiry.stop()
        self._expiry = self.set_timer(seconds, lambda: self.show_notice("", 0)) if notice else None
        self.notice = notice
        rows = len(paragraph(notice, self.app.size.width))
        self.styles.height = max(1, min(rows, _MOST_NOTICE_ROWS))
        self.redraw()

    def compose_lines(self, width: int, height: int) -> list[Line]:
        if self.notice:
            return paragraph(self.notice, width, "notice")
        for name, (stage, fraction) in self.progress.items():
            left = [Span(f" {clipped(f'{name}: {stage}', width - 34)} "), *meter(fraction, 14)]
            left.append(Span(f" {fraction:.0%}", "muted"))
            return [spread(left, self._hint("help", "Help"), width)]
        hints = [self._hint(action, title) for action, title in self._hints.items()]
        # The last two are always shown; the others give way from the right.
        while len(hints) > 2 and sum(map(width_of, hints)) >= width:
            del hints[-3]
        return [spread([*chain(*hints[:-2])], [*chain(*hints[-2:])], width)]

    def _hint(self, action: str, title: str) -> Line:
        key = short(self._keymap.label(action))
        return [Span(f" {key} ", "key", action), Span(f"{title} ", "muted", action)] if key else []


def short(label: str) -> str:
    return label.replace("Ctrl+", "^")
