"""A paragraph of prose, and its map back to the source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

LONGEST_PASSAGE = 4000


class Run(NamedTuple):
    """Some prose, and the span of its block that it stands for."""

    start: int
    end: int
    text: str
    verbatim: bool  # if so, it is that span, character for character


class Paragraph(NamedTuple):
    """Runs end to end. It doesn't know where its block is, so it outlives edits elsewhere."""

    text: str
    runs: tuple[Run, ...]
    places: tuple[int, ...]  # where in `text` each run begins

    @classmethod
    def of(cls, runs: Iterable[Run]) -> "Paragraph":
        runs, places, size = tuple(runs), [], 0
        for run in runs:
            places.append(size)
            size += len(run.text)
        return cls("".join([run.text for run in runs]), runs, tuple(places))

    @property
    def start(self) -> int:
        return self.runs[0].start

    @property
    def end(self) -> int:
        return self.runs[-1].end

    def part(self, start: int, end: int) -> list[Run]:
        """The runs of `text[start:end]`."""
        part = []
        for index in range(bisect_right(self.places, start) - 1, bisect_left(self.places, end)):
            run, at = self.runs[index], self.places[index]
            first, last = max(start - at, 0), min(end - at, len(run.text))
            if first < last:
                span = (run.start + first, run.start + last) if run.verbatim else run[:2]
                part.append(Run(*span, run.text[first:last], run.verbatim))
        return part

    def place_of(self, offset: int) -> int:
        """How much of `text` comes from before an offset of the block."""
        index = bisect_right(self.runs, offset, key=itemgetter(1))
        if index == len(self.runs):
            return len(self.text)
        run = self.runs[index]
        return self.places[index] + (max(offset - run.start, 0) if run.verbatim else 0)


class Passage(NamedTuple):
    """One paragraph, heading, cell or comment."""

    start: int  # in the source
    end: int
    text: str  # the prose alone, ready for `sentences`
    checked: bool  # False where a comment has switched checking off
    paragraph: Paragraph

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the source."""
        shift = self.start - self.paragraph.start
        if runs := self.paragraph.part(start, max(end, start + 1)):
            return shift + runs[0].start, shift + (runs[-1].end if start < end else runs[0].start)
        return self.end, self.end

    def is_verbatim(self, start: int, end: int) -> bool:
        """Whether `text[start:end]` stands so in the source, and can be replaced without harm."""
        first, last = self.source_span(start, end)
        runs = self.paragraph.part(start, end)
        return last - first == end - start and all(run.verbatim for run in runs)
