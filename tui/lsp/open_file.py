"""One of the client's documents: its edits go to a workspace, and its issues come back."""

import asyncio
from collections.abc import Callable
from os.path import commonprefix

from lsprotocol import types
from pygls.uris import to_fs_path

from lm.base.errors import ForetypeError
from lm.text.markup import kind_of, kind_of_language
from tui.lsp.diagnostics import Diagnostic, Diagnostics
from tui.lsp.positions import Positions
from tui.lsp.preferences import Preferences, is_on
from tui.workspace.engine import Engine
from tui.workspace.open_document import Workspace

MAX_CHARACTERS = 10_000_000
_NEARBY = 4000  # characters on each side of an edit
_WORD_IS_LEFT = 3.0  # seconds; a client never says that its cursor has moved on


class TooLong(ForetypeError):
    def __init__(self) -> None:
        super().__init__(f"over the limit of {MAX_CHARACTERS:,} characters, so it is left alone")


class OpenFile:
    def __init__(
        self,
        item: types.TextDocumentItem,
        engine: Engine,
        encoding: str,
        preferences: Preferences,
        publish: Callable[[dict[str, object]], None],
    ) -> None:
        if len(item.text) > MAX_CHARACTERS:
            raise TooLong
        self.uri, self.version, self.language = item.uri, item.version, item.language_id
        path = to_fs_path(item.uri)
        kind = kind_of_language(item.language_id)
        if kind == "text" and path and kind_of(path):
            kind = None  # clients say so of whatever they don't know, and the name says more
        self.workspace = Workspace(engine, item.text, path, kind)
        self.positions = Positions(item.text, encoding)
        self._publish = publish
        self.diagnostics = Diagnostics(self.workspace, self.positions, self._send)
        self._leaving: asyncio.TimerHandle | None = None
        self.prefer(preferences)
        self.task = asyncio.create_task(self.workspace.run())

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = self.diagnostics.preferences = preferences
        self.workspace.patience = preferences.patience
        self.workspace.checks = is_on(preferences.diagnostics, self.language)

    def close(self) -> None:
        self.task.cancel()
        self.diagnostics.stop()
        if self._leaving:
            self._leaving.cancel()
        self.workspace.close()
        self._send([])

    def change(self, change: types.TextDocumentContentChangeEvent) -> bool:
        """False if its range is not one of this text. What can be made of it is then made."""
        text, inserted, fits = self.workspace.text, change.text, True
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = (
                self.positions.offset(change.range.start),
                self.positions.offset(change.range.end),
            )
            fits = start <= end and change.range.end.line <= len(self.positions)
            start, end = sorted((start, end))
        else:
            start, end, inserted = _difference(text, inserted)
        if len(text) + len(inserted) - (end - start) > MAX_CHARACTERS:
            raise TooLong
        is_typed = end - start == 1 if not inserted else start == end and len(inserted.split()) == 1
        self.workspace.edit(start, end, inserted, is_typed)
        self.workspace.in_view = max(0, start - _NEARBY), start + _NEARBY
        self.positions.edit(self.workspace.text, start, end, start + len(inserted))
        self.diagnostics.edit(start, end, start + len(inserted))
        if self._leaving:
            self._leaving.cancel()
        if self.workspace.is_mid_word:
            loop = asyncio.get_running_loop()
            self._leaving = loop.call_later(_WORD_IS_LEFT, self.workspace.finish_word)
        return fits

    def _send(self, diagnostics: list[Diagnostic]) -> None:
        self._publish({"uri": self.uri, "version": self.version, "diagnostics": diagnostics})


def _difference(old: str, new: str) -> tuple[int, int, str]:
    """One edit that makes `new` of `old`, for a client that sends the whole text each time."""
    head = len(commonprefix([old, new]))  # noqa: RUF071 (it is not a path)
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    return head, len(old) - tail, new[head : len(new) - tail]
