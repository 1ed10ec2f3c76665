"""Fixes that leave the writer's place alone: on a key, on a visit to an issue, and unasked."""

from __future__ import annotations

from typing import NamedTuple

import lm
from tui.editor.assist.wrapper import Wrapper
from tui.editor.manuscript.buffer import Buffer, Edit
from tui.workspace.open_document import Workspace

_MOST_TRIED = 5
_MOST_PUNCTUATION = 3  # between a word and the key that finishes it


class _Trial(NamedTuple):
    """One issue's fixes, which `fix_last` tries in turn. Past the last is the word as written."""

    state: int
    issue: lm.Issue
    fixes: list[lm.Alternative]
    turn: int


class _Visit(NamedTuple):
    state: int
    issue: lm.Issue
    home: int | None


class Mender:
    def __init__(self, buffer: Buffer, workspace: Workspace, wrapper: Wrapper) -> None:
        self._buffer, self._workspace, self._wrapper = buffer, workspace, wrapper
        self._trial: _Trial | None = None
        self._visit: _Visit | None = None
        self._substituted = (-1, "")  # the buffer's state just after, and what had been typed
        self._refused: set[str] = set()

    @property
    def visited(self) -> lm.Issue | None:
        """The issue that the cursor has just been taken to."""
        visit = self._visit
        return visit.issue if visit and visit.state == self._buffer.state else None

    @property
    def is_trying(self) -> bool:
        """Whether `fix_last` has just acted, and so would go on with the same issue."""
        return self._trial is not None and self._trial.state == self._buffer.state

    def visit(self, issue: lm.Issue, comes_back: bool) -> None:
        """If it `comes_back`, a fix returns the cursor to where this walk began."""
        home = self._buffer.cursor if comes_back else None
        home = self._visit.home if self._visit and self.visited else home
        self._buffer.move(issue.start)
        self._visit = _Visit(self._buffer.state, issue, home)

    def leave(self) -> None:
        """End a visit."""
        if self._visit and self.visited:
            home = self._visit.home
            self._buffer.move(self._buffer.cursor if home is None else home)

    def fix(self, choice: lm.Alternative) -> None:
        buffer = self._buffer
        self.leave()
        if choice.start <= buffer.cursor <= choice.end:
            buffer.move(choice.end)
        self._replace(Edit(choice.start, choice.end, choice.text))

    async def fix_last(self) -> tuple[str, str] | None:
        """Mend the nearest issue before the cursor or, straight after, try its next fix.

        Gives the words as they were written and as they stand now.
        """
        buffer, trial = self._buffer, self._trial
        is_again = self.is_trying
        if trial and is_again and trial.turn < len(trial.fixes):
            buffer.undo()
            trial = trial._replace(turn=trial.turn + 1)
        else:
            trial = await self._nearest(trial.issue.start if trial and is_again else buffer.cursor)
            if trial is None:
                return None
        written = now = buffer.text[trial.issue.start : trial.issue.end]
        if trial.turn < len(trial.fixes):
            choice = trial.fixes[trial.turn]
            written, now = buffer.text[choice.start : choice.end], choice.text
            self._replace(Edit(choice.start, choice.end, choice.text))
        self._trial = trial._replace(state=buffer.state)
        return written, now

    async def autocorrect(self, end: int) -> tuple[str, str] | None:
        """Make a certain fix to the word that was finished at `end`."""
        buffer, state = self._buffer, self._buffer.state
        found = await self._workspace.checked(max(0, end - _MOST_PUNCTUATION), end)
        for issue in found if state == buffer.state else ():
            is_last = issue.end <= end and not any(map(str.isalnum, buffer.text[issue.end : end]))
            if is_last and issue.certain:
                choice = issue.alternatives[0]
                written = buffer.text[choice.start : choice.end]
                if written.lower() not in self._refused:
                    self.substitute(Edit(choice.start, choice.end, choice.text))
                    return written, choice.text
        return None

    def substitute(self, edit: Edit, typed: bool = True) -> None:
        """An edit that was not asked for, and that `take_back` undoes."""
        written = self._buffer.text[edit.start : edit.end]
        self._replace(edit, typed)
        self._substituted = self._buffer.state, written

    def take_back(self) -> bool:
        """Undo a substitution that was just made. A correction is not made again."""
        state, written = self._substituted
        if state != self._buffer.state:
            return False
        self._refused.add(written.lower())
        return self._buffer.undo()

    async def _nearest(self, offset: int) -> _Trial | None:
        while (issue := await self._workspace.seek(offset, True)) and issue.start < offset:
            if fixes := issue.alternatives[:_MOST_TRIED]:
                return _Trial(0, issue, fixes, 0)
            offset = issue.start
        return None

    def _replace(self, edit: Edit, typed: bool = True) -> None:
        revision = self._buffer.revision
        self._buffer.rearrange([edit], typed=typed)
        if self._buffer.revision != revision:
            self._wrapper.wrap(edit.start)
