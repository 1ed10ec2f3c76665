"""From the command line to a running app, and back to an exit status."""

import asyncio
import gc
import io
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from corpora.library.mix import Mix
from lm.base.errors import ForetypeError
from tui.editor.app import Foretype
from tui.editor.commands.base import Ending
from tui.editor.desk import Desk
from tui.editor.manuscript.file import TextFile, Unencodable
from tui.editor.terminal import attachment
from tui.messages import printable
from tui.settings import load_settings
from tui.workspace.engine import Engine

_THREAD_TURN = 0.001  # how long a thread that is checking or loading may hold up a key
_CRASH = Ending(2)


def edit(path: Path | None, mix: Mix | None, private: bool, encoding: str | None) -> int:
    is_named = path is not None and path != Path("-")
    desk = _desk(TextFile.open(path, encoding) if path and is_named else TextFile(), mix, private)
    desk.encoding = encoding
    app = Foretype(desk)
    attachment.require_terminal()
    if not is_named:
        desk.ends_in_a_pipe = not sys.stdout.isatty()
        piped = io.BytesIO() if sys.stdin.isatty() else sys.stdin.buffer
        desk.load(TextFile.read(piped, "standard input", encoding))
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


def prompt(text: str, mix: Mix | None, private: bool) -> int:
    desk = _desk(TextFile(), mix, private)
    desk.buffer.paste(" ".join(text.splitlines()))
    app = Foretype(desk, one_line=True)
    attachment.require_terminal()
    ending = _run(app, rescue=lambda: None, inline=True)
    if ending.output is not None:
        _print(ending.output, desk.file)
    return ending.status


def _desk(file: TextFile, mix: Mix | None, private: bool) -> Desk:
    desk = Desk(file, load_settings(), Engine(mix, private))
    for name in mix or ():
        desk.engine.model(name)  # a model that was asked for by name must be there
    return desk


def _run(app: Foretype, rescue: Callable[[], None], inline: bool = False) -> Ending:
    async def run() -> Ending | None:
        loop = asyncio.get_running_loop()
        attachment.on_ending_signals(
            lambda status: loop.call_soon_threadsafe(app.exit, Ending(status)), rescue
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
