"""From the command line to a running app, and back to an exit status."""

import asyncio
import gc
import sys
from collections.abc import Callable
from pathlib import Path

from corpora.library.mix import Mix
from tui.editor import terminal
from tui.editor.app import Foretype
from tui.editor.desk import Desk
from tui.editor.document.buffer import MAX_SIZE
from tui.editor.document.file import TextFile, decode_document
from tui.editor.prompt import PromptScreen
from tui.editor.screen import EditorScreen
from tui.settings import load_settings
from tui.workspace.engine import Engine

_THREAD_TURN = 0.001  # how long a thread that is checking or loading may hold up a key


def edit(path: Path | None, mix: Mix | None, private: bool) -> int:
    is_named = path is not None and path != Path("-")
    desk = _desk(TextFile.open(path) if path and is_named else TextFile(), mix, private)
    app = Foretype(desk, EditorScreen)
    terminal.require_terminal()
    if not is_named:
        desk.ends_in_a_pipe = not sys.stdout.isatty()
        if not sys.stdin.isatty():
            piped = decode_document(sys.stdin.buffer.read(MAX_SIZE + 1), "standard input")
            desk.load(TextFile(decoded=piped))
    try:
        text = _run(app, rescue=desk.drafts.update)
    finally:
        desk.drafts.update()  # after a clean exit there is none to write
    if text is not None:
        _print(text, desk.file)
        desk.drafts.close()
    return app.return_code or 0


def prompt(text: str, mix: Mix | None, private: bool) -> int:
    desk = _desk(TextFile(), mix, private)
    desk.buffer.paste(" ".join(text.splitlines()))
    app = Foretype(desk, PromptScreen)
    terminal.require_terminal()
    line = _run(app, rescue=lambda: None, inline=True)
    if line is not None:
        _print(f"{line}\n", desk.file)
    return app.return_code or 0


def _desk(file: TextFile, mix: Mix | None, private: bool) -> Desk:
    desk = Desk(file, load_settings(), Engine(mix, private))
    for name in mix or ():
        desk.engine.model(name)  # a model that was asked for by name must be there
    return desk


def _run(app: Foretype, rescue: Callable[[], None], inline: bool = False) -> str | None:
    async def run() -> str | None:
        loop = asyncio.get_running_loop()
        terminal.on_ending_signals(
            lambda status: loop.call_soon_threadsafe(app.exit, None, status), rescue
        )
        return await app.run_async(inline=inline, mouse=not inline)

    gc.freeze()  # a collection that looked through all that is imported would hold up a key
    sys.setswitchinterval(_THREAD_TURN)
    with terminal.attached():
        return asyncio.run(run())


def _print(text: str, like: TextFile) -> None:
    try:
        data = like.decoded.encode(text)
    except UnicodeEncodeError:  # there is no asking any more, and nothing may be lost
        data = text.encode(errors="surrogateescape")
    sys.stdout.buffer.write(data)
    sys.stdout.flush()
