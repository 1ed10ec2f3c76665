"""A part of a document that is read on its own, and no sooner than it is needed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from lm.text.markup.cutting import cut_between
from lm.text.markup.passage import LONGEST_PASSAGE, Paragraph
from lm.text.markup.sheet import NAME, Region, Sheet
from lm.text.markup.switches import Switch, switches_in, unchecked
from lm.text.markup.syntax import Syntax


class Contents(NamedTuple):
    """In the block's own offsets."""

    paragraphs: list[Paragraph]
    regions: list[Region]
    switches: list[Switch]
    names: set[str]  # identifiers in its code
    words: set[str]  # words in its prose that might be such


class Block:
    __slots__ = ("_contents", "_syntax", "first", "text")

    def __init__(self, text: str, first: bool, syntax: Syntax) -> None:
        self.text, self.first, self._syntax = text, first, syntax
        self._contents: Contents | None = None

    @property
    def is_read(self) -> bool:
        return self._contents is not None

    @property
    def contents(self) -> Contents:
        return self._contents or self.read({})

    def read(self, known: Mapping[str, str]) -> Contents:
        """A paragraph whose text is `known` gets that very string, whose hash is at hand."""
        page = plain_line_ends(self.text)
        sheet = Sheet(self.text, self.first)
        self._syntax.read(page, sheet)
        switches = list(switches_in(page, sheet.regions))
        edges = [edge for span in unchecked(switches, page) for edge in span] if switches else []
        paragraphs = [
            part._replace(text=known[part.text]) if part.text in known else part
            for paragraph in sheet.paragraphs()
            for part in _parts(paragraph, edges)
        ]
        prose = paragraphs if self._syntax.has_names else []
        words = {word for each in prose for word in NAME.findall(each.text)}
        self._contents = Contents(paragraphs, sorted(sheet.regions), switches, sheet.names, words)
        return self._contents

    def before(self, offset: int) -> str | None:
        """Type a letter at `offset`, and see which paragraph it lands in, if any."""
        text = f"{self.text[:offset]}x{self.text[offset:]}"
        sheet = Sheet(text, self.first)
        self._syntax.read(plain_line_ends(text), sheet)
        for paragraph in sheet.paragraphs():
            if paragraph.runs and paragraph.start <= offset < paragraph.end:
                place = paragraph.place_of(offset)
                if any(
                    run.start == offset for run in paragraph.part(place, place + 1) if run.verbatim
                ):
                    return paragraph.text[max(place - LONGEST_PASSAGE, 0) : place].lstrip()
        return None


def plain_line_ends(text: str) -> str:
    """At the same length, so that no syntax need know of carriage returns or a byte order mark."""
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    return "\n" + text[1:] if text.startswith("\ufeff") else text


def _parts(paragraph: Paragraph, edges: Sequence[int]) -> Iterator[Paragraph]:
    """Trimmed, and cut where checking goes off or on and where it is too long."""
    text, places = paragraph.text, [0]
    if edges and text:
        inside = edges[bisect_right(edges, paragraph.start) : bisect_left(edges, paragraph.end)]
        places += map(paragraph.place_of, inside)
    for start, last in pairwise([*places, len(text)]):
        while start < last:
            end = last
            if end - start > LONGEST_PASSAGE:
                end = cut_between(text, start + LONGEST_PASSAGE // 4, start + LONGEST_PASSAGE)
            part = text[start:end].lstrip()
            if size := len(part.rstrip()):
                whole, start = size == len(text), end - len(part)
                yield paragraph if whole else Paragraph.of(paragraph.part(start, start + size))
            start = end
