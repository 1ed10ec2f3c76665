"""Where a syntax marks what it finds in one block."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from lm.text.chunks import SOFT_HYPHEN, STAND_IN
from lm.text.markup.passage import Paragraph, Run

Span = tuple[int, int]
NAME = re.compile(r"(?<![\w\\])[A-Za-z][a-z]{2,}+(?!\w)")  # an identifier that looks like a word
# What a parser is shown in place of something that it would misread, at the same length.
MASK = "\x01"  # if that holds a word's place
GAP = "\x02"  # if it is dropped
_DEEPEST = 24  # texts within texts; anything deeper counts as code

# What any kind of prose may hold, and what is read in its place.
_TOUCHED_UP = re.compile(
    r"(?P<hyphen>-(?<=[^\W\d_]{2}-)[ \t]*+(?:\r\n?|\n)[ \t]*+(?=[a-z]{2}))"
    r"|(?P<template>\{[{%][^{}\n]{1,300}+\}\}?)"
    r"|(?P<bracket>\[(?=[^\W\d_]{1,3}\][a-z])(?<!\w\[)|\](?=[a-z])(?:(?<=\[\w\])|(?<=\[\w\w\])))"
)
_TOUCH_UPS = {"hyphen": SOFT_HYPHEN, "template": STAND_IN, "bracket": ""}


class Region(NamedTuple):
    start: int
    end: int
    role: str


class Sheet:
    """Takes a block's prose in order. What is neither kept nor replaced is markup, and vanishes."""

    def __init__(self, source: str, first: bool = False, depth: int = 0) -> None:
        self.first = first  # whether the block opens its document
        self.regions: list[Region] = []
        self.names: set[str] = set()  # the identifiers of source code, which its comments may use
        self._source, self._depth = source, depth
        self._paragraphs: list[list[Run]] = [[]]
        self._done = int(source.startswith("\ufeff"))

    def keep(self, start: int, end: int) -> None:
        start, runs = max(start, self._done), self._paragraphs[-1]
        if start < end:
            if runs and runs[-1].end == start and runs[-1].verbatim:
                start = runs.pop().start
            runs.append(Run(start, end, "", True))  # its text is cut out once, at the end
            self._done = end

    def put(self, start: int, end: int, text: str) -> None:
        """Read `text` in place of a span. No fix is ever made inside it."""
        if text and self._done <= start < end:
            self._paragraphs[-1].append(Run(start, end, text, False))
            self._done = end

    def lock(self, start: int, end: int) -> None:
        """Keep words that are also a link's address, where a fix would break the link."""
        for word in re.compile(r"\w+|\W+").finditer(self._source, start, end):
            self.put(*word.span(), word[0])

    def stand_in(self, start: int, end: int, role: str = "code") -> None:
        """Hold a word's place for something that is no word."""
        self.put(start, end, STAND_IN)
        self.mark(start, end, role)

    def close(self) -> None:
        """End the paragraph."""
        if self._paragraphs[-1]:
            self._paragraphs.append([])

    def apart(self, start: int, end: int) -> None:
        """Keep a span as a paragraph of its own."""
        self.close()
        self.keep(start, end)
        self.close()

    def skip(self, start: int, end: int, role: str = "code") -> None:
        """Pass over something that no sentence runs across."""
        self.close()
        self.mark(start, end, role)

    def mark(self, start: int, end: int, role: str) -> None:
        """The role "markup" is for what has no look of its own."""
        if start < end and role != "markup":
            self.regions.append(Region(start, end, role))

    def within(
        self,
        text: str,
        spans: Sequence[Span],
        read: Callable[[str, "Sheet"], None],
        runs_on: bool = False,
    ) -> None:
        """Read some spans of `text`, joined, as a text of their own: a comment less its marks.

        They are paragraphs of their own too, unless the sentence around them `runs_on`.
        """
        spans = [span for span in spans if span[0] < span[1]]
        if not spans or self._depth >= _DEEPEST:
            return
        joined = "".join([text[start:end] for start, end in spans])
        places = [0, *accumulate(end - start for start, end in spans)]
        inner = Sheet(joined, depth=self._depth + 1)
        read(joined, inner)

        def outer(offset: int) -> int:
            index = min(bisect_right(places, offset), len(spans)) - 1
            return spans[index][0] + offset - places[index]

        for start, end, role in inner.regions:
            self.mark(outer(start), outer(end - 1) + 1, role)
        for index, runs in enumerate(inner._paragraphs):
            if index or not runs_on:
                self.close()
            for start, end, replacement, verbatim in runs:
                if not verbatim:
                    self.put(outer(start), outer(end - 1) + 1, replacement)
                while verbatim and start < end:
                    stop = min(end, places[bisect_right(places, start)])
                    self.keep(outer(start), outer(stop - 1) + 1)
                    start = stop
        if not runs_on:
            self.close()

    def paragraphs(self) -> Iterator[Paragraph]:
        source = self._source
        for runs in filter(None, self._paragraphs):
            paragraph = Paragraph.of(
                [
                    Run(r.start, r.end, source[r.start : r.end], True) if r.verbatim else r
                    for r in runs
                ]
            )
            text = paragraph.text
            if "-" in text or "{" in text or "]" in text:
                paragraph = _touched_up(paragraph)
            yield paragraph


def _touched_up(paragraph: Paragraph) -> Paragraph:
    runs, done = [], 0
    for match in _TOUCHED_UP.finditer(paragraph.text):
        runs += paragraph.part(done, match.start())
        if replacement := _TOUCH_UPS[match.lastgroup or ""]:
            replaced = paragraph.part(*match.span())
            runs.append(Run(replaced[0].start, replaced[-1].end, replacement, False))
        done = match.end()
    return Paragraph.of(runs + paragraph.part(done, len(paragraph.text))) if done else paragraph
