"""Usage: first_suggestion.py make run [VARIABLE=VALUE...]

Starts the editor on a terminal as a new user would, takes its first suggestion, saves and quits.
"""

import os
import pty
import select
import subprocess
import sys
import termios
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte

ROWS, COLUMNS = 24, 100
PATIENCE = 900  # seconds in all, most of them for pip
SAVE, QUIT = "\x13", "\x11"


def main(command, folder):
    note = folder / "note.txt"
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    terminal, far_end = pty.openpty()
    termios.tcsetwinsize(far_end, (ROWS, COLUMNS))
    process = subprocess.Popen(
        [*command, f"FILE={note}"],
        env=os.environ | {"TERM": "xterm-256color", "FORETYPE_HOME": str(folder / "home")},
        pass_fds=[far_end],
        preexec_fn=lambda: os.login_tty(far_end),
    )
    deadline = time.monotonic() + PATIENCE

    def shown():
        return "\n".join(screen.display)

    def press(keys, until):
        os.write(terminal, keys.encode())
        while True:
            ended = process.poll() is not None
            while select.select([terminal], [], [], 0.1)[0]:
                stream.feed(os.read(terminal, 1 << 16).replace(b"\x1b[<u", b""))  # pyte prints it
            if until():
                return
            if ended or time.monotonic() > deadline:
                process.kill()
                sys.exit(f"{shown()}\nThe editor did not answer {keys!r} as it should.")

    press("", until=lambda: "F1" in shown())
    press("Thank you very ", until=lambda: "Thank you very much" in shown())
    print(shown())
    press(f"\t{SAVE}", until=lambda: note.exists() and "very much" in note.read_text())
    press(QUIT, until=lambda: process.poll() == 0)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(sys.argv[1:], Path(scratch))
