"""The document's spelling issues, kept up to date a slice at a time.

The text is covered by blocks. An edit makes the blocks that it touches stale; their issues move
with the text until they are checked again. Each step checks so little that no key waits for it.
"""

import re
import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

import lm
from tui.assist.engine import Engine
from tui.assist.prose import Prose
from tui.document.buffer import Buffer, Change

SLICE = 2000
"""The most characters that one step checks."""
_LEAST_AIM, _MOST_AIM = 100, 1000
_STEP_SECONDS = 0.012
# Best first: the sure end of a paragraph or a sentence, the end of a line, the end of a word.
_CUTS = [
    re.compile(r"\n[ \t\r]*\n|(?<=[a-z]{4})[.!?]\s+(?=[A-Z])"),
    re.compile(r"[.!?]\s+|[\r\n]+"),
    re.compile(r"\s"),
]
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
        self._aim = _LEAST_AIM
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

    def ignore(self, word: str) -> None:
        self._ignored.add(word.lower())
        for block in self._blocks:
            block.flags = [
                flag for flag in block.flags if not self._is_ignored(flag.shifted(block.start))
            ]

    def check(self, start: int, end: int) -> bool:
        """Check one stale slice of a span. False if there was none."""
        if self._engine.assistant is None:
            return False
        if self._checked_under != (now := (self._engine.revision, self._prose.shape)):
            self._checked_under = now
            for block in self._blocks:
                block.stale = True
        index = next((i for i in self._touching(start, end) if self._blocks[i].stale), None)
        if index is None:
            return False
        block = self._blocks[index]
        first, last = self._slice(block, start)
        began = time.perf_counter()
        found = self._engine.assistant.check(self._prose.text(first, last))
        # Text that is full of mistakes is slow to check, so it is taken in smaller slices.
        was_quick = time.perf_counter() - began < _STEP_SECONDS
        self._aim = (
            min(self._aim * 3 // 2, _MOST_AIM) if was_quick else max(self._aim // 2, _LEAST_AIM)
        )
        fresh = [_flag(issue).shifted(first) for issue in found]
        old = block.issues()
        parts = [
            _block(block.start, first, old, stale=True),
            _block(first, last, [flag for flag in fresh if not self._is_ignored(flag)], False),
            _block(last, block.end, old, stale=True),
        ]
        self._blocks[index : index + 1] = [p for p in parts if p.start < p.end or not p.stale]
        return True

    def seek(self, offset: int, backwards: bool) -> Iterator[Flag | None]:
        """The issues from `offset` on, round the end, with None for each slice checked."""
        size = len(self._buffer.text)
        legs = [(0, offset), (offset, size)] if backwards else [(offset + 1, size), (0, offset + 1)]
        direction = -1 if backwards else 1
        for first, last in legs:
            for start in range(first, last, SLICE)[::direction]:
                end = min(start + SLICE, last)
                while self.check(start, end):
                    yield None
                flags = [flag for flag in self._flags(start, end) if start <= flag.start < end]
                yield from flags[::direction]

    def _slice(self, block: _Block, wanted: int) -> tuple[int, int]:
        first = block.start
        if wanted - first > SLICE:
            first = self._cut(wanted - SLICE // 2, wanted) or wanted
        last = min(block.end, first + SLICE)
        cut = self._cut(first + self._aim, last, sure=last == block.end)
        return first, cut or last

    def _cut(self, start: int, end: int, sure: bool = False) -> int | None:
        for pattern in _CUTS[: 1 if sure else None]:
            if match := pattern.search(self._buffer.text, start, end):
                return match.end()
        return None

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
        return self._buffer.text[flag.start : flag.end].lower() in self._ignored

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
