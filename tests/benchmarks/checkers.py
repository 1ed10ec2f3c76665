"""Time `foretype check` beside Harper and hunspell on a file of prose, each as a whole process.

    python tests/benchmarks/checkers.py TEXT

A peer that isn't installed is skipped.
"""

import os
import shutil
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

HARPER = "import harper, sys; print(len(harper.Linter().lint(sys.stdin.read())))"


def measure(command, text):
    """Seconds, and peak megabytes."""
    start = time.perf_counter()
    with text.open("rb") as source:
        process = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL)
        usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - start, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


if __name__ == "__main__":
    foretype = shutil.which("foretype", path=Path(sys.executable).parent) or "foretype"
    checkers = {
        "foretype check": [foretype, "check", "-"],
        "Harper": find_spec("harper") and [sys.executable, "-c", HARPER],
        "hunspell -a": shutil.which("hunspell")
        and ["hunspell", "-a", "-d", "en_US", "-i", "utf-8"],
    }
    for name, command in checkers.items():
        if command:
            print(
                "| {} | {:.1f} s | {:.0f} MB |".format(name, *measure(command, Path(sys.argv[1])))
            )
        else:
            print(f"{name} is not installed: skipped")
