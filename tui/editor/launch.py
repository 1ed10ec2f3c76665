"""From the command line to a running app, and back to an exit status."""

import asyncio
import gc
import io
import sys
import traceback
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from corpora.storage.decoding import Decoded
from lm.base.errors import ForetypeError
from tui.editor.app import Foretype
from tui.editor.commands.base import Exit
from tui.editor.desk import Desk
from tui.editor.manuscript.file import TextFile, Unencodable
from tui.editor.terminal import attachment
from tui.messages import printable
from tui.settings import Settings, load_settings
from tui.workspace.engine import Engine

_THREAD_TURN = 0.0002  # how long a thread that is checking or loading may hold up a key
_CRASH = Exit(2)


def edit(
    path: Path | None,
    engine: Engine,
    place: tuple[int, int] | None = None,
    kind: str | None = None,
    encoding: str | None = None,
) -> int:
    is_named = path is not None and path != Path("-")
    file = TextFile.open(path, encoding) if path and is_named else None
    settings = _ready(engine)
    if file is None:
        piped = io.BytesIO() if sys.stdin.isatty() else sys.stdin.buffer
        file = TextFile.read(piped, "standard input", encoding)
    desk = Desk(file, settings, engine, kind, encoding)
    desk.ends_in_a_pipe = not is_named and not sys.stdout.isatty()
    if place:
        desk.go_to(*place)
    app = Foretype(desk)
    try:
        ending = _run(app, rescue=desk.drafts.update)
    finally:
        desk.drafts.update()  # after a clean exit there is none to write
    if ending.output is not None:
        _print(ending.output, desk.file)
        desk.drafts.close()
    if ending is _CRASH and desk.drafts.has_one:
        ending = ending._replace(remark="the editor crashed; your unsaved text is in a draft")
    if ending.remark:
        print(f"foretype: {printable(ending.remark)}", file=sys.stderr)
    return ending.status


def prompt(text: str, engine: Engine) -> int:
    line = " ".join(text.splitlines())
    settings = replace(_ready(engine), wrap=())
    desk = Desk(TextFile(decoded=Decoded(line, "utf-8", b"")), settings, engine, "text")
    desk.buffer.move(len(line))
    desk.suggester.note_writing()
    app = Foretype(desk, one_line=True)
    ending = _run(app, rescue=lambda: None, inline=True)
    if ending.output is not None:
        _print(ending.output, desk.file)
    return ending.status


def _ready(engine: Engine) -> Settings:
    """Refuse what is to be refused before the screen is taken, or a pipe is read."""
    settings = load_settings()
    for name in engine.mix:
        engine.model(name)  # a model that was asked for by name must be there
    attachment.require_terminal()
    return settings


def _run(app: Foretype, rescue: Callable[[], None], inline: bool = False) -> Exit:
    async def run() -> Exit | None:
        loop = asyncio.get_running_loop()
        attachment.on_ending_signals(
            lambda status: loop.call_soon_threadsafe(app.exit, Exit(status)), rescue
        )
        return await app.run_async(inline=inline, mouse=not inline)

    gc.freeze()  # a collection that looked through all that is imported would hold up a key
    sys.setswitchinterval(_THREAD_TURN)
    try:
        with attachment.attached():
            return asyncio.run(run()) or _CRASH
    except (ForetypeError, OSError):
        raise
    except Exception:
        traceback.print_exc()
        return _CRASH


def _print(text: str, like: TextFile) -> None:
    try:
        data = like.encode(text)
    except Unencodable:  # there is no asking any more, and nothing may be lost
        data = text.encode(errors="surrogateescape")
    sys.stdout.buffer.write(data)
    sys.stdout.flush()
