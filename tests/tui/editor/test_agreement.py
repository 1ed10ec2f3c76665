"""After any edits, the editor, `check` and Python find the same issues in a text."""

import json
import random

import pytest
from click.testing import CliRunner

import lm
from corpora.bundle import load_bundled
from tui.cli import main

PIECES = [
    *[
        "I think there okay. ",
        "You will recieve it. ",
        "We sold the the boat",
        " teh ",
        "Tarnwyck ",
    ],
    *["the colour of my neighbour ", "Je ne sais pas pourquoi. ", "[sic]", "é😀", "foretype: off"],
    *["\n", "\n\n", " ", "> ", "# ", "```\n", "`", "*", "<!--", "-->", "$", '"""', "    ", ".. "],
]
NAMES = {
    "a.txt": "text",
    "a.md": "markdown",
    "a.rst": "rst",
    "a.html": "html",
    "a.tex": "latex",
    "a.py": "python",
    "COMMIT_EDITMSG": "commit",
}


def outline(issues):
    return [(i.start, i.end, i.kind, i.certain, list(map(str, i.alternatives))) for i in issues]


@pytest.mark.parametrize("name", NAMES)
async def test_every_front_end_finds_the_same(editor, folder, name):
    chance, found = random.Random(name), 0
    async with editor("# You will recieve it.\n\nIt is neccessary.\n", name, "prose") as writer:
        for _ in range(6):
            for _ in range(8):
                start = chance.randint(0, len(writer.text))
                end = min(start + chance.choice([0, 0, 1, 9]), len(writer.text))
                writer.desk.buffer.replace(start, end, chance.choice(PIECES))
                await writer.desk.workspace.checked(start, start)
            in_editor = outline(await writer.desk.workspace.checked())
            in_python = lm.Assistant(load_bundled("prose")).check(writer.text, NAMES[name])
            assert in_editor == outline(in_python), writer.text

            (copy := folder.parent / name).write_text(writer.text, "utf-8")
            printed = CliRunner().invoke(main, ["check", "--json", "-m", "prose", str(copy)]).stdout
            fields = "start", "end", "kind", "certain", "alternatives"
            assert in_editor == [tuple(map(each.get, fields)) for each in json.loads(printed)]
            found += len(in_editor)
    assert found
