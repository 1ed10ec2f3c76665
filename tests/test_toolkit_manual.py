"""The examples on the toolkit's pages run as they are written."""

import doctest
import gzip
import json
import os
import re
import shlex
from pathlib import Path
from pydoc_data.topics import topics

import pytest
from click.testing import CliRunner

from tui.cli import main

DOCS = Path(__file__).parents[1] / "docs"
REAL_HOME = os.environ.get("FORETYPE_REAL_HOME")


def read(page):
    return (DOCS / f"{page}.md").read_text(encoding="utf-8")


def foretype(command):
    result = CliRunner().invoke(main, shlex.split(command)[1:], catch_exceptions=False)
    assert result.exit_code == 0, f"{command}\n{result.stderr}"
    return result.stdout


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def files():
    """What the pages' commands read."""
    text = topics["specialnames"]
    texts = ["corpus.txt", "test.txt", "words.txt", "posts.txt", "french.txt", "spanish.txt"]
    for name in [*texts, "notes/a", "disputed/a", "hamilton/a", "madison/a"]:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text[-3000:], encoding="utf-8")
    packed = {"1gms.gz": "a\t2", "2gms.gz": "a a\t1", "crawl.jsonl.gz": json.dumps({"text": "a"})}
    for name, line in packed.items():
        Path(name).write_bytes(gzip.compress(line.encode()))


@pytest.mark.parametrize("page", ["tutorial", "python", "kenlm-nltk"])
def test_the_python_examples(page, monkeypatch):
    text = read(page)
    if REAL_HOME:
        monkeypatch.setenv("FORETYPE_HOME", REAL_HOME)
    else:
        text = re.sub(r"```pycon[^`]*neural_model[^`]*```", "", text)
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted > 15 and not failed


@pytest.mark.parametrize(
    ("page", "pattern"),
    [("toolkit", r"(?m)^foretype .*"), ("kenlm-nltk", r"(?<=\| `)foretype [^`]*")],
)
def test_the_commands(page, pattern, files):
    commands = re.findall(pattern, read(page))
    assert len(commands) > 8
    for command in commands:
        foretype(command)


def test_the_tables_of_counts_are_those_that_are_printed():
    ((command, shown),) = re.findall(r"```console\n\$ (.*)\n([^`]*)```", read("toolkit"))
    assert foretype(command) == shown
