"""Messages in and out, on standard input and output.

pygls's own loop leaves a malformed request unanswered, and changes threads for each header line.
"""

import asyncio
import json
import logging
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.io_ import StdoutWriter
from pygls.protocol import LanguageServerProtocol, lsp_method

MAX_MESSAGE = 100_000_000  # bytes
_BLOCK = 1 << 20
_BETWEEN_LOOKS = 3  # seconds. Some builds of Python lack pidfd_open, which would need none
# It is looked for anywhere in a line, so that a wrong length spoils no more than the next message.
_LENGTH = re.compile(rb"content-length: *(\d{1,18})\s*$", re.IGNORECASE)
_Code = types.ErrorCodes


class Connection(LanguageServerProtocol):
    complain: Callable[[str], None]

    async def serve(self) -> int:
        """Until the client says to exit, or is gone. Returns the exit status."""
        logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it would log the user's text
        self.set_writer(StdoutWriter(_take_stdout()))
        loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[bytes | None] = asyncio.Queue()

        def read() -> None:
            with suppress(RuntimeError):  # the loop has closed
                with suppress(OSError), open(sys.stdin.fileno(), "rb", closefd=False) as stream:
                    for body in bodies(stream):
                        loop.call_soon_threadsafe(self._inbox.put_nowait, body)
                loop.call_soon_threadsafe(self._inbox.put_nowait, None)

        threading.Thread(target=read, daemon=True).start()
        with suppress(BrokenPipeError):
            while (body := await self._inbox.get()) is not None:
                self._receive(body)
                await asyncio.sleep(0)  # a request starts on the text as it was when it was sent
        return 0 if self._shutdown else 1

    def end_with(self, process: int | None) -> None:
        """The end of the input usually tells, but not if the client's children hold it open."""
        if process and _is_running(process):  # from a container, the client can't be seen
            self._watch(process)

    def _watch(self, process: int) -> None:
        if _is_running(process):
            asyncio.get_running_loop().call_later(_BETWEEN_LOOKS, self._watch, process)
        else:
            self._inbox.put_nowait(None)

    def publish(self, params: dict[str, object]) -> None:
        method = types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS
        self._send_data({"jsonrpc": self.VERSION, "method": method, "params": params})

    def _receive(self, body: bytes) -> None:
        try:
            data = json.loads(body)
        except (ValueError, RecursionError):
            return self._refuse({}, _Code.ParseError, "a message is not JSON, or is too long")
        if not isinstance(data, dict) or data.get("jsonrpc") != self.VERSION:
            return self._refuse(data, _Code.InvalidRequest, "a message is not JSON-RPC 2.0")
        method = data.get("method")
        if method == types.EXIT:
            return self._inbox.put_nowait(None)
        if self._shutdown or (self._workspace is None and method != types.INITIALIZE):
            if method and "id" in data:
                code = _Code.InvalidRequest if self._shutdown else _Code.ServerNotInitialized
                self._refuse(data, code, "the server is not running")
            return None
        if method and not self._handles(method):
            if "id" in data:
                self._refuse(data, _Code.MethodNotFound, f"there is no method {method}")
            return None
        try:
            message = self.structure_message(data)
        except JsonRpcException:
            return self._refuse(data, _Code.InvalidParams, f"{method or 'a reply'} is malformed")
        self.handle_message(message)
        return None

    def _handles(self, method: object) -> bool:
        return method in (*self.fm.features, *self.fm.builtin_features, types.CANCEL_REQUEST)

    def _refuse(self, data: Any, code: int, reason: str) -> None:
        if isinstance(data, dict) and "method" in data and type(data.get("id")) in (int, str):
            self._send_response(data["id"], error=types.ResponseError(code, reason))
        else:
            self.complain(f"Passed over: {reason}.")

    # Each open text is held once, in its workspace, so pygls is kept from making a copy.

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: Any) -> None:
        self.fm.features[types.TEXT_DOCUMENT_DID_OPEN](params)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: Any) -> None:
        self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE](params)


def bodies(stream: IO[bytes]) -> Iterator[bytes]:
    """One that is too long is read past, and given as empty."""
    length = None
    while line := stream.readline(_BLOCK):
        if found := _LENGTH.search(line):
            length = int(found[1])
        elif length is not None and not line.strip():
            if length <= MAX_MESSAGE:
                yield stream.read(length)
            else:
                yield b""
                while length and (block := stream.read(min(length, _BLOCK))):
                    length -= len(block)
            length = None


def _is_running(process: int) -> bool:
    if os.name == "posix":  # on Windows, any signal would end it
        with suppress(OSError, OverflowError):
            os.kill(process, 0)
            return True
    return False


def _take_stdout() -> Any:
    """From now on, whatever a library prints goes to stderr."""
    sys.stdout.flush()
    protocol = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return protocol
