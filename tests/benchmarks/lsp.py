"""Time the language server from a client's side, beside Harper, with n-grams alone.

    python tests/benchmarks/lsp.py TEXT... [--harper PYTHON]

The texts are joined, and repeated if need be, to make documents of 5 kB, 100 kB and 1 MB. PYTHON is
an interpreter that has harper-py. Memory and idle time are read from /proc, so need Linux.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from tui.lsp.connection import bodies

HARPER = """
import harper, sys, time
linter, text = harper.Linter(), sys.stdin.read()
linter.lint(text)
for at in (20_000, 50_000, 80_000):
    text = text[:at] + " recieved " + text[at:]
    start = time.perf_counter()
    linter.lint(text)
    print(time.perf_counter() - start)
"""


class Client:
    """As thin as can be, so that the time is the server's and the pipe's."""

    def __init__(self, **options):
        foretype = shutil.which("foretype", path=Path(sys.executable).parent) or "foretype"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen([foretype, "lsp"], **pipes)
        self._messages, self._asked = map(json.loads, bodies(self.process.stdout)), 0
        self.texts, self._version = {}, 0
        capabilities = {"general": {"positionEncodings": ["utf-32"]}}
        self.ask("initialize", capabilities=capabilities, initializationOptions=options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        self.process.wait()

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def ask(self, method, **params):
        self._asked += 1
        self.send(id=self._asked, method=method, params=params)
        return next(each for each in self._messages if each.get("id") == self._asked)["result"]

    def open(self, uri, text):
        self.texts[uri] = text
        item = {"uri": uri, "languageId": "markdown", "version": 0, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})
        self.diagnostics(lambda found: found["uri"] == uri)

    def wait_until_idle(self):
        before = None
        while before != (before := self.processor_time()):
            time.sleep(0.5)

    def place(self, uri, offset):
        text = self.texts[uri]
        return {
            "line": text.count("\n", 0, offset),
            "character": offset - text.rfind("\n", 0, offset) - 1,
        }

    def change(self, uri, offset, inserted):
        """The message that inserts text, so that making it is not timed."""
        place, text = self.place(uri, offset), self.texts[uri]
        self.texts[uri], self._version = text[:offset] + inserted + text[offset:], self._version + 1
        changes = [{"range": {"start": place, "end": place}, "text": inserted}]
        params = {"textDocument": {"uri": uri, "version": self._version}, "contentChanges": changes}
        return {"method": "textDocument/didChange", "params": params}

    def diagnostics(self, is_awaited):
        published = (each["params"] for each in self._messages if "method" in each)
        return next(each for each in published if "diagnostics" in each and is_awaited(each))

    def processor_time(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def edits(client, uri):
    """Seconds from typing a word into a sentence to the diagnostics of that version."""
    chance, times = random.Random(1), []
    for _ in range(40):
        text = client.texts[uri]
        at = text.find(" the ", chance.randrange(len(text) * 9 // 10)) + 1
        change = client.change(uri, at, "recieved ")
        version = change["params"]["textDocument"]["version"]
        start = time.perf_counter()
        client.send(**change)
        client.diagnostics(lambda found, version=version: found.get("version") == version)
        times.append(time.perf_counter() - start)
        time.sleep(0.05)
    return median(times)


def completions(client, uri, typed):
    """Seconds from sending each key to having its menu."""
    times, at = [], len(client.texts[uri])
    client.send(**client.change(uri, at, "\n\n"))
    for offset, key in enumerate(typed, at + 2):
        change, place = client.change(uri, offset, key), client.place(uri, offset + 1)
        start = time.perf_counter()
        client.send(**change)
        client.ask("textDocument/completion", textDocument={"uri": uri}, position=place)
        times.append(time.perf_counter() - start)
        time.sleep(0.03)
    worst = quantiles(times, n=100)[98]
    return f"{median(times) * 1000:.1f} ms; 99th percentile {worst * 1000:.1f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--harper", default=sys.executable)
    arguments = parser.parse_args()
    text = "\n\n".join(path.read_text("utf-8") for path in arguments.texts)
    text = "\n\n".join([text] * (1_000_000 // len(text) + 1))
    sizes = {"5 kB": 5000, "100 kB": 100_000, "1 MB": 1_000_000}
    typed = " ".join(re.findall(r"[A-Za-z][a-z']*[.,]?", text[-5000:]))[:250]
    print("| Job | Figure |\n| --- | --- |")
    waits = {}
    with Client() as client:
        for name, size in sizes.items():
            client.open(uri := f"untitled:{size}", text[:size])
            client.wait_until_idle()
            print(f"| Key to completion, {name} | {completions(client, uri, typed)} |")
        settings = {"settings": {"patience": 0}}
        client.send(method="workspace/didChangeConfiguration", params=settings)
        for name, size in sizes.items():
            client.wait_until_idle()
            waits[name] = edits(client, f"untitled:{size}")
            ratio = f"{waits[name] / waits['5 kB']:.2f} times 5 kB's"
            print(f"| Edit to diagnostics, {name} | {waits[name] * 1000:.1f} ms, {ratio} |")
    with Client() as client:
        for number in range(50):
            client.open(uri := f"untitled:{number}", text[number * 20_000 :][:20_000])
            place = client.place(uri, client.texts[uri].find(" the ") + 1)
            client.ask("textDocument/completion", textDocument={"uri": uri}, position=place)
        client.wait_until_idle()
        print(f"| Peak memory, 50 open files of 20 kB | {client.megabytes():.0f} MB |")
        before = client.processor_time()
        time.sleep(5)
        print(f"| Processor time in 5 idle seconds | {client.processor_time() - before:.2f} s |")
    command = [arguments.harper, "-c", HARPER]
    harper = subprocess.run(command, input=text[:100_000].encode(), capture_output=True)
    if harper.returncode:
        return print("harper-py is not installed: skipped")
    seconds = median(map(float, harper.stdout.split()))
    ratio = f"{seconds / waits['100 kB']:.0f} times as long"
    return print(f"| Harper lints the edited 100 kB again | {seconds * 1000:.0f} ms, {ratio} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FORETYPE_HOME"] = home  # default settings
        main()
