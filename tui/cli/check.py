"""`foretype check`: spelling in files, folders and pipes."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import click

import lm
from corpora.library.mix import Mix
from corpora.profile import Profile
from corpora.storage.decoding import Decoded
from corpora.storage.folders import walk
from lm.base.errors import ForetypeError
from lm.base.files import atomic_write
from lm.writing.spelling.issues import UNKNOWN_WORD
from tui.cli.exits import FAILED, FOUND_ISSUES
from tui.cli.findings import Finding, diff, findings
from tui.cli.inputs import STDIN, is_piped, name_of, read_input
from tui.cli.options import json_option, model_option
from tui.cli.output import complain, note, note_skipped, say, say_json
from tui.messages import counted, explain
from tui.workspace.choices import load_model

# In a folder only these are checked, since a fix must never land in code.
_PROSE_FILE = re.compile(
    r".*\.(txt|text|md|markdown|mdown|mkd|rst|adoc|org)|readme|changelog|news", re.IGNORECASE
)


@click.command()
@click.argument("paths", metavar="[FILE]...", nargs=-1, type=click.Path(readable=False))
@click.option("--fix", is_flag=True, help="Apply the confident fixes. A pipe's go to stdout.")
@click.option("--diff", "as_diff", is_flag=True, help="Show the confident fixes as a patch.")
@click.option("--no-unknown", is_flag=True, help="Leave out words that have no confident fix.")
@model_option
@json_option
def check(
    paths: tuple[str, ...],
    fix: bool,
    as_diff: bool,
    no_unknown: bool,
    mix: Mix | None,
    as_json: bool,
) -> None:
    """Find misspelt and confused words, as path:line:column.

    A FILE may be a folder, or - for standard input. The exit status is 1 if there are findings,
    fixed or not, and 2 if a file could not be read or written.

    \b
    Examples:
      foretype check README.md docs
      foretype check --diff letter.txt
      echo "I think there okay" | foretype check --fix
    """
    if not paths and not is_piped():
        raise click.UsageError("Name files or folders, or pipe text in.")
    paths = paths or (STDIN,)
    is_filter = fix and STDIN in paths
    if as_json + as_diff + is_filter > 1:
        raise click.UsageError("Only one of --json, --diff and a pipe's --fix can have stdout.")
    assistant = Profile(private=True).assistant(load_model(mix), learned=False)
    found: list[Finding] = []
    failures: list[str] = []

    def fail(message: str) -> None:
        failures.append(message)
        complain(message)

    for source in _files(paths, fail):
        try:
            document = read_input(source)
            issues = assistant.check(document.text)
            issues = [issue for issue in issues if issue.kind != UNKNOWN_WORD or not no_unknown]
            in_file = findings(name_of(source), document.text, issues)
            found += in_file
            if as_diff:
                sys.stdout.buffer.write(diff(name_of(source), document, issues))
            elif not as_json:
                for finding in in_file:
                    (note if is_filter else say)(str(finding))
            if fix:
                _fix(source, document, issues)
        except BrokenPipeError:
            raise
        except (ForetypeError, OSError) as error:
            fail(explain(error))
    if as_json:
        say_json([finding._asdict() for finding in found])
    sys.exit(FAILED if failures else FOUND_ISSUES if found else 0)


def _files(paths: tuple[str, ...], fail: Callable[[str], None]) -> Iterator[str]:
    for path in dict.fromkeys(paths):
        if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 (this one never raises)
            yield path
            continue
        skipped: list[str] = []
        files = walk(Path(path), fail, skipped.append)
        prose = [str(file) for file in files if _PROSE_FILE.fullmatch(file.name)]
        note_skipped(skipped if prose else [*skipped, f"{path}: no text or Markdown files"])
        yield from prose


def _fix(source: str, document: Decoded, issues: list[lm.Issue]) -> None:
    try:
        fixed = document.encode(lm.apply_fixes(document.text, issues))
    except UnicodeEncodeError as error:
        lacking = error.object[error.start]
        problem = f"not fixed, as {document.encoding} has no '{lacking}'"
        raise ForetypeError(f"{name_of(source)}: {problem}") from None
    if source == STDIN:
        sys.stdout.buffer.write(fixed)
    elif count := sum(issue.kind != UNKNOWN_WORD for issue in issues):
        _replace(Path(source), document.encode(document.text), fixed)
        note(f"{source}: fixed {counted(count, 'mistake')}")


def _replace(path: Path, old: bytes, new: bytes) -> None:
    # Replacing needs only the folder's permission, so the file's own is asked here.
    if not (path.is_file() and os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise ForetypeError(f"{path}: not fixed, as it is read-only")
    try:
        with atomic_write(path) as file:
            file.write(new)
            if path.read_bytes() != old:
                raise ForetypeError(f"{path}: not fixed, as it changed while it was checked")
    except OSError as error:
        raise ForetypeError(f"{path}: not fixed ({error.strerror})") from None
