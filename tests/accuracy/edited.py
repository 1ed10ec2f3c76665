"""`foretype check` on a folder of edited documents: as they are, and with mistakes planted."""

import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.accuracy.spelling import RIVALS
from tests.accuracy.words import WORD, changes, plain_words, rate, share

KNOWN_MISTAKES = "mistakes.tsv"  # file, line and word of each real one, which is no wrong flag
APART = 400  # characters between planted mistakes
SHORTEST_SLIP = 6
KEYBOARD = " qwertyuiop asdfghjkl zxcvbnm "
# Eight plain words in a row are prose in any markup, so no parser of ours has a say in the test.
RUN = re.compile(r"(?<= )(?=((?:[a-z']+ ){4})([a-z']+)(?: [a-z']+){3})")


class Planted(NamedTuple):
    line: int
    wrong: str
    right: str


def slip(word, chance):
    """One key missed, struck twice, struck beside or struck early, inside the word."""
    letters, at = list(word), chance.randint(1, len(word) - 2)
    key = KEYBOARD.index(word[at])
    match chance.randrange(4):
        case 0:
            del letters[at]
        case 1:
            letters[at] *= 2
        case 2:
            letters[at] = chance.choice((KEYBOARD[key - 1] + KEYBOARD[key + 1]).strip())
        case _:
            letters.insert(at + 1, letters.pop(at))
    return "".join(letters)


def plant(text, chance):
    """The text with mistakes in it, and what they are."""
    own_words, spoilt, planted, copied = set(plain_words(text)), "", [], 0
    for run in RUN.finditer(text):
        right, (start, end) = run[2], run.span(2)
        if start - copied < APART:
            continue
        if right in RIVALS:
            wrong = chance.choice(RIVALS[right])
        elif (
            len(right) < SHORTEST_SLIP
            or "'" in right
            or (wrong := slip(right, chance)) in own_words
        ):
            continue
        spoilt, copied = spoilt + text[copied:start] + wrong, end
        planted.append(Planted(spoilt.count("\n") + 1, wrong, right))
    return spoilt + text[copied:], planted


def _checked(texts, neural):
    """What is flagged in copies of some files, and each line that --fix changes."""
    with TemporaryDirectory() as scratch:
        # An empty home has no word lists to sway the result, but no neural member either.
        options = ["--neural"] if neural else []
        environment = os.environ | ({} if neural else {"FORETYPE_HOME": f"{scratch}/home"})

        def check(option):
            program = [sys.executable, "-c", "from tui.cli import main; main()", "check"]
            command = [*program, option, *options, *(f"{scratch}/{name}" for name in texts)]
            done = subprocess.run(command, capture_output=True, text=True, env=environment)
            if done.returncode > 1:
                sys.exit(done.stderr)
            return done.stdout

        for name, text in texts.items():
            Path(scratch, name).write_text(text, "utf-8")
        found = json.loads(check("--json"))
        check("--fix")
        fixed = {name: Path(scratch, name).read_text("utf-8") for name in texts}
    lines = {
        (name, number): (old, new)
        for name, text in texts.items()
        for pairs in [zip(text.split("\n"), fixed[name].split("\n"), strict=True)]
        for number, (old, new) in enumerate(pairs, 1)
        if old != new
    }
    return {(Path(each["path"]).name, each["line"], each["word"]) for each in found}, lines


def _changed_words(old, new):
    words = WORD.findall(old)
    found = [" ".join(words[change.start : change.stop]) for change in changes(old, new)]
    return found or [""]  # a change of case or punctuation counts too


def edited(folder, neural=False):
    texts = {path.name: path.read_text("utf-8") for path in folder.iterdir() if path.is_file()}
    rows = (row.split("\t") for row in texts.pop(KNOWN_MISTAKES, "").splitlines())
    real = {(name, int(line), word) for name, line, word in rows}
    words = sum(len(plain_words(text)) for text in texts.values())
    flags, lines = _checked(texts, neural)
    changed = [(*place, word) for place, pair in lines.items() for word in _changed_words(*pair)]
    row = {
        "Wrong changes": rate(sum(each not in real for each in changed), words, 10_000),
        "Wrong flags": rate(len(flags - real), words, 10_000),
    }

    spoilt = {name: plant(text, random.Random(name)) for name, text in texts.items()}
    flags, lines = _checked({name: text for name, (text, _) in spoilt.items()}, neural)
    slips, mended, swaps = [], [], []
    for name, (_, planted) in spoilt.items():
        for line, wrong, right in planted:
            (swaps if right in RIVALS else slips).append((name, line, wrong) in flags)
            if right not in RIVALS:
                made = changes(*lines.get((name, line), ("", "")))
                mended.append((right,) in {change.words for change in made})
    return row | {
        "Slips flagged": share(sum(slips), len(slips)),
        "Slips fixed": share(sum(mended), len(mended)),
        "Confusions flagged": share(sum(swaps), len(swaps)),
        "Words": f"{words:,}",
    }
