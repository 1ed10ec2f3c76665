"""Where the lines of a paragraph break. Only the gaps between words are ever changed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len

from tui.editor.manuscript.buffer import Edit
from tui.editor.manuscript.lines import TextLine
from tui.editor.manuscript.viewport import shown

# Inline code is one word, even while it is being typed; so is a footnote's label with its address.
_WORD = re.compile(r"(?:\A\[[^]]{1,40}\]:? +|(`+)[^`]{1,200}\1|`[^`']{0,60}\Z|[^ \t])+")
# At the start of a line, these would make it a list, a heading, a quotation, a rule or a fence.
_MISREAD = re.compile(r"[#>|]|```|~~~|([-+*•=_]+|[0-9]{1,3}[.)]?|\.\.)\Z")


class Measure(NamedTuple):
    width: int
    newline: str = "\n"
    comment: str = "#"  # git drops a line that begins with it


def columns(text: str) -> int:
    return cell_len(shown(text))


def fill(
    lines: Iterable[TextLine], hanging: str, measure: Measure, cursor: int | None = None
) -> list[Edit]:
    """The edits that fill each line as far as it goes, and begin the next with `hanging`.

    Given the `cursor` of someone typing, it stops at the first line that passes nothing down.
    """
    edits: list[Edit] = []
    column = last_end = 0
    for index, line in enumerate(lines):
        text, has_broken = line.source, False
        for place, (start, end) in enumerate(_words(line, measure.comment, cursor)):
            gap, size = text[last_end:start] if place else " ", columns(text[start:end])
            if not index and not place:
                column = columns(text[line.start : end])
            elif column + columns(gap) + size > measure.width:
                edits.append(Edit(last_end, start, measure.newline + hanging))
                column, has_broken = columns(hanging) + size, has_broken or place > 0
            else:
                edits.append(Edit(last_end, start, gap))
                column += columns(gap) + size
            last_end = end
        if cursor is not None and not has_broken:
            break
    return [edit for edit in edits if edit.text != text[edit.start : edit.end]]


def _words(line: TextLine, comment: str, cursor: int | None) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for word in _WORD.finditer(line.words):
        start, end = line.words_start + word.start(), line.words_start + word.end()
        if spans and (_MISREAD.match(word[0]) or word[0].startswith(comment)):
            start = spans.pop()[0]
        spans.append((start, end))
    is_in_a_gap = cursor is not None and not any(start <= cursor <= end for start, end in spans)
    if cursor is not None and is_in_a_gap and line.words_start < cursor <= line.end:
        spans.append((cursor, cursor))  # the next word goes there, so the gaps on both sides stay
    return sorted(spans)
