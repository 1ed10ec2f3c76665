"""One of the client's documents: its edits go to a workspace, and its issues come back."""

import asyncio
from collections.abc import Callable
from os.path import commonprefix

from lsprotocol import types
from pygls.uris import to_fs_path

import lm
from lm.base.errors import ForetypeError
from lm.text.markup import kind_of, kind_of_language
from tui.lsp.lines import Lines
from tui.lsp.preferences import Preferences, is_on
from tui.workspace.engine import Engine
from tui.workspace.open_document import Workspace

SOURCE = "foretype"
MAX_CHARACTERS = 10_000_000
_NEARBY = 4000  # characters on each side of an edit
# Seconds. Diagnostics go out when the checking is done, and meanwhile after these.
_AFTER_AN_EDIT = 0.05
_WHILE_CHECKING = 2.0
_WORD_IS_LEFT = 3.0  # a client never says that its cursor has moved on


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
        publish: Callable[[types.PublishDiagnosticsParams], None],
    ) -> None:
        if len(item.text) > MAX_CHARACTERS:
            raise TooLong
        self.uri, self.version, self.language = item.uri, item.version, item.language_id
        path = to_fs_path(item.uri)
        kind = kind_of_language(item.language_id)
        if kind == "text" and path and kind_of(path):
            kind = None  # clients say so of whatever they don't know, and the name says more
        self.workspace = Workspace(engine, item.text, path, kind)
        self.lines = Lines(item.text, encoding)
        self._publish = publish
        self._published: object = None
        self._is_edited = False
        self._publishing: asyncio.TimerHandle | None = None
        self._leaving: asyncio.TimerHandle | None = None
        self.workspace.on_change = self._changed
        self.prefer(preferences)
        self.task = asyncio.create_task(self.workspace.run())

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.workspace.patience = preferences.patience
        self.workspace.checks = is_on(preferences.diagnostics, self.language)

    def close(self) -> None:
        self.task.cancel()
        self._stop_timers()
        self.workspace.close()
        self._publish(types.PublishDiagnosticsParams(self.uri, []))

    def change(self, change: types.TextDocumentContentChangeEvent) -> bool:
        """False if its range is not one of this text. What can be made of it is then made."""
        text, inserted, fits = self.workspace.text, change.text, True
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = self.lines.offset(change.range.start), self.lines.offset(change.range.end)
            fits = start <= end and change.range.end.line <= len(self.lines)
            start, end = sorted((start, end))
        else:
            start, end, inserted = _difference(text, inserted)
        if len(text) + len(inserted) - (end - start) > MAX_CHARACTERS:
            raise TooLong
        is_typed = end - start == 1 if not inserted else start == end and len(inserted.split()) == 1
        self.workspace.edit(start, end, inserted, is_typed)
        self.workspace.in_view = max(0, start - _NEARBY), start + _NEARBY
        self.lines.edit(self.workspace.text, start, end, start + len(inserted))
        self._is_edited = True
        self._stop_timers()
        if self.workspace.is_mid_word:
            loop = asyncio.get_running_loop()
            self._leaving = loop.call_later(_WORD_IS_LEFT, self.workspace.finish_word)
        return fits

    def diagnostics(self, issues: list[lm.Issue]) -> list[types.Diagnostic]:
        ranges = self.lines.ranges([(issue.start, issue.end) for issue in issues])
        return [
            types.Diagnostic(
                span, issue.reason, self.preferences.severity, issue.kind, source=SOURCE
            )
            for span, issue in zip(ranges, issues, strict=True)
        ]

    def _stop_timers(self) -> None:
        for timer in filter(None, (self._publishing, self._leaving)):
            timer.cancel()
        self._publishing = self._leaving = None

    def _changed(self) -> None:
        if self.workspace.is_settled:
            self._send()
        elif not self._publishing:
            wait = _AFTER_AN_EDIT if self._is_edited else _WHILE_CHECKING
            self._publishing = asyncio.get_running_loop().call_later(wait, self._send)

    def _send(self) -> None:
        if self._publishing:
            self._publishing.cancel()
        self._publishing, self._is_edited = None, False
        workspace, most = self.workspace, self.preferences.max_diagnostics
        found = self.diagnostics(workspace.nearest_issues(most) if workspace.checks else [])
        if self._published != (self.version, found):
            self._published = self.version, found
            self._publish(types.PublishDiagnosticsParams(self.uri, found, self.version))


def _difference(old: str, new: str) -> tuple[int, int, str]:
    """One edit that makes `new` of `old`, for a client that sends the whole text each time."""
    head = len(commonprefix([old, new]))  # noqa: RUF071 (it is not a path)
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    return head, len(old) - tail, new[head : len(new) - tail]
