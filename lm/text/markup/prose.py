"""The prose of one document, kept up to date at the cost of the blocks that an edit touches."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import NamedTuple, overload

from lm.text.chunks import CODE, remembered_chunk
from lm.text.markup.block import Block
from lm.text.markup.kinds import HEAD, check_kind, guess
from lm.text.markup.passage import Paragraph, Passage
from lm.text.markup.sheet import Region, Span
from lm.text.markup.switches import Switch, unchecked
from lm.text.markup.syntax import REACH, Syntax
from lm.text.markup.syntaxes import syntax_of
from lm.text.markup.totals import Totals

_BEHIND = 8  # characters before a block's start that a syntax may look at
_OPEN_CODE = re.compile(r"(?<![^\s(])`[^`'\n]*\Z")


def read(text: str, kind: str | None = None, *, comment: str = "#") -> "Prose":
    """With no `kind`, it is guessed. `comment` is what begins a comment in a commit message.

    >>> [passage.text for passage in read("# A *fine* day\\n\\n    x = 1\\n", "markdown").passages]
    ['A fine day']
    """
    resolved = guess(text) if kind is None else check_kind(kind)
    syntax = syntax_of(resolved, comment)
    blocks = [block for _, block in _blocks(text, 0, syntax)]
    starts = Totals.of([len(block.text) for block in blocks])
    return Prose(text, _Reader(resolved, kind is None, comment, syntax), blocks, starts)


class _Reader(NamedTuple):
    kind: str
    guessed: bool
    comment: str
    syntax: Syntax


class _Index(NamedTuple):
    """What can only be known once every block has been read."""

    counts: Totals  # of passages
    switches: list[Switch]


class Prose:
    """It never changes, so threads may share it. Only `passages`, `between` and `words` need the
    whole document parsed, once; the rest parse just the blocks that they are asked about."""

    def __init__(
        self,
        source: str,
        reader: _Reader,
        blocks: list[Block],
        starts: Totals,
        index: _Index | None = None,
    ) -> None:
        self.source, self.kind = source, reader.kind
        self._reader, self._blocks, self._starts, self._known = reader, blocks, starts, index
        self._edit: tuple[Prose, int, int] | None = None  # what it was, and which blocks went

    @property
    def passages(self) -> Sequence[Passage]:
        return _Passages(self)

    @cached_property
    def words(self) -> frozenset[str]:
        """Those that are right here: listed by `cspell:words`, or named by the code around."""
        words = {word for switch in self._index.switches for word in switch.words}
        if self._reader.syntax.has_names:
            contents = [block.contents for block in self._blocks]
            said = set[str]().union(*[each.words for each in contents])
            words.update(*[each.names & said for each in contents])
        return frozenset(words)

    def between(self, start: int, end: int) -> range:
        """The indexes of the passages that touch a span of the source."""
        first, last = self._starts.holding(start - 1), self._starts.holding(end)
        opening, closing = (self._blocks[at].contents.paragraphs for at in (first, last))
        earlier = bisect_left(opening, start - self._starts.at(first), key=attrgetter("end"))
        begun = bisect_right(closing, end - self._starts.at(last), key=attrgetter("start"))
        return range(self._index.counts.at(first) + earlier, self._index.counts.at(last) + begun)

    def regions(self, start: int, end: int) -> list[Region]:
        """Those that touch a span of the source, by their starts. One may hold another."""
        found = []
        for index in range(self._starts.holding(start - 1), self._starts.holding(end) + 1):
            at = self._starts.at(index)
            found += [
                Region(at + first, at + last, role)
                for first, last, role in self._blocks[index].contents.regions
                if at + first <= end and start <= at + last
            ]
        return found

    def before(self, offset: int) -> str | None:
        """The paragraph's prose up to `offset`, or None where a word would not be prose."""
        index = self._starts.holding(offset)
        head = self._blocks[index].before(offset - self._starts.at(index))
        return None if head is None or _ends_in_code(head[-80:]) else head

    def edited(self, source: str, start: int, old_end: int, new_end: int) -> "Prose":
        """The prose of `source`, whose `start:new_end` has replaced this one's `start:old_end`."""
        kind, guessed, comment, _ = self._reader
        if (guessed and start < HEAD and guess(source) != kind) or (
            _returns_alone(source) != _returns_alone(self.source)
        ):
            first, last = 0, len(self._blocks)
            prose = read(source, None if guessed else kind, comment=comment)
        else:
            first, last, new = self._rescanned(source, start, old_end, new_end)
            prose = self._spliced(source, first, last, _reusing(self._blocks[first:last], new))
        # A copy, which holds no history in its turn.
        earlier = Prose(self.source, self._reader, self._blocks, self._starts, self._known)
        prose._edit = earlier, first, last
        return prose

    @cached_property
    def changed(self) -> tuple[int, int, int]:
        """`first, old_stop, new_stop`: `passages[first:new_stop]` have replaced those from `first`
        to `old_stop` before the last edit. All others have the same `text` and `checked`."""
        if not self._edit:
            return 0, 0, len(self.passages)
        earlier, *blocks = self._edit
        old, new = earlier.passages, self.passages
        first, stop = map(earlier._index.counts.at, blocks)
        if earlier._switched(blocks[0]) != self._switched(blocks[0]):
            first, stop = 0, len(old)
        elif self._index.switches:  # one may speak of the line below it
            stop = earlier._index.counts.at(min(blocks[1] + 1, len(earlier._blocks)))
        more = len(new) - len(old)
        while first < min(stop, stop + more) and old[first][2:4] == new[first][2:4]:
            first += 1
        while first < min(stop, stop + more) and old[stop - 1][2:4] == new[stop + more - 1][2:4]:
            stop -= 1
        return first, stop, stop + more

    def _switched(self, block: int) -> list[str]:
        return [each.action for each in self._index.switches if each.end >= self._starts.at(block)]

    def _rescanned(
        self, source: str, start: int, old_end: int, new_end: int
    ) -> tuple[int, int, list[Block]]:
        """Which old blocks go, and what takes their place: up to where the ends agree again."""
        starts, growth = self._starts, new_end - old_end
        first, new = starts.holding(start - REACH), list[Block]()
        for end, block in _blocks(source, starts.at(first), self._reader.syntax):
            if not new and end < start and end == starts.at(first + 1):
                first += 1
                continue
            new.append(block)
            last = starts.holding(end - growth)
            if new_end + _BEHIND < end < len(source) and starts.at(last) == end - growth:
                return first, last, new
        return first, len(self._blocks), new

    def _spliced(self, source: str, first: int, last: int, new: list[Block]) -> "Prose":
        blocks, index = self._blocks.copy(), None
        blocks[first:last] = new
        if self._known:
            counts, switches = self._known
            start, end = self._starts.at(first), self._starts.at(last)
            growth = len(source) - len(self.source)
            index = _Index(
                counts.spliced(first, last, [len(block.contents.paragraphs) for block in new]),
                [each for each in switches if each.start < start]
                + _switches(new, start)
                + [each.shifted(growth) for each in switches if each.start >= end],
            )
        starts = self._starts.spliced(first, last, [len(block.text) for block in new])
        return Prose(source, self._reader, blocks, starts, index)

    @property
    def _index(self) -> _Index:
        if not self._known:
            counts = Totals.of([len(block.contents.paragraphs) for block in self._blocks])
            self._known = _Index(counts, _switches(self._blocks, 0))
        return self._known

    @cached_property
    def _unchecked(self) -> list[Span]:
        return unchecked(self._index.switches, _scannable(self.source))

    def _passage(self, paragraph: Paragraph, at: int) -> Passage:
        start, end, hidden = at + paragraph.start, at + paragraph.end, self._unchecked
        nearest = bisect_right(hidden, start, key=itemgetter(1))
        checked = nearest == len(hidden) or end <= hidden[nearest][0]
        return Passage(start, end, paragraph.text, checked, paragraph)


