"""A file's spelling issues as a person reads them: by line and column, or as a patch."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

import lm
from corpora.storage.decoding import Decoded
from lm.writing.spelling.issues import UNKNOWN_WORD
from tui.messages import printable

_CONTEXT = 3  # lines around each change
_GUESSES = 3  # shown for an unknown word


class Finding(NamedTuple):
    path: str
    line: int  # from 1
    column: int  # from 1, in characters
    start: int
    end: int
    kind: str
    word: str
    alternatives: list[str]

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}:{self.column}: {self.kind}: {self.word}"
        if self.kind != UNKNOWN_WORD:
            return f"{place} -> {self.alternatives[0]}"
        return (
            f"{place} ({', '.join(self.alternatives[:_GUESSES])}?)" if self.alternatives else place
        )


def findings(path: str, text: str, issues: Sequence[lm.Issue]) -> list[Finding]:
    starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))] if issues else []
    found = []
    for start, end, kind, alternatives in issues:
        line = bisect_right(starts, start)
        column = start - starts[line - 1] + 1
        word = " ".join(text[start:end].split())
        found.append(
            Finding(path, line, column, start, end, kind, word, list(map(str, alternatives)))
        )
    return found


def diff(path: str, document: Decoded, issues: Sequence[lm.Issue]) -> bytes:
    """A unified diff of the confident fixes, in the file's own bytes where `patch` could use them.

    It is built from the fixes, as comparing the two texts could take quadratic time.
    """
    rows = list(_rows(document.text, [issue for issue in issues if issue.kind != UNKNOWN_WORD]))
    changed = [at for at, (old, new) in enumerate(rows) if old != new]
    if not changed:
        return b""
    if document.bom and document.encoding == "utf-8":
        rows[0] = ("\ufeff" + rows[0][0], "\ufeff" + rows[0][1])
    shown = {near for at in changed for near in range(at - _CONTEXT, at + _CONTEXT + 1)}
    hunks = []
    old_line = new_line = 1
    for is_shown, group in groupby(range(len(rows)), shown.__contains__):
        hunk = [rows[at] for at in group]
        old_count, new_count = (len(_lines("".join(side))) for side in zip(*hunk, strict=True))
        if is_shown:
            hunks.append(f"@@ -{old_line},{old_count} +{new_line},{new_count} @@\n")
            hunks += (_row_diff(old, new) for old, new in hunk)
        old_line, new_line = old_line + old_count, new_line + new_count
    name = printable(PurePath(path).as_posix())
    header = f"--- {name}\t\n+++ {name}\t\n".encode()
    return header + "".join(hunks).encode("utf-8" if document.bom else document.encoding, "replace")


def _rows(text: str, fixes: list[lm.Issue]) -> Iterator[tuple[str, str]]:
    """Each line before and after. Lines that one fix spans count as one row."""
    waiting = fixes[::-1]
    start = 0
    while start < len(text):
        end = _line_end(text, start)
        inside = []
        while waiting and waiting[-1].start < end:
            fix = waiting.pop()
            inside.append(fix.shifted(-start))
            end = end if fix.end < end else _line_end(text, fix.end)
        yield text[start:end], lm.apply_fixes(text[start:end], inside)
        start = end


def _line_end(text: str, start: int) -> int:
    return text.find("\n", start) + 1 or len(text)


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _row_diff(old: str, new: str) -> str:
    sides = [(" ", old)] if old == new else [("-", old), ("+", new)]
    return "".join(sign + _safe(line) for sign, text in sides for line in _lines(text))


def _safe(line: str) -> str:
    """Tabs and the line's end stay as they are; other control characters are pictured."""
    body = line.removesuffix("\n").removesuffix("\r")
    end = line[len(body) :] + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")
    return "\t".join(map(printable, body.split("\t"))) + end
