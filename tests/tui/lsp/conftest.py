import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

SERVER = [sys.executable, "-c", "from tui.cli import main; main(prog_name='foretype')", "lsp"]
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Session:
    """A real client, and the text of each file as an editor would hold it."""

    def __init__(self, client, encoding, home):
        self.client, self.encoding, self.home = client, encoding, home
        self.texts, self.versions = {}, {}

    def open(self, path, text, language="markdown"):
        uri = path if isinstance(path, str) else path.as_uri()
        self.texts[uri], self.versions[uri] = text, 1
        item = types.TextDocumentItem(uri, language, 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return uri

    def edit(self, uri, start, end, inserted):
        span = types.Range(self.position(uri, start), self.position(uri, end))
        self.texts[uri] = self.texts[uri][:start] + inserted + self.texts[uri][end:]
        self.send(uri, types.TextDocumentContentChangePartial(span, inserted))

    def type(self, uri, letters):
        for letter in letters:
            self.edit(uri, len(self.texts[uri]), len(self.texts[uri]), letter)

    def send(self, uri, change):
        self.versions[uri] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def configure(self, **settings):
        params = types.DidChangeConfigurationParams({"foretype": settings})
        self.client.workspace_did_change_configuration(params)

    def position(self, uri, offset):
        codec, unit = CODECS[self.encoding]
        lines = re.split(r"\r\n|\r|\n", self.texts[uri][:offset])
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // unit)

    def offset(self, uri, position):
        codec, unit = CODECS[self.encoding]
        lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", self.texts[uri])
        head = lines[position.line].encode(codec)[: position.character * unit].decode(codec)
        return len("".join(lines[: position.line]) + head)

    def at(self, uri, offset=None):
        offset = len(self.texts[uri]) if offset is None else offset
        return types.TextDocumentIdentifier(uri), self.position(uri, offset)

    def spans(self, uri):
        ranges = [each.range for each in self.client.diagnostics[uri]]
        return [(self.offset(uri, each.start), self.offset(uri, each.end)) for each in ranges]

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.01)

    async def flags(self, uri, *words):
        """Wait until just these words are flagged."""
        await self.until(lambda: self._flagged(uri) == list(words))

    def _flagged(self, uri):
        try:
            return [self.texts[uri][start:end] for start, end in self.spans(uri)]
        except (KeyError, IndexError, UnicodeError):  # none yet, or for an older text
            return None

    async def actions(self, uri, word, only=None):
        document, position = self.at(uri, self.texts[uri].index(word))
        context = types.CodeActionContext([], only)
        params = types.CodeActionParams(document, types.Range(position, position), context)
        return {
            each.title: each for each in await self.client.text_document_code_action_async(params)
        }

    async def take(self, uri, action):
        if isinstance(action, types.Command):
            params = types.ExecuteCommandParams(action.command, action.arguments)
            return await self.client.workspace_execute_command_async(params)
        changes = action.edit.changes
        for each in reversed(changes[uri] if changes else action.edit.document_changes[0].edits):
            start, end = self.offset(uri, each.range.start), self.offset(uri, each.range.end)
            self.edit(uri, start, end, each.new_text)
        return None

    async def complete(self, uri, offset=None):
        params = types.CompletionParams(*self.at(uri, offset))
        return await self.client.text_document_completion_async(params)

    async def ghost(self, uri):
        document, position = self.at(uri)
        context = types.InlineCompletionContext(types.InlineCompletionTriggerKind.Automatic)
        params = types.InlineCompletionParams(context, document, position)
        return (await self.client.text_document_inline_completion_async(params)).items


@asynccontextmanager
async def connected(home, encoding="utf-16", editor="neovim", options=None):
    environment = {**os.environ, "FORETYPE_HOME": str(home)}
    client = await ClientServerConfig(SERVER, server_env=environment).start()
    capabilities = client_capabilities(editor)
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    params = types.InitializeParams(capabilities, initialization_options=options)
    try:
        assert (await client.initialize_session(params)).capabilities.position_encoding == encoding
        yield Session(client, encoding, home)
    finally:
        await client.shutdown_session()
        await client.stop()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_session(tmp_path_factory):
    async with connected(tmp_path_factory.mktemp("home")) as session:
        yield session


@pytest.fixture
def session(shared_session):
    """One server serves a module's tests, as it takes a second to start."""
    shared_session.client.messages.clear()
    shared_session.configure()
    return shared_session


@pytest.fixture
def connect():
    return connected


@pytest.fixture
def server_command():
    return SERVER
