"""All the issues in one list, each in its sentence, to be dealt with by one key each."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

import lm
from lm.base.errors import ForetypeError
from tui.editor.desk import Desk
from tui.editor.dialogs.alternatives import in_context
from tui.editor.dialogs.dialog import Dialog, Drawn
from tui.editor.dialogs.disposals import DISPOSAL_HINTS, disposal_for
from tui.editor.manuscript.buffer import Change
from tui.editor.manuscript.motions import line_number
from tui.editor.widgets.pane import SIGNS
from tui.editor.widgets.rows import Line, Span, fitted
from tui.messages import counted, explain, percent

_MOST_FIXES = 5
_FIX_WIDTH = 18


class Review(Dialog[bool]):
    """Answers True when no issue is left. The cursor stays where it was."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("tab", "choose"),
        ("left", "turn(-1)"),
        ("right", "turn(1)"),
    ]

    def __init__(
        self,
        desk: Desk,
        issues: list[lm.Issue],
        dispose: Callable[[lm.Issue, str], None],
        redraw_behind: Callable[[], None],
    ) -> None:
        hints = [("Enter", "Fix", "choose"), ("→", "Another", "turn(1)"), *DISPOSAL_HINTS]
        super().__init__("", [*hints, ("Esc", "Back", "close")], len(issues))
        self._desk, self._issues = desk, issues
        self._dispose, self._redraw_behind = dispose, redraw_behind
        self._turn, self._problem = 0, ""
        self._count()

    def body(self) -> ComposeResult:
        yield self.choices
        yield Drawn(self._note, id="note")

    def row(self, index: int, width: int) -> Line:
        buffer, issue = self._desk.buffer, self._issues[index]
        written = lm.Alternative(self._written(issue), 0, issue.start, issue.end)
        room = width - _FIX_WIDTH - 8
        before, word, after = in_context(buffer.text, written, max(room - len(written), 0) // 2)
        fix = self._fix(index)
        return [
            Span(f"{line_number(buffer.text, issue.start, buffer.newline):>5} ", "faint"),
            Span(f"{SIGNS[issue.kind]} ", f"flagged-{issue.kind}"),
            *fitted([Span(before, "muted"), Span(word, issue.kind), Span(after, "muted")], room),
            Span(f" → {fix.text}" if fix is not None else "", "strong"),
        ]

    def action_move(self, rows: int, wraps: bool = True) -> None:
        self._turn, self._problem = 0, ""
        super().action_move(rows, wraps)

    def action_click(self, index: int) -> None:
        self.action_move(index - self.choices.index)

    def action_turn(self, by: int) -> None:
        if self._issues and (fixes := self._issue.alternatives[:_MOST_FIXES]):
            self._turn = (self._turn + by) % len(fixes)
            self.redraw()

    def action_choose(self) -> None:
        if not self._issues or (fix := self._fix(self.choices.index)) is None:
            self.action_move(1)
            return
        self._try(lambda: self._mend(fix))

    def action_dispose(self, how: str) -> None:
        if self._issues:
            self._try(lambda: self._dispose_of_its_like(self._issue, how))

    def on_key(self, event: events.Key) -> None:
        if how := disposal_for(event.key):
            self.action_dispose(how)

    @property
    def _issue(self) -> lm.Issue:
        return self._issues[self.choices.index]

    def _written(self, issue: lm.Issue) -> str:
        return self._desk.buffer.text[issue.start : issue.end]

    def _fix(self, index: int) -> lm.Alternative | None:
        turn = self._turn if index == self.choices.index else 0
        return next(iter(self._issues[index].alternatives[turn:]), None)

    def _mend(self, fix: lm.Alternative) -> None:
        def follow(change: Change) -> None:
            self._issues = [
                issue.shifted(change.growth) if issue.start >= change.old_end else issue
                for issue in self._issues
                if issue.end <= change.start or issue.start >= change.old_end
            ]

        mended, watchers = self._issue, self._desk.buffer.watchers
        self._issues = [issue for issue in self._issues if issue is not mended]
        watchers.append(follow)
        try:
            self._desk.typist.mender.fix(fix)
        finally:
            watchers.remove(follow)

    def _dispose_of_its_like(self, issue: lm.Issue, how: str) -> None:
        """A word that is right here is right elsewhere, unless it was only confused."""
        self._dispose(issue, how)
        word = None if issue.kind == "confused" else self._written(issue).lower()
        self._issues = [
            each
            for each in self._issues
            if each is not issue and self._written(each).lower() != word
        ]

    def _try(self, step: Callable[[], None]) -> None:
        place = self._issue.start
        self._turn, self._problem = 0, ""
        try:
            step()
        except (ForetypeError, OSError) as error:
            self._problem = explain(error)
        earlier = sum(issue.start < place for issue in self._issues)
        self.choices.index = max(0, min(earlier, len(self._issues) - 1))
        self._count()
        self._redraw_behind()
        self.redraw()
        if not self._issues:
            self.answer(True)

    def _count(self) -> None:
        self.choices.count = len(self._issues)
        self.frame.border_title = Content(counted(len(self._issues), "issue"))

    def _note(self, width: int) -> list[Line]:
        if not self._issues:
            return []
        fixes = [
            span
            for turn, fix in enumerate(self._issue.alternatives[:_MOST_FIXES])
            for span in (
                Span(f" {fix.text}", "strong" if turn == self._turn else "muted"),
                Span(f" {percent(fix.probability)} ", "faint"),
            )
        ]
        reason = Span(f" {self._problem or self._issue.reason}", "notice" if self._problem else "")
        return [fitted([reason], width), fitted(fixes, width)]
