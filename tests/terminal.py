"""A shell command in a real pseudo-terminal, and the screen that its output draws."""

import os
import pty
import select
import shlex
import subprocess
import sys
import termios
import time

import pyte

PYTHON = shlex.quote(sys.executable)
FORETYPE = f"{PYTHON} -c 'from tui.cli import main; main()'"
PATIENCE = 60


class Terminal:
    def __init__(self, command, size=(80, 24)):
        self.screen, self.output = pyte.Screen(*size), b""
        self._stream = pyte.ByteStream(self.screen)
        self.fd, far_end = pty.openpty()
        termios.tcsetwinsize(far_end, size[::-1])
        self.process = subprocess.Popen(
            ["sh", "-c", command],
            env=os.environ | {"TERM": "xterm-256color"},
            pass_fds=[far_end],
            preexec_fn=lambda: os.login_tty(far_end),
        )
        os.close(far_end)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        os.write(self.fd, keys.encode(errors="surrogateescape"))

    def receive(self, timeout):
        if not select.select([] if self.fd is None else [self.fd], [], [], timeout)[0]:
            return b""
        try:
            return os.read(self.fd, 1 << 16)
        except OSError:
            return b""

    def draw(self, data):
        self.output += data
        self._stream.feed(data.replace(b"\x1b[<u", b""))  # which pyte would print
        return bool(data)

    def rest(self, seconds):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.draw(self.receive(left))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while self.draw(self.receive(0.01)) or not condition():
            assert time.monotonic() < deadline, self.text

    def sees(self, text):
        self.until(lambda: text in self.text)

    def status(self):
        self.until(lambda: self.process.poll() is not None)
        return self.process.returncode

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def close(self):
        self.process.kill()
        self.process.wait()
        self.hang_up()
