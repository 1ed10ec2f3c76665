"""Walking the issues, and choosing among a word's alternatives."""

from __future__ import annotations

import lm
from tui.editor import dialogs
from tui.editor.commands.base import Commands

_REACH = 1000
_NOT_A_WORD = ' .,;:!?)"”'


class SpellingCommands(Commands):
    NEEDS_ENGINE = True

    async def next_issue(self) -> None:
        await self._walk(backwards=False)

    async def previous_issue(self) -> None:
        await self._walk(backwards=True)

    async def alternatives(self) -> None:
        while (step := await self._choose_alternative()) in ("next_issue", "previous_issue"):
            if not await self._walk(backwards=step == "previous_issue"):
                return

    async def _walk(self, backwards: bool) -> bool:
        self.engine.require()
        if flag := await self.desk.proofreader.seek(self.buffer.cursor, backwards):
            self.buffer.move(flag.start)
        else:
            self.screen.say("No spelling issues.")
        return flag is not None

    async def _choose_alternative(self) -> object:
        buffer, proofreader = self.buffer, self.desk.proofreader
        found = self._ranked()
        if not found:
            self.screen.say("There is no word at the cursor.")
            return None
        start = min(alternative.start for alternative in found)
        cursor = buffer.cursor
        buffer.move(cursor)
        while await proofreader.check(start, cursor):
            pass
        flag = proofreader.touching(min(cursor, max(choice.end for choice in found)))
        self.screen.redraw()
        beside = self.screen.pane.screen_offset(start)
        answer = await self.ask(
            dialogs.Alternatives(buffer.text, found, flag, beside, self.desk.keymap)
        )
        if isinstance(answer, int):
            choice = found[answer]
            if choice.text != buffer.text[choice.start : choice.end]:
                change = buffer.replace(choice.start, choice.end, choice.text, typed=True)
                buffer.move(max(change.moved(cursor), change.new_end))
        elif flag and answer in ("ignore", "add"):
            word = buffer.text[flag.start : flag.end]
            if answer == "add":
                self.engine.profile.add([word])
                self.engine.require().add_words([word])
                self.screen.say(f"“{word}” is one of your words now.")
            proofreader.ignore(flag)
        return answer

    def _ranked(self) -> list[lm.Alternative]:
        """For the word at the cursor or, in a gap, the word just finished."""
        assistant, buffer = self.engine.require(), self.buffer
        start = max(0, buffer.cursor - _REACH)
        text = self.desk.prose.text(start, min(buffer.cursor + _REACH, len(buffer.text)))
        offset = buffer.cursor - start
        found = assistant.alternatives(text, offset)
        if not found and (before := text[:offset].rstrip(_NOT_A_WORD)):
            found = assistant.alternatives(text, len(before) - 1)
        return [choice.shifted(start) for choice in found]
