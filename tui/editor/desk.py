"""The open document and all that follows it. Widgets draw this, and commands change it."""

import os

from tui.editor.assist.proofreader import Proofreader
from tui.editor.assist.prose import Prose
from tui.editor.assist.suggester import Suggester
from tui.editor.assist.typed import TypedText
from tui.editor.manuscript.buffer import Buffer
from tui.editor.manuscript.commit import comment_pattern
from tui.editor.manuscript.drafts import Draft, DraftKeeper
from tui.editor.manuscript.file import TextFile
from tui.editor.manuscript.viewport import Viewport
from tui.settings import Settings
from tui.settings.actions import Keymap
from tui.workspace.engine import Engine

_FOLLOWED = 1_000_000


class Desk:
    def __init__(self, file: TextFile, settings: Settings, engine: Engine) -> None:
        self.settings, self.engine = settings, engine
        self.ends_in_a_pipe = False
        self.encoding: str | None = None  # as given on the command line, for the file named there
        self.keymap = Keymap(settings.keys)
        self.drafts = DraftKeeper(self._draft)
        self.load(file)

    def load(self, file: TextFile) -> None:
        comments = comment_pattern(file.path)
        self.file = file
        self.is_for_git = comments is not None
        self.buffer = Buffer(file.decoded.text)
        self.viewport = Viewport(self.buffer)
        self.prose = Prose(self.buffer, comments)
        self.suggester = Suggester(self.buffer, self.engine, self.settings)
        self.proofreader = Proofreader(self.buffer, self.prose, self.engine)
        self.typed = TypedText(self.buffer, self.prose)

    @property
    def is_modified(self) -> bool:
        """Text that came from a pipe is in no file, so it is unsaved from the start."""
        return self.buffer.text != (self.file.decoded.text if self.file.path else "")

    def nearby_text(self) -> str:
        """The document, or as much of it round the cursor as is worth following."""
        text = self.buffer.text
        start = max(0, min(self.buffer.cursor - _FOLLOWED // 2, len(text) - _FOLLOWED))
        return text[start : start + _FOLLOWED]

    def learn(self, midway: bool = False) -> None:
        """Store what has been typed, if the writer has turned learning on."""
        assistant, profile = self.engine.assistant, self.engine.profile
        if assistant and self.typed and not profile.private and profile.learning:
            profile.record(self.typed.take(assistant.learnable, midway))

    def _draft(self) -> Draft | None:
        if self.engine.private or not self.is_modified:
            return None
        path = os.path.realpath(self.file.path) if self.file.path else None
        return Draft(path, self.buffer.text, self.buffer.cursor)