class _Passages(Sequence[Passage]):
    """Made as they are asked for, so that an edit needn't move those that follow it."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose

    def __len__(self) -> int:
        return self._prose._index.counts.at(len(self._prose._blocks))

    def __iter__(self) -> Iterator[Passage]:
        at = 0
        for block in self._prose._blocks:
            for paragraph in block.contents.paragraphs:
                yield self._prose._passage(paragraph, at)
            at += len(block.text)

    @overload
    def __getitem__(self, which: int) -> Passage: ...
    @overload
    def __getitem__(self, which: slice) -> list[Passage]: ...
    def __getitem__(self, which: int | slice) -> Passage | list[Passage]:
        if isinstance(which, slice):
            return [self[each] for each in range(len(self))[which]]
        prose, which = self._prose, range(len(self))[which]
        index = prose._index.counts.holding(which)
        paragraph = prose._blocks[index].contents.paragraphs[which - prose._index.counts.at(index)]
        return prose._passage(paragraph, prose._starts.at(index))


def _returns_alone(source: str) -> bool:
    return "\n" not in source and "\r" in source


def _scannable(source: str) -> str:
    """Syntaxes look for blocks between line feeds, with or without carriage returns."""
    page = source.replace("\r", "\n") if _returns_alone(source) else source
    return "\n" + page[1:] if page.startswith("\ufeff") else page


def _blocks(source: str, start: int, syntax: Syntax) -> Iterator[tuple[int, Block]]:
    """At least one, each with its end."""
    page = _scannable(source)
    while True:
        end = syntax.block_end(page, start)
        yield end, Block(source[start:end], start == 0, syntax)
        if (start := end) == len(source):
            return


def _reusing(old: list[Block], new: list[Block]) -> list[Block]:
    """The new blocks, with all that was already read of them."""
    same = {(block.text, block.first): block for block in old}
    new = [same.get((block.text, block.first), block) for block in new]
    if known := {
        p.text: p.text for block in old if block.is_read for p in block.contents.paragraphs
    }:
        for block in new:
            if not block.is_read:
                block.read(known)
    return new


def _switches(blocks: list[Block], at: int) -> list[Switch]:
    found = []
    for block in blocks:
        found += [switch.shifted(at) for switch in block.contents.switches]
        at += len(block.text)
    return found


def _ends_in_code(head: str) -> bool:
    """Whether it ends in code that is not yet closed, or in an address, a path or an identifier."""
    if "`" in head and _OPEN_CODE.search(head) and head.count("`") % 2:
        return True
    chunk = "" if not head or head[-1].isspace() else head.rsplit(None, 1)[-1]
    if not chunk or chunk.isalpha():
        return False
    if chunk.endswith("."):  # more likely a sentence's end than the middle of a name
        return "://" in chunk or chunk.startswith("www.")
    return any(piece.kind == CODE for piece in remembered_chunk(chunk + "x").pieces[-1:])
