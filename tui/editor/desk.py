"""The open document and all that follows it. Widgets draw this, and commands change it."""

import os

from lm.text.markup import kind_of
from tui.editor.assist.suggester import Suggester
from tui.editor.assist.typed import TypedText
from tui.editor.assist.typist import Typist
from tui.editor.manuscript import motions
from tui.editor.manuscript.buffer import Buffer, Change
from tui.editor.manuscript.drafts import Draft, DraftKeeper
from tui.editor.manuscript.file import TextFile
from tui.editor.manuscript.viewport import Viewport
from tui.editor.terminal.keys import kept_keys
from tui.settings import Settings
from tui.settings.actions import Keymap
from tui.workspace.engine import Engine
from tui.workspace.open_document import Workspace


class Desk:
    """`kind` and `encoding` are those given on the command line, for the first document alone."""

    file: TextFile
    workspace: Workspace
    typist: Typist

    def __init__(
        self,
        file: TextFile,
        settings: Settings,
        engine: Engine,
        kind: str | None = None,
        encoding: str | None = None,
    ) -> None:
        self.settings, self.engine = settings, engine
        self.kind, self.encoding = kind, encoding
        self.ends_in_a_pipe = False
        self.keymap = Keymap(settings.keys, kept_keys())
        self.drafts = DraftKeeper(self._draft)
        self._load(file)

    def open(self, file: TextFile) -> None:
        self.kind = self.encoding = None
        self.workspace.close()
        self._load(file)

    def saved_as(self, file: TextFile) -> None:
        """A new name may mean another kind of document, and another project."""
        is_renamed, self.file = file.path != self.file.path, file
        if is_renamed:
            keys_saved = self.typist.keys_saved
            self.workspace.close()
            self._attach()
            self.typist.keys_saved = keys_saved

    @property
    def is_modified(self) -> bool:
        return self.file.lacks(self.buffer.text)

    @property
    def is_for_git(self) -> bool:
        path = self.file.path
        return path is not None and (kind_of(path) == "commit" or path.name == "git-rebase-todo")

    @property
    def is_neural(self) -> bool:
        return self.workspace.wants_neural and self.engine.neural is not None

    def go_to(self, line: int, column: int = 1) -> None:
        buffer, viewport = self.buffer, self.viewport
        buffer.move(motions.to_line(buffer.text, buffer.newline, line, column))
        viewport.reveal(buffer.cursor, margin=viewport.height // 2)

    def learn(self, midway: bool = False) -> None:
        """Store what has been typed, if the writer has turned learning on."""
        from lm.writing.learning import is_secret_file

        assistant, profile, path = self.engine.assistant, self.engine.profile, self.file.path
        may_learn = not profile.private and profile.learning and not (path and is_secret_file(path))
        if assistant and self.typed and may_learn:
            profile.record(assistant.learnable(self.workspace.prose, spans=self.typed.take(midway)))

    def _load(self, file: TextFile) -> None:
        self.file, self.buffer = file, Buffer(file.decoded.text)
        self.viewport = Viewport(self.buffer)
        self.typed = TypedText(self.buffer)
        self.buffer.watchers.append(self._changed)
        self._attach()

    def _attach(self) -> None:
        buffer, settings = self.buffer, self.settings
        self.workspace = Workspace(
            self.engine, buffer.text, self.file.path, self.kind, checks=settings.spelling
        )
        self.typist = Typist(buffer, self.workspace, settings)
        self.suggester = Suggester(buffer, self.workspace, self.typist, settings)

    def _changed(self, change: Change) -> None:
        is_keystroke = len(change.inserted) <= 1 and (change.typed or not change.inserted)
        self.workspace.edit(change.start, change.old_end, change.inserted, is_keystroke)

    def _draft(self) -> Draft | None:
        file, buffer = self.file, self.buffer  # together: another thread may be opening a file
        if self.engine.private or not file.lacks(buffer.text):
            return None
        return Draft(os.path.realpath(file.path) if file.path else None, buffer.text, buffer.cursor)
