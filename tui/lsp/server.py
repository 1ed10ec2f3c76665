"""Which message goes where."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from importlib.metadata import version
from operator import attrgetter
from pathlib import PurePosixPath
from typing import Any, TypeVar
from urllib.parse import unquote

from lsprotocol import types
from pygls.exceptions import FeatureRequestError, JsonRpcContentModified
from pygls.lsp.server import LanguageServer

from corpora.storage.home import config_dir
from lm.base.errors import ForetypeError
from tui.lsp import actions, completion
from tui.lsp.connection import Connection
from tui.lsp.open_file import OpenFile, TooLong
from tui.lsp.preferences import Preferences
from tui.messages import explain, printable
from tui.settings.project import OWN_FILE, PYPROJECT
from tui.workspace.engine import Engine

Result = TypeVar("Result")

# Few clients watch files outside the project. So for a while after each message the server looks
# at them itself, after these pauses in seconds, and then it sleeps until the next.
_LOOKS = (0.1, 1, 1, 2, 2, 4, 5, 15, 30)


class Server(LanguageServer):
    protocol: Connection

    def __init__(self, engine: Engine) -> None:
        super().__init__("foretype", version("foretype"), protocol_cls=Connection)
        self.engine = engine
        self.files: dict[str, OpenFile] = {}
        self._initial = self._preferences = Preferences()
        self._said: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._looking: asyncio.Task[None] | None = None
        self._looks_made = 0
        self.protocol.complain = self.complain
        _route(self)

    def complain(self, line: str) -> None:
        """Each thing is said once."""
        if line not in self._said:
            self._said.add(line)
            message = f"Foretype: {printable(line)}"
            self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))

    def report_server_error(self, error: Exception, source: object) -> None:
        if source is not FeatureRequestError:  # which has had its answer
            self.complain(explain(error) or repr(error))

    def can(self, capability: str) -> Any:
        """None if the client says nothing of it."""
        with suppress(AttributeError):
            return attrgetter(capability)(self.client_capabilities)

    def start(self, params: types.InitializeParams) -> None:
        self.protocol.end_with(params.process_id)
        self._initial = Preferences().updated(params.initialization_options, self.complain)
        self._preferences = self._initial
        self._spawn(self.engine.use())

    def watch_files(self) -> None:
        watching = "workspace.did_change_watched_files."
        if not self.can(watching + "dynamic_registration"):
            return
        patterns: list[Any] = [f"**/{OWN_FILE}", f"**/{PYPROJECT}"]
        if self.can(watching + "relative_pattern_support") and config_dir().is_dir():
            patterns.append(types.RelativePattern(config_dir().absolute().as_uri(), "*"))
        options = types.DidChangeWatchedFilesRegistrationOptions(
            list(map(types.FileSystemWatcher, patterns))
        )
        wish = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        self.client_register_capability(types.RegistrationParams([wish]))

    def configure(self, settings: object) -> None:
        self._preferences = self._initial.updated(settings, self.complain)
        for file in self.files.values():
            file.prefer(self._preferences)
        self.engine.changed()

    def open(self, item: types.TextDocumentItem) -> None:
        self.close(item.uri)
        encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        publish = self.protocol.publish
        try:
            file = OpenFile(item, self.engine, encoding, self._preferences, publish)
        except TooLong as error:
            return self.complain(f"{_name(item.uri)} is {error}")
        file.workspace.on_problem = self.complain
        file.task.add_done_callback(self._ended)
        self.files[item.uri] = file
        return self.look_at_files()

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        if file := self.files.get(uri := params.text_document.uri):
            file.version = params.text_document.version
            try:
                if not all([file.change(each) for each in params.content_changes]):  # noqa: C419
                    self.complain(f"An edit was outside {_name(uri)}. Reopen it if marks stray.")
            except TooLong as error:
                self.complain(f"{_name(uri)} is {error}")
                self.close(uri)
            self.look_at_files()

    def save(self, uri: str) -> None:
        if file := self.files.get(uri):
            file.workspace.finish_word()
        self.look_at_files()

    def close(self, uri: str) -> None:
        if file := self.files.pop(uri, None):
            file.close()

    async def ask(self, uri: str, work: Callable[[OpenFile], Awaitable[Result]]) -> Result | None:
        """Work on an open file, once the model is loaded. It is void if the text moves on."""
        if (file := self.files.get(uri)) is None:
            return None
        text = file.workspace.text
        self.look_at_files()
        await self.engine.settled.wait()
        try:
            result = await work(file) if self.engine.assistant else None
        except (ForetypeError, OSError) as error:
            self._said.discard(explain(error))  # the user has just asked, and is owed an answer
            self.complain(explain(error))
            return None
        if file.workspace.text is not text:
            raise JsonRpcContentModified
        return result

    def look_at_files(self) -> None:
        """Have word lists and settings read again if they change, from now on for a minute."""
        if self._looking is None or self._looking.done() or self._looks_made > 1:
            if self._looking:
                self._looking.cancel()
            self._looking = self._spawn(self._look())
        self._looks_made = 0

    async def _look(self) -> None:
        self._looks_made = 0
        while self._looks_made < len(_LOOKS):
            await asyncio.sleep(_LOOKS[self._looks_made])
            self._looks_made += 1
            for file in list(self.files.values()):
                await asyncio.shield(file.workspace.refresh())

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self.report_server_error(error, None)


def _name(uri: str) -> str:
    return PurePosixPath(unquote(uri)).name


def _route(server: Server) -> None:
    on, ask = server.feature, server.ask
    on(types.INITIALIZE)(lambda params: server.start(params))
    on(types.INITIALIZED)(lambda params: server.watch_files())
    on(types.WORKSPACE_DID_CHANGE_CONFIGURATION)(lambda params: server.configure(params.settings))
    on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(lambda params: server.look_at_files())
    on(types.TEXT_DOCUMENT_DID_OPEN)(lambda params: server.open(params.text_document))
    on(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: server.change(params))
    on(types.TEXT_DOCUMENT_DID_SAVE)(lambda params: server.save(params.text_document.uri))
    on(types.TEXT_DOCUMENT_DID_CLOSE)(lambda params: server.close(params.text_document.uri))

    def is_versioned() -> bool:
        return bool(server.can("workspace.workspace_edit.document_changes"))

    @on(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[" "]))
    async def complete(params: types.CompletionParams) -> types.CompletionList | None:
        uri, at = params.text_document.uri, params.position
        return await ask(uri, lambda file: completion.completions(file, at))

    @on(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())
    async def inline(params: types.InlineCompletionParams) -> types.InlineCompletionList | None:
        uri, at = params.text_document.uri, params.position
        return await ask(uri, lambda file: completion.inline_completions(file, at))

    @on(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        uri, at = params.text_document.uri, params.position
        markdown = "markdown" in (server.can("text_document.hover.content_format") or ())
        return await ask(uri, lambda file: actions.hover(file, at, markdown))

    kinds = [actions.QUICK_FIX, actions.SOURCE_FIX_ALL]

    @on(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=kinds))
    async def code_actions(params: types.CodeActionParams) -> list[actions.Action] | None:
        only = params.context.only
        if only and actions.QUICK_FIX not in only and not server.engine.settled.is_set():
            return []  # a save does not wait for the model
        uri = params.text_document.uri
        return await ask(uri, lambda file: actions.code_actions(file, params, is_versioned()))

    async def add(file: OpenFile, word: str, to_project: bool) -> None:
        file.workspace.add_word(word, to_project)

    @server.command(actions.ADD_TO_MINE)
    async def add_to_mine(uri: str, word: str) -> None:
        await ask(uri, lambda file: add(file, word, False))

    @server.command(actions.ADD_TO_PROJECT)
    async def add_to_project(uri: str, word: str) -> None:
        await ask(uri, lambda file: add(file, word, True))

    @server.command(actions.IGNORE)
    async def ignore(uri: str, offset: int) -> None:
        for issue in await ask(uri, lambda file: file.workspace.checked(offset, offset)) or ():
            if issue.start == offset:
                server.files[uri].workspace.ignore(issue)

    @server.command(actions.FIX_ALL)
    async def fix_all(uri: str) -> None:
        if edit := await ask(uri, lambda file: actions.certain_fixes(file, is_versioned())):
            await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))
