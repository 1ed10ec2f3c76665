"""Key to screen, through a real pseudo-terminal, beside Textual's TextArea with nothing added.

    python tests/benchmarks/editor.py TEXT [--neural FOLDER] [--keys N]

TEXT is any prose; documents of 20 kB and 1 MB are made of it, plain and as Markdown. FOLDER is the
`neural` folder of a data folder in which the model is installed. A key's time runs from writing it
to reading the output that shows it. Times are the median and the 95th percentile.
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
BETWEEN_KEYS, PATIENCE = 0.08, 10  # seconds
SIZE, BAR = (100, 30), 27


def document(prose, size, is_markdown):
    paragraphs = [" ".join(each.split()) for each in prose.split("\n\n") if each.strip()]
    parts, shapes = [f"\n\n{TITLE}"], itertools.cycle(MARKDOWN if is_markdown else ["{}"])
    endless = itertools.cycle(paragraphs)
    while size > 0:
        parts.append(next(shapes).format(next(endless)))
        size -= len(parts[-1])
    return "\n\n".join(parts)


def row(terminal, y):
    cells = terminal.screen.buffer[y]
    return "".join(cells[x].data for x in range(SIZE[0])).strip()


def time_key(terminal, key, has_bar):
    """Milliseconds until the key is shown, and until its suggestions are.

    Output is stamped as it comes and parsed afterwards, so that the parser is not timed.
    """
    cursor, rows = terminal.screen.cursor, terminal.screen.buffer
    before, title, start = (cursor.x, cursor.y), row(terminal, 0), time.perf_counter()
    terminal.send(key)
    shown = offered = None
    while not (shown and (offered or not has_bar)):
        assert time.perf_counter() < start + PATIENCE, terminal.text
        chunks = []
        while data := terminal.receive(BETWEEN_KEYS):
            chunks.append((1000 * (time.perf_counter() - start), data))
        for stamp, data in chunks:
            terminal.draw(data)
            has_moved = (cursor.x, cursor.y) != before
            if has_moved and key in (" ", rows[cursor.y][cursor.x - 1].data):
                shown = shown or stamp
                # The title, which gives the column, is painted together with the bar.
                if row(terminal, 0) != title and row(terminal, BAR):
                    offered = offered or stamp
    return shown, offered


def measure(command, ready, keys):
    start = time.perf_counter()
    terminal = Terminal(command, SIZE)
    try:
        terminal.sees(TITLE)
        painted = 1000 * (time.perf_counter() - start)
        terminal.sees(ready)
        terminal.until(lambda: row(terminal, BAR) or ready == TITLE)
        terminal.rest(1)
        typed = itertools.islice(itertools.cycle(SENTENCE), keys)
        shown, offered = zip(
            *(time_key(terminal, key, ready != TITLE) for key in typed), strict=True
        )
        status = Path(f"/proc/{terminal.process.pid}/status")
        kilobytes = int(status.read_text().split("VmRSS:")[1].split()[0]) if status.exists() else 0
        return painted, shown, offered if ready != TITLE else (), kilobytes / 1024
    finally:
        terminal.close()


def summary(times):
    if not times:
        return "–"
    return f"{statistics.median(times):.1f}, {sorted(times)[int(0.95 * len(times))]:.1f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path)
    parser.add_argument("--neural", type=Path)
    parser.add_argument("--keys", type=int, default=60)
    options = parser.parse_args()
    prose = options.text.read_text("utf-8")
    editors = {"bare": (BARE, TITLE), "Foretype": (f"{FORETYPE} --no-neural", "everyday")}
    if options.neural:
        editors["with neural"] = f"{FORETYPE} --neural", "neural +"
    print("| Document | Editor | First paint | Key | Of bare | Suggestions | Resident |")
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
                painted, shown, offered, megabytes = measure(line, ready, options.keys)
            median = statistics.median(shown)
            floor = floor or median
            print(
                f"| {label}, {name} | {editor} | {painted:.0f} ms | {summary(shown)} "
                f"| {median / floor:.0%} | {summary(offered)} | {megabytes:.0f} MB |",
                flush=True,
            )


if __name__ == "__main__":
    main()
