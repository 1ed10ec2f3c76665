"""A line of the text, and what stands before its words: an indent, quote marks, a list's bullet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tui.editor.manuscript.motions import left, line_end, line_start, right

_BULLET = r"(?P<bullet>(?P<mark>[-*+•]|(?P<number>[0-9]{1,3})[.)])[ \t]+)(?P<box>\[[ xX]\] )?"
IN_PROSE = re.compile(rf"(?P<lead>[ \t]*(?:>[ \t]*)*)(?:{_BULLET})?")
IN_SOURCE = re.compile(rf"(?P<lead>[ \t]*(?:(?:#+:?|//[/!]?|--|;+|%+|\*)[ \t]+)?)(?:{_BULLET})?")


class TextLine(NamedTuple):
    """`margins` is IN_PROSE, or IN_SOURCE, where a comment's mark is like a quote mark."""

    source: str
    margins: re.Pattern[str]
    margin: re.Match[str]
    end: int

    @classmethod
    def at(cls, text: str, offset: int, margins: re.Pattern[str] = IN_PROSE) -> "TextLine":
        end = line_end(text, offset)
        margin = margins.match(text, line_start(text, offset), end)
        assert margin
        return cls(text, margins, margin, end)

    @property
    def start(self) -> int:
        return self.margin.start()

    @property
    def words_start(self) -> int:
        return self.margin.end()

    @property
    def words(self) -> str:
        return self.source[self.words_start : self.end]

    @property
    def lead(self) -> str:
        """The indent and the quote marks."""
        return self.margin["lead"]

    @property
    def marks(self) -> str:
        return "".join(self.lead.split())

    @property
    def indent(self) -> str:
        return self.lead[: len(self.lead) - len(self.lead.lstrip())]

    @property
    def bullet(self) -> str:
        return self.margin["bullet"] or ""

    @property
    def number(self) -> int | None:
        return int(self.margin["number"]) if self.margin["number"] else None

    @property
    def hanging(self) -> str:
        """What the next line of the same paragraph begins with."""
        return self.lead + re.sub(r"\S", " ", self.bullet)

    def above(self) -> Iterator["TextLine"]:
        line = self
        while line.start:
            yield (line := self.at(self.source, left(self.source, line.start), self.margins))

    def below(self) -> Iterator["TextLine"]:
        line = self
        while line.end < len(self.source):
            yield (line := self.at(self.source, right(self.source, line.end), self.margins))

    def down_to(self, offset: int) -> Iterator["TextLine"]:
        """Itself, and the lines that begin before `offset`."""
        yield self
        for line in self.below():
            if line.start >= offset:
                return
            yield line
