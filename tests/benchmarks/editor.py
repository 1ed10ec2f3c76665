"""Key to screen, through a real pseudo-terminal, beside Textual's TextArea with nothing added.

    python tests/benchmarks/editor.py TEXT [--neural FOLDER] [--keys N]

TEXT is any prose; documents of 20 kB and 1 MB are made of it, plain and as Markdown. FOLDER is the
`neural` folder of a data folder in which the model is installed. A key's time runs from writing it
to reading the output that shows it.
"""

import argparse
import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.terminal import FORETYPE, PYTHON, Terminal

BARE = (
    f"{PYTHON} -c 'import sys, textual.app, textual.widgets as w\n"
    "class Bare(textual.app.App):\n"
    "  def compose(self): yield w.TextArea(open(sys.argv[1]).read())\n"
    "Bare().run()'"
)
TITLE = "Where it begins"
SENTENCE = "please let me know if you have any questions about the report that we sent on time "
MARKDOWN = [
    "## {:.40}",
    "{}",
    "- **Note** {}",
    "> {}",
    "```\n{:.60}\n```",
    "See `code` and [a](b). {}",
]
BETWEEN_KEYS, QUIET = 0.04, 0.003


def document(prose, size, is_markdown):
    paragraphs = [" ".join(each.split()) for each in prose.split("\n\n") if each.strip()]
    parts, shapes = [f"\n\n{TITLE}"], itertools.cycle(MARKDOWN if is_markdown else ["{}"])
    endless = itertools.cycle(paragraphs)
    while size > 0:
        parts.append(next(shapes).format(next(endless)))
        size -= len(parts[-1])
    return "\n\n".join(parts)


def time_key(terminal, key):
    """Output is stamped as it comes and parsed afterwards, so that the parser is not timed."""
    cursor, rows = terminal.screen.cursor, terminal.screen.buffer
    before, start = (cursor.x, cursor.y), time.perf_counter()
    terminal.send(key)
    while time.perf_counter() < start + 10:
        chunks = []
        while data := terminal.receive(QUIET if chunks else 1):
            chunks.append((time.perf_counter(), data))
        shown = None
        for stamp, data in chunks:
            terminal.draw(data)
            has_moved = (cursor.x, cursor.y) != before
            if has_moved and key in (" ", rows[cursor.y][cursor.x - 1].data):
                shown = shown or stamp
        if shown:
            terminal.rest(BETWEEN_KEYS)
            return 1000 * (shown - start)
    raise TimeoutError(terminal.text)


def measure(command, ready, keys):
    start = time.perf_counter()
    terminal = Terminal(command, (100, 30))
    try:
        terminal.sees(TITLE)
        painted = 1000 * (time.perf_counter() - start)
        terminal.sees(ready)
        terminal.rest(1)
        typed = itertools.islice(itertools.cycle(SENTENCE), keys)
        times = sorted(time_key(terminal, key) for key in typed)
        status = Path(f"/proc/{terminal.process.pid}/status")
        kilobytes = int(status.read_text().split("VmRSS:")[1].split()[0]) if status.exists() else 0
        return painted, statistics.median(times), times[int(0.95 * keys)], kilobytes / 1024
    finally:
        terminal.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--neural", type=Path)
    parser.add_argument("--keys", type=int, default=80)
    options = parser.parse_args()
    prose = options.text.read_text("utf-8")
    editors = {"bare": (BARE, TITLE), "Foretype": (f"{FORETYPE} --no-neural", "everyday")}
    if options.neural:
        editors["with neural"] = f"{FORETYPE} --neural", "neural +"
    print(
        "| Document | Editor | First paint | Key, median | 95th percentile | Of bare | Resident |"
    )
    print("| --- " * 7 + "|")
    for (label, size), name in itertools.product(
        [("20 kB", 20_000), ("1 MB", 1_000_000)], ["text.txt", "notes.md"]
    ):
        floor = None
        for editor, (command, ready) in editors.items():
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, name).write_text(document(prose, size, name.endswith("md")), "utf-8")
                if options.neural:
                    Path(folder, "neural").symlink_to(options.neural.resolve())
                line = f"FORETYPE_HOME={folder} exec {command} {folder}/{name}"
                painted, median, slow, megabytes = measure(line, ready, options.keys)
            floor = floor or median
            print(
                f"| {label}, {name} | {editor} | {painted:.0f} ms | {median:.1f} ms "
                f"| {slow:.1f} ms | {median / floor:.0%} | {megabytes:.0f} MB |",
                flush=True,
            )


if __name__ == "__main__":
    main()
