"""The text, the cursor and the undo history.

The text is one string, exactly as it was in the file, line ends and all, and a position is an
offset into it. So saving changes nothing that was not edited, and the engine's offsets are ours.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from lm.base.errors import ForetypeError

MAX_SIZE = 10_000_000
"""The most characters that a file may have, and that an edit may leave."""

LINE_END = re.compile(r"\r\n|\r|\n")
_MOST_SEPARATE_EDITS = 50  # each copies the text


class Edit(NamedTuple):
    """One that is yet to be made."""

    start: int
    end: int
    text: str


class Change(NamedTuple):
    start: int
    removed: str
    inserted: str
    typed: bool = False

    @property
    def old_end(self) -> int:
        return self.start + len(self.removed)

    @property
    def new_end(self) -> int:
        return self.start + len(self.inserted)

    @property
    def growth(self) -> int:
        return len(self.inserted) - len(self.removed)

    def moved(self, offset: int) -> int:
        """Where an offset into the old text is in the new."""
        return offset if offset <= self.start else max(offset + self.growth, self.new_end)

    def continues(self, last: "Change") -> bool:
        """Whether this keystroke is undone with the last: a word typed, or a run of deletions."""
        if self.inserted and last.inserted:
            begins_word = last.inserted[-1].isspace() and not self.inserted.isspace()
            return self.start == last.new_end and not self.removed and not begins_word
        return not self.inserted and not last.inserted and last.start in (self.start, self.old_end)


@dataclass
class _Step:
    changes: list[Change]
    selection_before: tuple[int, int]
    cursor_after: int = 0


class Buffer:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self.anchor = self.cursor = 0
        self.revision = 0
        self.word_count = len(text.split())
        first_end = LINE_END.search(text)
        self.newline = first_end[0] if first_end else "\n"
        self.watchers: list[Callable[[Change], None]] = []
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._step_is_open = False
        self._moves = 0
        self.edited_at = -1  # the state just after the last edit

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.cursor), max(self.anchor, self.cursor)

    @property
    def selected_text(self) -> str:
        start, end = self.selection
        return self.text[start:end]

    @property
    def state(self) -> int:
        """Differs after any edit or move."""
        return self._moves

    def move(self, offset: int, select: bool = False) -> None:
        offset = max(0, min(offset, len(self.text)))
        if offset and self.text.startswith("\r\n", offset - 1):
            offset -= 1
        self.cursor = offset
        if not select:
            self.anchor = offset
        self._moves += 1
        self._step_is_open = False

    def select(self, start: int, end: int) -> None:
        self.move(start)
        self.move(end, select=True)

    def replace(
        self, start: int, end: int, text: str, *, typed: bool = False, keystroke: bool = False
    ) -> Change:
        """Edit, and put the cursor after the new text. Only keystrokes share an undo step.

        `typed` says that the words are the writer's own: not opened, pasted or generated.
        """
        change = Change(start, self.text[start:end], text, typed)
        self._require_room(change.growth)
        if change.removed or change.inserted:
            joins = keystroke and self._step_is_open
            if not (joins and change.continues(self._done[-1].changes[-1])):
                self._done.append(_Step([], (self.anchor, self.cursor)))
            self._done[-1].changes.append(change)
            self._done[-1].cursor_after = change.new_end
            self._undone.clear()
            self._apply(change)
            self.move(change.new_end)
            self._step_is_open, self.edited_at = keystroke, self.state
        return change

    def rearrange(self, edits: list[Edit], *, typed: bool = False, joins: bool = False) -> None:
        """Make edits that are in order, as one undo step or, if it `joins`, as part of the last.

        The cursor and the selection stay with their text.
        """
        changes = [Change(a, self.text[a:b], text, typed) for a, b, text in reversed(edits)]
        if not (changes := [change for change in changes if change.removed != change.inserted]):
            return
        self._require_room(sum(change.growth for change in changes))
        anchor, cursor = self.anchor, self.cursor
        for change in changes:
            anchor, cursor = change.moved(anchor), change.moved(cursor)
        if len(changes) > _MOST_SEPARATE_EDITS:
            changes = [self._merged(changes[::-1])]
        if not (joins and self._done):
            self._done.append(_Step([], (self.anchor, self.cursor)))
        self._done[-1].changes += changes
        self._done[-1].cursor_after = cursor
        self._undone.clear()
        for change in changes:
            self._apply(change)
        was_writing = self.edited_at == self.state
        self.select(anchor, cursor)
        self.edited_at = self.state if was_writing else -1

    def paste(self, text: str) -> None:
        # A NUL would make the file binary, and so impossible to open again.
        self.replace(*self.selection, LINE_END.sub(self.newline, text).replace("\0", ""))

    def undo(self) -> bool:
        if not self._done:
            return False
        step = self._done.pop()
        for change in reversed(step.changes):
            self._apply(Change(change.start, change.inserted, change.removed))
        self.select(*step.selection_before)
        self._undone.append(step)
        return True

    def redo(self) -> bool:
        if not self._undone:
            return False
        step = self._undone.pop()
        for change in step.changes:
            self._apply(change)
        self.move(step.cursor_after)
        self._done.append(step)
        return True

    def _require_room(self, growth: int) -> None:
        if len(self.text) + growth > MAX_SIZE:
            raise ForetypeError(f"The text would pass the limit of {MAX_SIZE:,} characters.")

    def _merged(self, changes: list[Change]) -> Change:
        start, end = changes[0].start, changes[-1].old_end
        kept = [self.text[one.old_end : other.start] for one, other in pairwise(changes)]
        parts = (change.inserted + rest for change, rest in zip(changes, [*kept, ""], strict=True))
        return Change(start, self.text[start:end], "".join(parts))

    def _apply(self, change: Change) -> None:
        before, after = self.text[: change.start], self.text[change.old_end :]
        self.text = "".join((before, change.inserted, after))
        # One character on each side tells whether the edit joined or parted two words.
        self.word_count += len(f"{before[-1:]}{change.inserted}{after[:1]}".split())
        self.word_count -= len(f"{before[-1:]}{change.removed}{after[:1]}".split())
        self.revision += 1
        for watcher in self.watchers:
            watcher(change)
