import asyncio
import io
import re
from contextlib import asynccontextmanager

import pytest
from rich.console import Console
from textual import events

import lm
from tui.editor.app import Foretype
from tui.editor.commands.neural import OFFERED
from tui.editor.desk import Desk
from tui.editor.manuscript.file import TextFile
from tui.settings import Settings
from tui.workspace.engine import Engine

# Each sentence is said a different number of times, so that no two suggestions tie.
CORPORA = {
    "letters": {
        "Thank you very much for the garden.": 64,
        "Thank you very kindly.": 32,
        "It was very good.": 16,
        "We are very glad.": 8,
        "I am very well.": 4,
        "Write as soon as possible.": 24,
    },
    "pirates": {"Thank you very rum.": 12, "Hoist the sails.": 9, "Sink the ship.": 5},
}


def sentences(name):
    return "\n\n".join(line for line, times in CORPORA[name].items() for _ in range(times))


@pytest.fixture(scope="session")
def models():
    return {name: lm.train(sentences(name)) for name in CORPORA}


@pytest.fixture
def library(home, models):
    """Two small corpora of the user's own."""
    (home / "corpora").mkdir(parents=True)
    (home / OFFERED).touch()
    for name, model in models.items():
        model.metadata = {"origin": f"{name}.txt"}
        model.save(home / "corpora" / f"{name}.ftm")


@pytest.fixture
def only_small_corpora(monkeypatch):
    monkeypatch.setattr("corpora.bundle.BUNDLED", {})


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "notes"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name in ("NO_COLOR", "TMUX", "TERM_PROGRAM", "VTE_VERSION"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("tui.editor.desk.kept_keys", tuple)
    return folder


class Writer:
    """Someone at the keyboard. All the keys of one call arrive in one burst."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.main, self.desk = self.app.main, self.app.main.desk

    @property
    def text(self):
        return self.desk.buffer.text

    @property
    def offered(self):
        return [suggestion.word for suggestion in self.desk.suggester.offer.words]

    @property
    def screen(self):
        """What a terminal would show, without styles."""
        console = Console(width=self.app.size.width, file=io.StringIO(), color_system=None)
        # Textual's public screenshot is an SVG, which changes from one version to the next.
        update = self.app.screen._compositor.render_update(
            full=True, screen_stack=self.app._background_screens
        )
        console.print(update)
        return "\n".join(row.rstrip() for row in console.file.getvalue().splitlines())

    def send(self, keys):
        """Characters stand for themselves, and <name> for any other key."""
        for index, part in enumerate(re.split(r"<([\w+]+)>", keys)):
            for key in [part] if index % 2 else part:
                name = {" ": "space"}.get(key, key)
                self.app.post_message(events.Key(name, None if index % 2 else key))

    async def press(self, keys):
        self.send(keys)
        await self.settle()

    async def tries(self, cases):
        """Each case is the text, with ‸ at the cursor, the keys, and the text after them."""
        for before, keys, after in cases:
            buffer = self.desk.buffer
            buffer.replace(0, len(buffer.text), before.replace("‸", ""))
            buffer.move(before.find("‸") if "‸" in before else len(before))
            await self.press(keys)
            cursor = "‸" * ("‸" in after)
            result = self.text[: buffer.cursor] + cursor + self.text[buffer.cursor :]
            assert result == after, (before, keys)

    def inks(self, text):
        """Those that some text on the page is drawn in."""
        spans = [span for line in self.main.pane.lines for span in line]
        return next(span.ink.split() for span in spans if text in span.text)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def settle(self):
        await self.pilot.pause(0)
        await self.until(self.app.keyboard.is_idle)
        await self.until(self.desk.engine.settled.is_set)
        await self.until(lambda: self.main.is_drawn)
        await self.pilot.pause(0)

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.01)

    async def sees(self, text):
        try:
            await self.until(lambda: text in self.screen)
        except TimeoutError:
            pytest.fail(f"{text!r} is not in\n{self.screen}")

    async def leave(self, keys):
        self.send(keys)
        await self.until(lambda: self.app.return_code is not None)
        return self.app.return_value.status


@pytest.fixture
def editor(folder, library):
    @asynccontextmanager
    async def start(text=None, name="note.txt", mix="letters", size=(80, 24), **options):
        path = folder / name if name else None
        if text is not None:
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        encoding = options.pop("encoding", None)
        engine = Engine(
            mix and {mix: 1}, options.pop("private", False), options.pop("neural", None)
        )
        file = TextFile.open(path, encoding) if path else TextFile()
        app = Foretype(Desk(file, Settings(**options), engine))
        async with app.run_test(size=size) as pilot:
            writer = Writer(pilot)
            await writer.settle()
            yield writer

    return start
