"""What each kind of document must say: where its blocks end, and what is prose in one."""

import re
from abc import ABC, abstractmethod

from lm.text.markup.cutting import cut_between
from lm.text.markup.sheet import Sheet

REACH = 4000  # characters past a block's end on which that end may depend
BLANK_LINE = r"\n[ \t\r]*+\n"
_SPACE = re.compile(r"\s*\n|")


class Syntax(ABC):
    """A block is read with no knowledge of the others. That is what makes an edit cheap, and sure
    to give what a fresh reading would. So a block must not end inside code, a comment or the like.
    """

    # Its group `cut` ends where a block may. Any other match opens something, which `past` skips.
    landmarks = re.compile(rf"(?P<cut>{BLANK_LINE}(?=\S))")
    # A long stretch with no landmark is cut all the same, unless this is found in it.
    indivisible = re.compile("")
    has_names = False  # whether it gives its sheets any

    @abstractmethod
    def read(self, text: str, sheet: Sheet) -> None:
        """Mark the prose of a block, whose lines end in a line feed alone."""

    def past(self, opener: re.Match[str], block_start: int) -> int:
        """Where what `opener` begins has ended."""
        return opener.end()

    def block_end(self, source: str, start: int) -> int:
        at = end_of(_SPACE, source, start)
        while at < len(source):
            landmark = self.landmarks.search(source, at, at + REACH)
            if not landmark and at + REACH < len(source):
                if not self.indivisible.search(source, at, at + REACH):
                    return cut_between(source, at + REACH // 4, at + REACH * 7 // 8)
                landmark = self.landmarks.search(source, at)
            if not landmark:
                break
            if landmark.lastgroup != "cut":
                at = max(self.past(landmark, start), at + 1)
            elif landmark.end() > start:
                return landmark.end()
            else:
                at += 1
        return len(source)


def end_of(closer: str | re.Pattern[str], text: str, start: int) -> int:
    """The end of the next match of `closer`. What is never closed runs to the end of the text."""
    match = re.compile(closer).search(text, start)
    return match.end() if match else len(text)


def line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end
