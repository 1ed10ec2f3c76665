"""Hard wrapping: as the writer types, and of whole paragraphs when asked."""

import re
from collections.abc import Iterator
from itertools import chain, takewhile

from tui.editor.assist.roles import is_code, is_source, line_at, roles_of
from tui.editor.manuscript.buffer import Buffer, Change, Edit
from tui.editor.manuscript.filling import Measure, columns, fill
from tui.editor.manuscript.lines import TextLine
from tui.settings import Settings
from tui.workspace.open_document import Workspace

_NEVER_WRAPPED = {"header", "trailer", "subject", "heading", "diff"}
# Tables, rules, directives, a link's definition, and commands that have a line to themselves.
_STANDS_ALONE = re.compile(
    r"\||[\W_]*\Z|\.\. |:[\w -]+:( |\Z)|#\+|\[[^]]+\]:? +\S+\s*\Z"
    r"|\\(begin|end|item|label)\b|</?\w+[^>]*>\s*\Z"
)
_CLOSERS = ('"""', "'''", "*/")
_HARD_BREAKS = {"markdown": ("  ", "\\"), "latex": ("\\\\",), "typst": ("\\",), "asciidoc": (" +",)}


class Wrapper:
    def __init__(self, buffer: Buffer, workspace: Workspace, settings: Settings) -> None:
        self._buffer, self._workspace, self._kinds = buffer, workspace, settings.wrap
        self._measure = Measure(settings.wrap_width, buffer.newline, workspace.comment)
        self._breaks: list[int] = []  # where the line ends that wrapping made begin
        buffer.watchers.append(self._changed)

    def wrap(self, offset: int | None = None) -> None:
        """After an edit, and as part of it, pass down what has run past the end of its line."""
        buffer = self._buffer
        if self._workspace.kind not in self._kinds:
            return
        line = line_at(self._workspace.prose, buffer.cursor if offset is None else offset)
        is_long = columns(buffer.text[line.start : line.end].rstrip()) > self._measure.width
        if is_long and self._can_fill(line):
            lines = chain([line], takewhile(self._was_wrapped, self._rest_after(line)))
            self._apply(fill(lines, line.hanging, self._measure, buffer.cursor), joins=True)

    def reflow(self) -> bool:
        """Refill the paragraph at the cursor, or those selected. False if there is none."""
        start, end = self._buffer.selection
        edits: list[Edit] = []
        done = -1
        for line in line_at(self._workspace.prose, start).down_to(end):
            if line.start > done and self._can_fill(line):
                first, *rest = lines = self._paragraph(line)
                hanging = rest[0].lead if rest and not first.bullet else first.hanging
                edits += fill(lines, hanging, self._measure)
                done = lines[-1].end
        self._apply(edits)
        return done >= 0

    def _apply(self, edits: list[Edit], joins: bool = False) -> None:
        self._buffer.rearrange(edits, typed=True, joins=joins)
        growth = 0
        for start, end, text in edits:
            if text.startswith(self._buffer.newline):
                self._breaks.append(start + growth)
            growth += len(text) - (end - start)

    def _changed(self, change: Change) -> None:
        start, end, growth = change.start, change.old_end, change.growth
        self._breaks = [at + growth * (at >= end) for at in self._breaks if not start <= at < end]

    def _paragraph(self, first: TextLine) -> list[TextLine]:
        for above in first.above():
            if not (self._can_fill(above) and self._goes_on(above, first)):
                break
            first = above
        return [first, *self._rest_after(first)]

    def _rest_after(self, line: TextLine) -> Iterator[TextLine]:
        for below in line.below():
            if not (self._can_fill(below) and self._goes_on(line, below)):
                return
            yield (line := below)

    def _goes_on(self, line: TextLine, below: TextLine) -> bool:
        prose = self._workspace.prose
        return (
            not below.bullet
            and below.marks == line.marks
            and not line.words.endswith(_HARD_BREAKS.get(prose.kind, ()))
            and ("quote" in roles_of(prose, line)) == ("quote" in roles_of(prose, below))
        )

    def _was_wrapped(self, line: TextLine) -> bool:
        """A short line with a capital, such as "Thanks,", was begun on purpose, unless by us."""
        if line.start - len(self._buffer.newline) in self._breaks:
            return True
        return len(line.words) > self._measure.width // 2 or not line.words[0].isupper()

    def _can_fill(self, line: TextLine) -> bool:
        prose = self._workspace.prose
        if _STANDS_ALONE.match(line.words):
            return False
        if is_source(prose):
            return prose.before(line.words_start) is not None and not line.words.endswith(_CLOSERS)
        roles = roles_of(prose, line)
        if roles & _NEVER_WRAPPED or is_code(prose, line.words_start):
            return False
        # Words that were joined to the end of a comment would become part of it.
        regions = prose.regions(line.start, line.end)
        if any(role == "comment" and a < line.end and line.start < b for a, b, role in regions):
            return False
        return "quote" in roles or prose.before(line.words_start) is not None
