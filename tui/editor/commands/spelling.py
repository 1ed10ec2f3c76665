"""Fixing, walking and reviewing the issues, and choosing among a word's alternatives."""

from __future__ import annotations

import lm
from lm.base.errors import ForetypeError
from tui.editor import dialogs
from tui.editor.commands.base import Commands
from tui.workspace.adding import word_to_add

_NOT_A_WORD = ' .,;:!?)"”'
_REACH = 20
_WALKS = ("next_issue", "previous_issue")


class SpellingCommands(Commands):
    NEEDS_ENGINE = True

    async def fix_last(self) -> None:
        self.engine.require()
        was_writing = self.desk.suggester.is_writing
        if not (mended := await self.screen.await_check(self.desk.typist.mender.fix_last())):
            self.screen.say("There is nothing to fix before the cursor.")
        elif mended[0] == mended[1]:
            self.screen.say(
                f"“{mended[0]}” is as you wrote it. {self.key('fix_last')} looks further back."
            )
        else:
            self.screen.say(f"{mended[0]} → {mended[1]}. {self.key('fix_last')} tries another.")
        if was_writing:
            self.desk.suggester.note_writing()

    async def next_issue(self) -> None:
        await self._walk(backwards=False)

    async def previous_issue(self) -> None:
        await self._walk(backwards=True)

    async def alternatives(self) -> None:
        while (step := await self._choose_alternative()) in _WALKS:
            if not await self._walk(backwards=step == "previous_issue"):
                return

    async def review(self) -> None:
        self.engine.require()
        issues = await self.screen.await_check(self.desk.workspace.checked())
        if not issues:
            self.screen.say("No spelling issues.")
        elif await self.ask(dialogs.Review(self.desk, issues, self._dispose, self.screen.changed)):
            self.screen.say("That was the last issue.")

    async def _walk(self, backwards: bool) -> bool:
        self.engine.require()
        search = self.desk.workspace.seek(self.buffer.cursor, backwards)
        if issue := await self.screen.await_check(search):
            self.desk.typist.mender.visit(issue, backwards and self.desk.suggester.is_writing)
        else:
            self.screen.say("No spelling issues.")
        return issue is not None

    async def _choose_alternative(self) -> object:
        buffer, workspace = self.buffer, self.desk.workspace
        if not (found := await self._ranked()):
            self.screen.say("There is no word at the cursor.")
            return None
        start = min(choice.start for choice in found)
        offset = min(buffer.cursor, max(choice.end for choice in found))
        issue = next(reversed(await workspace.checked(offset, offset)), None)
        workspace.finish_word()
        self.screen.redraw()
        beside = self.screen.pane.screen_offset(start)
        answer = await self.ask(
            dialogs.Alternatives(buffer.text, found, issue, beside, self.desk.keymap)
        )
        if isinstance(answer, int):
            self.desk.typist.mender.fix(found[answer])
        elif issue and answer and answer not in _WALKS:
            self._dispose(issue, answer)
            self.desk.typist.mender.leave()
        return answer

    def _dispose(self, issue: lm.Issue, how: str) -> None:
        workspace = self.desk.workspace
        if how != "ignore":
            if not (word := word_to_add(self.buffer.text, issue)):
                raise ForetypeError("That is no new word. It can be ignored here.")
            if how == "project":
                self.refuse_if_private()
            workspace.add_word(word, to_project=how == "project")
            where = f"in {workspace.project.file}" if how == "project" else "one of your words"
            self.screen.say(f"“{word}” is {where} now.")
        workspace.ignore(issue)

    async def _ranked(self) -> list[lm.Alternative]:
        """For the word at the cursor or, in a gap, the word just finished."""
        workspace, cursor = self.desk.workspace, self.buffer.cursor
        if found := await workspace.alternatives(cursor):
            return found
        before = self.buffer.text[max(0, cursor - _REACH) : cursor]
        word = before.rstrip(_NOT_A_WORD)
        return await workspace.alternatives(cursor - len(before) + len(word) - 1) if word else []
