"""The document's spelling issues, kept up to date a slice at a time.

The text is covered by blocks. An edit makes the blocks that it touches stale; their issues move
with the text until they are checked again. Slices are checked in a thread, so no key waits.
"""

import asyncio
import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

import lm
from tui.editor.assist.prose import Prose
from tui.editor.manuscript.buffer import Buffer, Change
from tui.workspace.engine import Engine

SLICE = 2000
_PHRASE = 10
# Best first: the end of a paragraph, of a sentence, of a word.
_CUTS = [re.compile(cut) for cut in (r"\n[ \t\r]*\n", r"[.!?]\s+(?=[A-Z])", r"\s")]
_END = attrgetter("end")


class Flag(NamedTuple):
    start: int
    end: int
    kind: str
    fix: str

    def shifted(self, by: int) -> "Flag":
        return Flag(self.start + by, self.end + by, self.kind, self.fix)


@dataclass(slots=True)
class _Block:
    start: int
    end: int
    flags: list[Flag] = field(default_factory=list)  # counted from the block's start
    stale: bool = True

    def issues(self) -> list[Flag]:
        return [flag.shifted(self.start) for flag in self.flags]


def _block(start: int, end: int, issues: list[Flag], stale: bool) -> _Block:
    flags = [issue.shifted(-start) for issue in issues if start <= issue.start < end]
    return _Block(start, end, flags, stale)


class Proofreader:
    def __init__(self, buffer: Buffer, prose: Prose, engine: Engine) -> None:
        self._buffer, self._prose, self._engine = buffer, prose, engine
        self._blocks = [_Block(0, len(buffer.text))]
        self._ignored: set[str] = set()
        self._checked_under: object = None
        self._typed_to = (0, -1)
        self._turn = asyncio.Lock()
        buffer.watchers.append(self._changed)

    @property
    def count(self) -> int:
        unfinished = self._unfinished_flag() is not None
        return sum(len(block.flags) for block in self._blocks) - unfinished

    @property
    def is_mid_word(self) -> bool:
        """Whether the last thing done was to type, or rub out, part of a word."""
        buffer = self._buffer
        if self._typed_to != (buffer.revision, buffer.cursor) or not buffer.cursor:
            return False
        return buffer.text[buffer.cursor - 1].isalnum() or buffer.text[buffer.cursor - 1] in "'’"

    def between(self, start: int, end: int) -> list[Flag]:
        """The issues that touch a span, less a word that is still being typed."""
        unfinished = self._unfinished_flag()
        return [flag for flag in self._flags(start, end) if flag != unfinished]

    def at(self, offset: int) -> Flag | None:
        return next(reversed(self.between(offset, offset)), None)

    def touching(self, offset: int) -> Flag | None:
        """Like `at`, but a word that is still being typed counts."""
        return next(reversed(self._flags(offset, offset)), None)

    def ignore(self, issue: Flag) -> None:
        self._ignored.add(self._identity(issue))
        for block in self._blocks:
            block.flags = [
                flag for flag in block.flags if not self._is_ignored(flag.shifted(block.start))
            ]

    async def check(self, start: int, end: int) -> bool:
        """Check one stale slice of a span. False if there was none."""
        async with self._turn:
            assistant, index = self._engine.assistant, self._stale(start, end)
            if assistant is None or index is None:
                return False
            first, last = self._slice(self._blocks[index], start)
            revision = self._buffer.revision
            found = await self._engine.run(assistant.check, self._prose.text(first, last))
            # After an edit the work is not wasted: the engine remembers each sentence.
            if revision == self._buffer.revision:
                self._record(index, first, last, [_flag(issue).shifted(first) for issue in found])
            return True

    async def seek(self, offset: int, backwards: bool) -> Flag | None:
        """The nearest issue from `offset`, round the end, checking the text on the way."""
        size = len(self._buffer.text)
        legs = [(0, offset), (offset, size)] if backwards else [(offset + 1, size), (0, offset + 1)]
        for first, last in legs:
            for start in range(first, last, SLICE)[:: -1 if backwards else 1]:
                end = min(start + SLICE, last)
                while await self.check(start, end):
                    pass
                if flags := [flag for flag in self._flags(start, end) if start <= flag.start < end]:
                    return flags[-1 if backwards else 0]
        return None

    def _stale(self, start: int, end: int) -> int | None:
        if self._engine.assistant is None:
            return None
        if self._checked_under != (now := (self._engine.revision, self._prose.shape)):
            self._checked_under = now
            for block in self._blocks:
                block.stale = True
        return next((i for i in self._touching(start, end) if self._blocks[i].stale), None)

    def _slice(self, block: _Block, wanted: int) -> tuple[int, int]:
        first = block.start
        if wanted - first > SLICE:
            first = self._cut(wanted - SLICE, wanted - 1)
        if block.end - first <= SLICE:
            return first, block.end
        return first, self._cut(first + SLICE // 4, first + SLICE)

    def _cut(self, start: int, end: int) -> int:
        for pattern in _CUTS:
            if cuts := [match.end() for match in pattern.finditer(self._buffer.text, start, end)]:
                return cuts[-1]
        return end

    def _record(self, index: int, first: int, last: int, fresh: list[Flag]) -> None:
        block = self._blocks[index]
        old = block.issues()
        parts = [
            _block(block.start, first, old, stale=True),
            _block(first, last, [flag for flag in fresh if not self._is_ignored(flag)], False),
            _block(last, block.end, old, stale=True),
        ]
        self._blocks[index : index + 1] = [p for p in parts if p.start < p.end or not p.stale]

    def _touching(self, start: int, end: int) -> range:
        first = bisect_left(self._blocks, start, key=_END)
        return range(first, min(bisect_right(self._blocks, end, key=_END) + 1, len(self._blocks)))

    def _flags(self, start: int, end: int) -> list[Flag]:
        return [
            flag.shifted(block.start)
            for block in (self._blocks[index] for index in self._touching(start, end))
            for flag in block.flags
            if flag.end >= start - block.start and flag.start <= end - block.start
        ]

    def _unfinished_flag(self) -> Flag | None:
        cursor = self._buffer.cursor
        return next(iter(self._flags(cursor - 1, cursor - 1)), None) if self.is_mid_word else None

    def _is_ignored(self, flag: Flag) -> bool:
        return self._identity(flag) in self._ignored

    def _identity(self, flag: Flag) -> str:
        """A real word that is right in one phrase may still be wrong in another."""
        reach = _PHRASE if flag.kind == "confused" else 0
        return self._buffer.text[max(0, flag.start - reach) : flag.end].lower()

    def _changed(self, change: Change) -> None:
        # Reaching a little further catches an edit to what parted two blocks.
        touched = self._touching(change.start - 6, change.old_end + 6)
        blocks = self._blocks[touched.start : touched.stop]
        growth = change.growth
        kept = [
            issue.shifted(growth) if issue.start >= change.old_end else issue
            for block in blocks
            for issue in block.issues()
            if issue.end <= change.start or issue.start >= change.old_end
        ]
        for block in self._blocks[touched.stop :]:
            block.start += growth
            block.end += growth
        merged = _block(blocks[0].start, blocks[-1].end + growth, kept, stale=True)
        self._blocks[touched.start : touched.stop] = [merged]
        is_keystroke = len(change.inserted) <= 1 and (change.typed or not change.inserted)
        self._typed_to = (self._buffer.revision, change.new_end if is_keystroke else -1)


def _flag(issue: "lm.Issue") -> Flag:
    fix = issue.alternatives[0].text if issue.kind != "unknown" else ""
    return Flag(issue.start, issue.end, issue.kind, fix)
