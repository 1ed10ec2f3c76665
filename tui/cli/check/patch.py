"""Fixes as a unified diff. It is built from them, as comparing texts can take quadratic time."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import lm
from lm.base.errors import ForetypeError
from tui.messages import printable

_CONTEXT = 3  # lines around each change
_OBEYED = re.compile(r"[\0-\x08\x0e-\x1f\x7f-\x9f]")  # by a terminal that the patch may reach


def patch(name: str, text: str, fixes: Sequence[lm.Issue], encoding: str, bom: bytes) -> bytes:
    """In the file's own bytes, for `patch -p0` or `git apply -p0`. ForetypeError if none fits."""
    if "\n".encode(encoding) != b"\n":
        raise ForetypeError(f"a patch can't hold {encoding}")
    hunks = "".join(_hunks("\ufeff" * bool(bom) + text, [fix.shifted(bool(bom)) for fix in fixes]))
    if control := _OBEYED.search(hunks):
        raise ForetypeError(f"a patch would pass on its control character {printable(control[0])}")
    return _header(name).encode() + hunks.encode(encoding)


def picture(name: str, text: str, fixes: Sequence[lm.Issue]) -> list[str]:
    """The same lines, for a person to read."""
    lines = _lines(_header(name) + "".join(_hunks(text, fixes)))
    return ["\t".join(map(printable, line.rstrip("\r\n").split("\t"))) for line in lines]


def name_in_patch(name: str) -> str | None:
    """From the current folder; None if it is outside, where no tool will follow a patch."""
    real, here = Path(os.path.realpath(name)), Path.cwd().resolve()
    return real.relative_to(here).as_posix() if real.is_relative_to(here) else None


def _header(name: str) -> str:
    if not name.isprintable() or '"' in name or "\\" in name:
        spelt = (
            chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}"
            for byte in os.fsencode(name)
        )
        name = f'"{"".join(spelt)}"'
    return f"--- {name}\t\n+++ {name}\t\n"


def _hunks(text: str, fixes: Sequence[lm.Issue]) -> Iterator[str]:
    rows = list(_rows(text, fixes))
    changed = [at for at, (old, new) in enumerate(rows) if old != new]
    shown = {near for at in changed for near in range(at - _CONTEXT, at + _CONTEXT + 1)}
    old_line = new_line = 1
    for is_shown, group in groupby(range(len(rows)), shown.__contains__):
        hunk = [rows[at] for at in group]
        old_count, new_count = (len(_lines("".join(side))) for side in zip(*hunk, strict=True))
        if is_shown:
            yield f"@@ -{old_line},{old_count} +{new_line},{new_count} @@\n"
            yield from (_row_diff(old, new) for old, new in hunk)
        old_line, new_line = old_line + old_count, new_line + new_count


def _rows(text: str, fixes: Sequence[lm.Issue]) -> Iterator[tuple[str, str]]:
    """Each line before and after. Lines that one fix spans count as one row."""
    waiting = list(reversed(fixes))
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
    return "".join(
        sign + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")
        for sign, text in sides
        for line in _lines(text)
    )
