"""Where to cut a stretch of text that is too long, and has no break of its own."""

import re
from zlib import crc32

_PLACES = [
    re.compile(place) for place in (r"[.!?]\r?\n(?=\S)", r"\n(?=.)", r"[.!?] (?=[A-Z])", r" (?=\S)")
]


def cut_between(text: str, first: int, last: int) -> int:
    """The best kind of place that there is: a sentence's end, a line's, or a word's.

    Among equals the words before it decide, not its offset, so an edit moves few later cuts.
    """
    for place in _PLACES:
        if ends := [match.end() for match in place.finditer(text, first, last)]:
            return min(ends, key=lambda end: crc32(ascii(text[end - 16 : end]).encode()))
    return last
