"""When a document's issues are sent to the client, and which."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import lm
from tui.lsp.positions import Positions
from tui.lsp.preferences import Preferences
from tui.workspace.open_document import Workspace

SOURCE = "foretype"
LONG = 100_000  # characters, from which an edit's own issues don't wait for the others'
# Seconds. Issues are sent when the checking is done, and meanwhile after these.
_SOON = 0.2
_WHILE_CHECKING = 2.0

Diagnostic = dict[str, Any]  # as JSON: hundreds go out after each word, and classes are slower


class Mark(NamedTuple):
    start: int
    end: int
    kind: str
    reason: str

    @classmethod
    def of(cls, issue: lm.Issue) -> "Mark":
        return cls(issue.start, issue.end, issue.kind, issue.reason)


class Diagnostics:
    def __init__(
        self, workspace: Workspace, positions: Positions, send: Callable[[list[Diagnostic]], None]
    ) -> None:
        self.preferences = Preferences()
        self._workspace, self._positions, self._send = workspace, positions, send
        self._marks: list[Mark] = []
        self._sent: list[Diagnostic] | None = None  # for this version of the text
        self._is_edited = False
        self._timer: asyncio.TimerHandle | None = None
        workspace.on_change = self._changed

    def edit(self, start: int, old_end: int, new_end: int) -> None:
        by = new_end - old_end
        self._marks = [mark for mark in self._marks if mark.end <= start] + [
            Mark(first + by, last + by, kind, reason)
            for first, last, kind, reason in self._marks
            if first >= old_end
        ]
        self._sent, self._is_edited = None, True
        self.stop()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def of(self, marks: Sequence[Mark]) -> list[Diagnostic]:
        places = self._positions.places([offset for mark in marks for offset in mark[:2]])
        positions = ({"line": line, "character": column} for line, column in places)
        severity = self.preferences.severity.value
        return [
            {
                "range": {"start": next(positions), "end": next(positions)},
                "message": mark.reason,
                "severity": severity,
                "code": mark.kind,
                "source": SOURCE,
            }
            for mark in marks
        ]

    def _changed(self) -> None:
        is_settled = self._workspace.is_settled
        if len(self._workspace.text) > LONG:
            if self._is_edited:
                self._send_nearby()
            self._send_all_within(_SOON if is_settled else _WHILE_CHECKING)
        elif is_settled:
            self._send_all()
        else:
            self._send_all_within(_SOON if self._is_edited else _WHILE_CHECKING)

    def _send_all_within(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if not self._timer or self._timer.when() > loop.time() + seconds:
            self.stop()
            self._timer = loop.call_later(seconds, self._send_all)

    def _send_nearby(self) -> None:
        """The issues around the edit, among those that were sent before it."""
        (start, end), cursor = self._workspace.in_view, self._workspace.cursor
        marks = [mark for mark in self._marks if mark.end < start or mark.start > end]
        marks += map(Mark.of, self._workspace.issues(start, end))
        marks.sort(key=lambda mark: abs(mark.start - cursor))
        self._show(sorted(marks[: self.preferences.max_diagnostics]))

    def _send_all(self) -> None:
        self.stop()
        self._is_edited = False
        issues = self._workspace.nearest_issues(self.preferences.max_diagnostics)
        self._show(list(map(Mark.of, issues)))

    def _show(self, marks: list[Mark]) -> None:
        self._marks = marks if self._workspace.checks else []
        if (diagnostics := self.of(self._marks)) != self._sent:
            self._sent = diagnostics
            self._send(diagnostics)
