"""What typing, and taking a suggestion, do to the text: spaces, abbreviations and wrapping."""

from __future__ import annotations

import re
from collections.abc import Mapping

import lm
from tui.editor.assist.indenter import Indenter
from tui.editor.assist.mender import Mender
from tui.editor.assist.wrapper import Wrapper
from tui.editor.manuscript.buffer import LINE_END, Buffer, Edit
from tui.editor.manuscript.motions import line_start
from tui.settings import Settings
from tui.workspace.offers import gap_at
from tui.workspace.open_document import Workspace

_CLOSING = frozenset(".,;:!?…)]}'’”")
_ENDS_A_WORD = re.compile(r"[^\W_][*_`]*\Z")
# What may follow a word with no space between. The dot of ".gitignore" begins a word of its own.
_CLINGS = re.compile(r"""[.,;:!?…)\]}”"*_`'’]++(?!\w)|['’]s\b|-\w""")
# Punctuation that turns out to begin something: .env, .5, ../docs, :wq or a smiley.
_BEGINS_A_WORD = re.compile(r"[.:][^\W_]|\.\.?/|[:;]-?[()]")
_LONGEST_BEGINNING = 3
_EMPHASIS = re.compile(r"(?<!\S)[*_]+\w[^*_]*\Z")
_LAST_CHUNK = re.compile(r"""(?<!\S)[(\["“‘]*(\S+)\Z""")
_REACH = 200


class Typist:
    def __init__(self, buffer: Buffer, workspace: Workspace, settings: Settings) -> None:
        self._buffer, self._workspace, self._settings = buffer, workspace, settings
        self.wrapper = Wrapper(buffer, workspace, settings)
        self.indenter = Indenter(buffer, workspace)
        self.mender = Mender(buffer, workspace, self.wrapper)
        self.keys_saved = 0
        self.is_one_line = False  # with nothing to indent
        self._spaced_at: int | None = None  # the buffer's state just after a space was added
        self._space_was_there = False
        self._closed = (-1, "")  # the buffer's state, and what was typed since a space was taken

    def type(self, character: str) -> None:
        """Type over the selection. Punctuation takes back the space after an accepted word."""
        buffer = self._buffer
        start, end = buffer.selection
        text, (closed_at, marks) = character, self._closed
        marks = marks + character if closed_at == buffer.state else ""
        if _BEGINS_A_WORD.fullmatch(marks):
            start, text, marks = end + 1 - len(marks), f" {marks}", ""
        elif self._has_added_a_space():
            if character == " ":
                return
            if self._closes(character):
                start, end, marks = start - 1, end - self._space_was_there, character
                self.keys_saved -= bool(self.keys_saved and not self._space_was_there)
        buffer.replace(start, end, text, typed=True, keystroke=True)
        if character == " ":
            self.indenter.absorb_habit()
        elif character in "`~":
            self.indenter.place_fence()
        self.wrapper.wrap()
        if 0 < len(marks) < _LONGEST_BEGINNING:
            self._closed = buffer.state, marks
        self._workspace.typed_to(buffer.cursor)

    def new_line(self) -> None:
        if self._has_added_a_space():
            self._buffer.replace(self._buffer.cursor - 1, self._buffer.cursor, "", keystroke=True)
        self.indenter.new_line()

    def accept(self, suggestion: lm.Suggestion) -> None:
        buffer = self._buffer
        start, end = buffer.cursor - suggestion.replaces, buffer.cursor
        text = self.gap_before(suggestion) + LINE_END.sub(buffer.newline, suggestion.word)
        following = buffer.text[end : end + 1]
        is_wanted = self._settings.auto_space or bool(following.strip())
        spaced = is_wanted and not _CLINGS.match(buffer.text, end) and not self._is_open("`")
        self._space_was_there = spaced and following == " "
        change = buffer.replace(start, end + self._space_was_there, text + " " * spaced, typed=True)
        self.keys_saved += max(0, change.growth - 1)
        self.wrapper.wrap()
        self._spaced_at = buffer.state if spaced else None

    def insert(self, words: str) -> None:
        """Put in words that are not the writer's own."""
        buffer = self._buffer
        following = buffer.text[buffer.cursor : buffer.cursor + 1]
        runs_on = bool(following.strip()) and not _CLINGS.match(buffer.text, buffer.cursor)
        buffer.replace(buffer.cursor, buffer.cursor, words + " " * runs_on)
        self.wrapper.wrap()

    def expansion(self, end: int) -> Edit | None:
        """What the abbreviation that ends there stands for."""
        text, table = self._buffer.text, self._settings.abbreviations
        chunk = _LAST_CHUNK.search(text, max(0, end - _REACH), end) if table else None
        if not chunk or not (meaning := _meaning(chunk[1], table)):
            return None
        if self._workspace.prose.before(chunk.start(1)) is None:
            return None
        return Edit(*chunk.span(1), LINE_END.sub(self._buffer.newline, meaning))

    def gap_before(self, suggestion: lm.Suggestion) -> str:
        """The space that a new word needs after punctuation, a number or closing markup."""
        text, cursor = self._buffer.text, self._buffer.cursor
        if suggestion.replaces:
            return ""
        return (
            " " if _ENDS_A_WORD.search(text, max(0, cursor - 4), cursor) else gap_at(text, cursor)
        )

    def _has_added_a_space(self) -> bool:
        """True once. Wrapping may have made a line end of the space."""
        buffer, spaced_at, self._spaced_at = self._buffer, self._spaced_at, None
        last_two = buffer.text[max(0, buffer.cursor - 2) : buffer.cursor]
        return spaced_at == buffer.state and last_two[1:] == " " and last_two[0] not in " >\n\r"

    def _closes(self, character: str) -> bool:
        return self._is_open(character) if character in '"*_`' else character in _CLOSING

    def _is_open(self, mark: str) -> bool:
        text, cursor = self._buffer.text, self._buffer.cursor
        line = text[line_start(text, cursor) : cursor]
        return line.count(mark) % 2 == 1 if mark in '"`' else bool(_EMPHASIS.search(line[-_REACH:]))


def _meaning(typed: str, table: Mapping[str, str]) -> str | None:
    """Typed with a capital, it gets one."""
    if typed in table or not (meaning := table.get(typed[0].lower() + typed[1:])):
        return table.get(typed)
    return meaning[0].upper() + meaning[1:]
