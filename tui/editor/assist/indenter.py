"""Lists, quotations and indents: what Enter carries on, and what Tab moves."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from tui.editor.assist.roles import is_code, is_source, line_at, roles_of
from tui.editor.manuscript.buffer import Buffer, Edit
from tui.editor.manuscript.lines import TextLine
from tui.workspace.open_document import Workspace

_SPACES = "    "
_NEARBY = 4000  # characters in which to see how the text is indented
_LONGEST_LIST = 500  # lines
_INDENT = re.compile(r"^(?:(\t)|( {2,4})(?=[^ *]))", re.MULTILINE)
_FENCE = re.compile(r"`{3,}(?=[^`]*\Z)|~{3,}(?=[^~]*\Z)")
_NO_LISTS = {"comment", "header", "subject", "trailer"}


class Indenter:
    def __init__(self, buffer: Buffer, workspace: Workspace) -> None:
        self._buffer, self._workspace = buffer, workspace
        self._carried = (-1, "")  # where Enter began a line, and with what

    @property
    def wants_tab(self) -> bool:
        """Whether Tab indents here. It never types a word where an indent could be meant."""
        start, end = self._buffer.selection
        line = self._line
        if start != end or start <= line.words_start or self._buffer.text[start - 1] == "\t":
            return True
        return is_code(self._workspace.prose, start)

    def new_line(self) -> None:
        """Carry on a list, a quotation or an indent; on an empty item, end it."""
        buffer, line = self._buffer, self._line
        start, end = buffer.selection
        is_structured = self._is_structured(line)
        if start < line.words_start:
            carried = line.indent if start >= line.start + len(line.indent) else ""
        elif _fence(line) and not is_source(self._workspace.prose):
            item = self._item_closed_by(line)
            carried = item.lead + self._next_bullet(item) if item else line.hanging
            is_structured = item is not None
        elif not is_structured:
            opener = self._opener_above(line)
            carried = line.lead if opener and _fence(opener) and opener.marks else line.indent
            if start == end and not buffer.text[line.start : line.end].strip():
                start = line.start  # and leave no line of spaces behind
        elif start == end and line.margin[0] and not line.words.strip():
            self._end_item(line)
            return
        elif item := self._item_of(line):
            carried = item.lead + self._next_bullet(item)
        else:
            carried = line.lead
        text = buffer.text
        while carried and text.startswith(" ", end):
            end += 1
        buffer.replace(start, end, buffer.newline + carried, typed=True, keystroke=not carried)
        self._carried = buffer.cursor - len(carried), carried
        if is_structured and carried:
            self._renumber(self._line)

    def absorb_habit(self) -> None:
        """If the bullet or quote mark that Enter put in is typed again, keep only that."""
        buffer, (start, carried) = self._buffer, self._carried
        if carried.strip() and buffer.cursor - start < 4 * len(carried) + len(_SPACES):
            if not buffer.text.startswith(carried, start):
                return
            typed = buffer.text[start + len(carried) : buffer.cursor]
            again, first = TextLine.at(typed, 0), TextLine.at(carried, 0)
            if typed == carried or (again.bullet and first.bullet and not again.words):
                kept = "" if again.lead else first.lead
                buffer.rearrange([Edit(start, start + len(carried), kept)], joins=True)
                self._carried = -1, ""

    def place_fence(self) -> None:
        """Put a fence that was just typed under its opener, or in place of Enter's bullet."""
        buffer, line = self._buffer, self._line
        if buffer.cursor != line.end or _fence(line) != line.words:
            return
        if opener := self._opener_above(line):
            under = opener if _closes(line, opener) else None
        elif line.bullet and line.start == self._carried[0]:
            under = self._parent(line) or next(_siblings(line, line.above()), None)
        else:
            return
        if under:
            buffer.rearrange([Edit(line.start, line.words_start, under.hanging)], joins=True)

    def indent(self) -> None:
        buffer, line = self._buffer, self._line
        start, end = buffer.selection
        if start != end:
            lines = [each for each in line.down_to(end) if each.start < each.end]
            unit = self._nesting(line) if self._is_item(line) else self._unit()
            buffer.rearrange([Edit(each.start, each.start, unit) for each in lines])
        elif self._is_item(line) and start <= line.words_start:
            self._move_item(line, line.lead + self._nesting(line))
        else:
            unit = "\t" if buffer.text[start - 1 : start] == "\t" else self._unit()
            buffer.replace(start, end, unit, typed=True, keystroke=True)

    def outdent(self) -> bool:
        """False if there was no indent to take off."""
        buffer, line = self._buffer, self._line
        start, end = buffer.selection
        revision, parent = buffer.revision, self._is_item(line) and self._parent(line)
        if start == end and parent:
            self._move_item(line, parent.lead)
        else:
            size = len(line.lead) - len(parent.lead) if parent else len(self._unit().expandtabs(4))
            step = re.compile(rf"\t| {{0,{size}}}")
            indents = (step.match(buffer.text, each.start) for each in line.down_to(end))
            buffer.rearrange([Edit(*indent.span(), "") for indent in indents if indent])
        return buffer.revision != revision

    @property
    def _line(self) -> TextLine:
        return line_at(self._workspace.prose, self._buffer.selection[0])

    def _is_structured(self, line: TextLine) -> bool:
        """Whether bullets and quote marks mean here what they do in prose."""
        prose = self._workspace.prose
        if is_source(prose) or (prose.kind == "org" and line.margin[0].startswith("*")):
            return False
        return not (roles_of(prose, line) & _NO_LISTS or is_code(prose, line.words_start))

    def _opener_above(self, line: TextLine) -> TextLine | None:
        """The first line of the block of code that this line is a later part of."""
        prose = self._workspace.prose
        for start, end, role in prose.regions(line.words_start, line.words_start):
            if role == "code" and start < line.start < end:
                return line_at(prose, start)
        return None

    def _item_closed_by(self, line: TextLine) -> TextLine | None:
        """The list item whose block of code ends with this line."""
        opener = self._opener_above(line)
        if not (opener and _closes(line, opener)):
            return None
        return opener if opener.bullet else self._parent(opener)

    def _is_item(self, line: TextLine) -> bool:
        return bool(line.bullet) and self._is_structured(line)

    def _item_of(self, line: TextLine) -> TextLine | None:
        """The first line of the list item that this line is, or is a wrapped part of."""
        if line.marks and self._workspace.kind == "mail":
            return None  # the list is someone else's
        for each in chain([line], islice(line.above(), _LONGEST_LIST * bool(line.lead))):
            if each.bullet:
                return each if each is line or each.hanging == line.lead else None
            if each.lead != line.lead or not each.words:
                break
        return None

    def _next_bullet(self, item: TextLine) -> str:
        bullet, number = item.bullet, item.number
        if number is not None:
            before = next(_siblings(item, item.above()), None)
            following = number + (not before or before.number != number)  # some write 1. 1. 1.
            bullet = f"{following}{bullet.lstrip('0123456789')}"
        return bullet + "[ ] " * bool(item.margin["box"])

    def _renumber(self, item: TextLine) -> None:
        """Move up the numbers after a new item, for as long as they were in sequence."""
        before = next(_siblings(item, item.above()), None)
        if item.number is None or (before and before.number == item.number):
            return
        edits = []
        for number, later in enumerate(_siblings(item, item.below()), item.number):
            if later.number != number:
                break
            edits.append(Edit(*later.margin.span("number"), str(number + 1)))
        self._buffer.rearrange(edits, joins=True)

    def _end_item(self, line: TextLine) -> None:
        if line.bullet and (parent := self._parent(line)):
            self._move_item(line, parent.lead)
            return
        kept = line.lead if line.bullet and line.marks else ""
        # Straight below a list or a quotation, Markdown would take new words for more of it.
        gap = kept.rstrip() + self._buffer.newline if line.start else ""
        buffer, below = self._buffer, next(line.below(), None)
        buffer.replace(line.start, line.end, gap + kept, typed=True)
        if below and below.marks and not kept:  # a reply between two quotations stands clear
            buffer.rearrange([Edit(buffer.cursor, buffer.cursor, buffer.newline)], joins=True)

    def _move_item(self, line: TextLine, lead: str) -> None:
        """Give an item another depth, and the bullet or number that follows on there."""
        before = next(_siblings(line, line.above(), lead), None)
        bullet = self._next_bullet(before) if before else re.sub("[0-9]+", "1", line.bullet)
        edit = Edit(line.start, line.margin.end("bullet"), lead + bullet.removesuffix("[ ] "))
        self._buffer.rearrange([edit], typed=True)

    def _nesting(self, item: TextLine) -> str:
        """What puts an item under the words of the one before it."""
        before = next(_siblings(item, item.above()), item)
        return "\t" if "\t" in item.lead else " " * len(before.bullet)

    def _parent(self, item: TextLine) -> TextLine | None:
        for line in islice(item.above(), _LONGEST_LIST):
            if line.words and len(line.lead) < len(item.lead):
                return line if line.bullet else None
        return None

    def _unit(self) -> str:
        """One step of indent: that of the text nearby, or else the usual one for its kind."""
        text, cursor = self._buffer.text, self._buffer.cursor
        workspace = self._workspace
        name = str(workspace.path or "").lower()
        seen = _INDENT.findall(text, max(0, cursor - _NEARBY), cursor + _NEARBY)
        if any(tab for tab, _ in seen) or name.endswith((".tsv", ".mk", ".go", "makefile")):
            return "\t"
        if seen and is_source(workspace.prose):
            return str(min(spaces for _, spaces in seen))
        return "\t" if workspace.kind == "text" else _SPACES


def _fence(line: TextLine) -> str | None:
    found = _FENCE.match(line.words)
    return found[0] if found else None


def _closes(line: TextLine, opener: TextLine) -> bool:
    return line.words == _fence(opener) and not line.bullet


def _siblings(
    item: TextLine, lines: Iterable[TextLine], lead: str | None = None
) -> Iterator[TextLine]:
    """The items among `lines` at the same depth, or that of `lead`, as far as the list goes."""
    lead = item.lead if lead is None else lead
    for line in islice(lines, _LONGEST_LIST):
        if line.bullet and line.lead == lead:
            yield line
        elif (line.words or line.bullet) and len(line.lead) <= len(lead):
            return
