"""What no client library would send."""

import io
import json
import subprocess
import sys

import pytest

from tui.lsp import connection

START = {"id": 0, "method": "initialize", "params": {"capabilities": {}}}
ITEM = {"uri": "untitled:a", "languageId": "text", "version": 1, "text": "Thank you very "}
PLACE = {"textDocument": {"uri": "untitled:a"}, "position": {"line": 0, "character": 15}}


def framed(message):
    if isinstance(message, dict):
        message = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(message), message)


@pytest.fixture
def server(server_command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(server_command, **pipes) as process:
        yield process
        process.kill()


def send(server, *messages):
    server.stdin.write(b"".join(map(framed, messages)))
    server.stdin.flush()


def read_until(server, number):
    messages = []
    for body in connection.bodies(server.stdout):
        messages.append(json.loads(body))
        if messages[-1].get("id") == number:
            return messages
    raise AssertionError(messages)


def test_bad_messages_get_an_error_or_a_notice_and_the_server_goes_on(server):
    send(server, {"id": 1, "method": "textDocument/hover", "params": PLACE}, START)
    send(server, b"{not json", b"{nor this", b"[1]", b"\xff\xfe\xfd")
    send(server, {"id": 2, "method": "textDocument/hover", "params": {"position": "here"}})
    send(server, {"id": 3, "method": "no/such"}, {"method": "$/unknown"})
    send(server, {"method": "textDocument/didChange", "params": {}})
    send(server, {"method": "textDocument/didOpen", "params": {"textDocument": ITEM}})
    send(server, {"id": 4, "method": "textDocument/completion", "params": PLACE})
    send(server, {"method": "$/cancelRequest", "params": {"id": 4}})  # as the model is loading
    send(server, {"id": 5, "method": "textDocument/completion", "params": PLACE})
    messages = read_until(server, 5)
    errors = {each["id"]: each["error"]["code"] for each in messages if "error" in each}
    assert errors == {1: -32002, 2: -32602, 3: -32601, 4: -32800}
    assert [each.get("method") for each in messages].count("window/showMessage") == 3
    assert messages[-1]["result"]["items"][0]["label"] == "much"
    send(server, {"id": 6, "method": "shutdown"}, {"method": "exit"})
    assert (server.wait(60), server.stderr.read()) == (0, b"")


def test_it_ends_with_its_input(server):
    send(server, START)
    server.stdin.close()
    assert server.wait(60) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_it_ends_with_its_client_though_the_input_stays_open(server):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as client:
        send(server, {**START, "params": {"capabilities": {}, "processId": client.pid}})
        read_until(server, 0)
        client.kill()
    assert server.wait(60) == 1


def test_framing_recovers_from_a_wrong_or_huge_length(monkeypatch):
    monkeypatch.setattr(connection, "MAX_MESSAGE", 9)
    stream = b"content-length: 2\r\n\r\nshort" + framed(b"far too long") + framed(b"whole")
    assert list(connection.bodies(io.BytesIO(stream))) == [b"sh", b"", b"whole"]
