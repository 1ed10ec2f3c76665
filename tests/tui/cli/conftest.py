import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tui.cli import main


@pytest.fixture
def foretype(tmp_path, monkeypatch):
    """Run a command in this process, in an empty folder."""
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)

    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)

    return run


@pytest.fixture
def refused(foretype):
    """Run a command that must fail in one line, and return the line."""

    def run(*arguments, stdin=None):
        result = foretype(*arguments, stdin=stdin)
        assert (result.exit_code, result.stdout) == (2, "")
        (line,) = result.stderr.splitlines()
        return line

    return run


@pytest.fixture
def owls(foretype):
    """The name of a small corpus in the library."""
    Path("owls.txt").write_text("Owls hunt mice at night. Owls hunt mice. Owls sleep by day.\n")
    assert foretype("corpus", "add", "owls", "owls.txt").exit_code == 0
    return "owls"


@pytest.fixture
def program():
    """How to start Foretype as a process of its own."""
    return [sys.executable, "-c", "from tui.cli import main; main(prog_name='foretype')"]
