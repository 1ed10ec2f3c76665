"""Adding a corpus in another process, so that the user can go on typing.

The child reads one JSON request from standard input, and writes a JSON line for each step.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from corpora.library.catalogue import Library, Report
from lm.base.errors import ForetypeError


class Progress(NamedTuple):
    """A job is over when it has a report or an error."""

    fraction: float
    stage: str
    report: Report | None = None
    error: str | None = None


class TrainingJob:
    """`Library.add`, watched from outside. `options` are its keyword arguments."""

    def __init__(self, name: str, sources: Iterable[str | Path], **options: Any) -> None:
        self.name = name
        # The child has no standard input to spare, so "-" is the file of that name.
        paths = ["./-" if source == "-" else str(source) for source in sources]
        self._request = {"name": name, "sources": paths, **options}
        self._progress = Progress(0.0, "Starting")
        self._process: subprocess.Popen[bytes] | None = None
        self._cancelled = False

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def start(self) -> None:
        # -P: a folder named "corpora" where the user works must not be imported.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "corpora.library.training"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        threading.Thread(target=self._follow, args=[self._process], daemon=True).start()

    def poll(self) -> Progress:
        """The latest news. It never waits."""
        return self._progress

    def cancel(self) -> None:
        self._cancelled = True
        if self._process:
            self._process.terminate()

    def _follow(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        last: dict[str, Any] = {}
        with suppress(OSError, ValueError), process:  # a killed child breaks off anywhere
            process.stdin.write(json.dumps(self._request).encode() + b"\n")
            process.stdin.flush()
            for line in process.stdout:
                last = json.loads(line)
                if "stage" in last:
                    self._progress = Progress(**last)
        if "report" in last:
            self._progress = Progress(1.0, "Done", Report(*last["report"]))
        elif self._cancelled:
            self._progress = self._progress._replace(stage="Cancelled", error="Cancelled.")
        else:
            error = last.get("error", f"training stopped unexpectedly (status {process.wait()})")
            self._progress = self._progress._replace(stage="Failed", error=error)


def _work() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # unwinds, so no file is left
    request = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)  # keystrokes come first
    try:
        _send(report=Library().add(**request, progress=lambda f, s: _send(fraction=f, stage=s)))
    except (ForetypeError, OSError) as error:
        _send(error=str(error))
    except MemoryError:
        _send(error="not enough memory to train this corpus")


def _stop_with_parent() -> None:
    os.read(0, 1)  # returns when the parent's end of the pipe closes
    os.kill(os.getpid(), signal.SIGTERM)


def _send(**message: Any) -> None:
    print(json.dumps(message), flush=True)


if __name__ == "__main__":
    _work()
