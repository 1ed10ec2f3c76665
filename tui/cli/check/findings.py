"""A file's issues by line and column, in each form that people and programs read."""

from __future__ import annotations

import os
import re
import sys
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

import click

import lm
from lm.writing.spelling.issues import UNKNOWN_WORD
from tui.messages import printable

_GUESSES = 3  # shown for an unknown word
_LINE_END = re.compile(r"\r\n?|\n")
_AROUND = 200  # characters of its line that a finding keeps on each side


class Finding(NamedTuple):
    path: str
    line: int  # from 1
    column: int  # from 1, in characters
    issue: lm.Issue
    before: str  # on its line
    written: str
    after: str

    @property
    def word(self) -> str:
        return " ".join(self.written.split())

    @property
    def summary(self) -> str:
        kind, alternatives = self.issue.kind, self.issue.alternatives
        if kind != UNKNOWN_WORD:
            return f"{kind}: {self.word} -> {' '.join(alternatives[0].split())}"
        guesses = f" ({', '.join(alternatives[:_GUESSES])}?)" if alternatives else ""
        return f"{kind}: {self.word}{guesses}"


def findings(path: str, text: str, issues: Sequence[lm.Issue]) -> list[Finding]:
    starts = [0, *(end.end() for end in _LINE_END.finditer(text))] if issues else []
    found = []
    for issue in issues:
        start, end = issue.start, issue.end
        line = bisect_right(starts, start)
        before = text[max(starts[line - 1], start - _AROUND) : start]
        after = _LINE_END.split(text[end : end + _AROUND], 1)[0]
        column = start - starts[line - 1] + 1
        found.append(Finding(path, line, column, issue, before, text[start:end], after))
    return found


def as_record(finding: Finding) -> dict[str, object]:
    issue = finding.issue
    return {
        "path": finding.path,
        "line": finding.line,
        "column": finding.column,
        "start": issue.start,
        "end": issue.end,
        "kind": issue.kind,
        "word": finding.word,
        "alternatives": list(map(str, issue.alternatives)),
        "reason": issue.reason,
        "certain": issue.certain,
    }


def plain(finding: Finding) -> str:
    return printable(f"{finding.path}:{finding.line}:{finding.column}: {finding.summary}")


def full(finding: Finding) -> str:
    """The plain line, then the line of text with carets under the words, and the reason."""
    from shutil import get_terminal_size

    from rich.cells import cell_len

    margin = f"{finding.line:>5} | "
    first, *more = _LINE_END.split(finding.written)
    before, word, after = (
        printable(part.replace("\t", " "))
        for part in (finding.before.lstrip(), first, "" if more else finding.after.rstrip())
    )
    room = max(get_terminal_size().columns - len(margin) - cell_len(word), 2)
    before = _fitted(before[::-1], max(room // 2, room - cell_len(after)))[::-1]
    after = _fitted(after, room - cell_len(before))
    blank = f"{'|':>{len(margin) - 1}} "
    colour = "red" if finding.issue.certain else "yellow"
    carets = " " * cell_len(before) + styled("^" * max(cell_len(word), 1), fg=colour, bold=True)
    lines = [
        styled(plain(finding), bold=True),
        styled(margin, dim=True) + before + styled(word, fg=colour) + after,
        styled(blank, dim=True) + carets,
        styled(blank.replace("|", "="), dim=True) + printable(finding.issue.reason),
    ]
    return "\n".join([*lines, ""])


def github(finding: Finding) -> str:
    """A workflow command, which GitHub Actions shows beside the line."""
    path = printable(finding.path).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    place = f"file={path},line={finding.line},col={finding.column}"
    if not _LINE_END.search(finding.written):
        place += f",endColumn={finding.column + len(finding.written)}"
    lines = plain(finding), printable(finding.issue.reason)
    message = "%0A".join(line.replace("%", "%25") for line in lines)
    return f"::error {place},title=Foretype::{message}"


FORMATS: dict[str, Callable[[Finding], str]] = {"plain": plain, "full": full, "github": github}


def styled(text: str, fg: str | None = None, bold: bool = False, dim: bool = False) -> str:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return text
    return click.style(text, fg=fg, bold=bold or None, dim=dim or None)


def _fitted(text: str, cells: int) -> str:
    from rich.cells import cell_len, set_cell_size

    return text if cell_len(text) <= cells else set_cell_size(text, max(cells - 1, 0)) + "…"
