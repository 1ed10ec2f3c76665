"""What all commands have in common: help, errors, signals and pipes."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.shell_completion import ShellComplete

from tui.cli import COMMANDS, main

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")


def test_help_names_every_command_and_gives_examples(foretype):
    text = foretype("--help").stdout
    assert all(f"\n  {name} " in text for name in COMMANDS)
    assert "Examples:" in text


def test_version(foretype):
    assert foretype("--version").stdout.startswith("foretype 0.")


@pytest.mark.parametrize("arguments", [[], ["notes.txt"], ["--private", "notes.txt"]])
def test_what_is_no_command_goes_to_the_editor(foretype, monkeypatch, arguments):
    @click.command(context_settings={"ignore_unknown_options": True})
    @click.argument("given", nargs=-1)
    def edit(given):
        print("editing", *given)

    monkeypatch.setattr("tui.cli.edit.edit", edit)
    assert foretype(*arguments).stdout.split() == ["editing", *arguments]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chek", "notes.txt"], "Did you mean 'check'?"),
        (["predict"], "foretype predict --help"),
        (["predict", "a", "-k", "0"], "0 is not in the range"),
        (["predict", "a", "-m", "nothing"], "no corpus is called nothing"),
        (["predict", "a", "-m", "gone.ftm"], "gone.ftm: No such file"),
        (["predict", "a", "-m", "prose:much"], "the weight must be a number"),
        (["corpus", "add", "mine", ""], "name is empty"),
        (["words", "learning", "maybe"], "'maybe' is not one of"),
        (["words", "export", "no/folder.txt"], "no/folder.txt: No such file"),
    ],
)
def test_mistakes_get_one_line(refused, arguments, cause):
    assert cause in refused(*arguments)


def test_users_text_is_never_a_terminal_escape(foretype, refused, owls):
    assert "␛[2J␊" in refused("check", "-m", owls, "\x1b[2J\n.txt")
    assert "␛]0;title␇" in foretype("rank", "-m", owls, "owls \x1b]0;title\x07").stdout
    assert "\x9b" not in foretype("rank", "-m", owls, "owls \x9b2J", "--json").stdout


def test_shell_completion(foretype, owls):
    def complete(*words):
        items = ShellComplete(main, {}, "foretype", "").get_completions(list(words[:-1]), words[-1])
        return [item.value if item.type == "plain" else item.type for item in items]

    assert "_FORETYPE_COMPLETE" in foretype("completion", "zsh").stdout
    assert complete("pre") == ["predict"]
    assert complete("notes") == ["file"]
    assert complete("predict", "-m", "ow") == ["owls"]
    assert complete("corpus", "remove", "ow") == ["owls"]


def test_predict_imports_only_what_it_needs(program, owls):
    command = [program[0], "-X", "importtime", *program[1:], "predict", "-m", owls, "Owls "]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    heavy = "charset_normalizer lxml multiprocessing rich sqlite3 textual urllib.request zipfile"
    assert "numpy" in imported
    assert imported.isdisjoint(heavy.split())


@posix
def test_a_closed_pipe_ends_a_command_quietly(program, owls):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*program, "corpus", "list"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", -2), ("SIGTERM", 143)])
def test_a_signal_while_saving_is_quiet_and_leaves_no_file(program, owls, home, name, status):
    number = getattr(signal, name)
    in_mid_save = (
        "import os, signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
        f"os.fsync = lambda _: signal.raise_signal({number}); "
    )
    command = [*program[:2], in_mid_save + program[2], "corpus", "add", "more", "owls.txt"]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"", b"")
    assert [path.name for path in Path(home, "corpora").iterdir()] == ["owls.ftm"]
