"""Which line ends are more than wrapping, so that no sentence runs across them."""

import re
from itertools import pairwise

BREAK = "\x1e"  # stands in for such a line end

_HEADING = re.compile(r"\n(#{1,6} [^\n]*+)\n")
# What sets a line apart: it is blank, or a rule, a list's item, a heading or a table's row.
_MARKER = r"[ \t>]*+(?:(?=[\n|\x1e])|[-=~*_]{3,}+ *+(?=\n|\Z)|(?:[*+•-]|\d{1,2}[.)]|#{1,6}) )"
_MARKED_LINE, _MARKED_AFTER_HEADING = re.compile("\n" + _MARKER), re.compile(BREAK + _MARKER)
_MAYBE_SHORT_LINE = re.compile(r"\n(?<![.!?\n]\n)(?=[ \t>]*+([A-ZÀ-ÞА-Я]\S{0,30}))")
# A paragraph that opens with three lines that have no full stop.
_MAYBE_LISTED = re.compile(r"\n\n[^.\n]++\n[^.\n]++\n[^.\n]++(?![^\n])(?:\n[^\n]++)*+")
_NARROWEST_WRAP = 30


def with_breaks(text: str) -> str:
    """`text` at the same length, with BREAK between its parts."""
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    if not text.isascii():
        text = text.replace("\xa0", " ").replace("\u2028", "\n").replace("\u2029", BREAK)
    if "<" in text:
        text = text.replace("<s>", BREAK * 3).replace("</s>", BREAK * 4)
    if "\n" not in text and text[:1].isalpha() and BREAK not in text:
        return text
    page = "\n\n" + text.replace("\n \n", " \n\n")
    page = _MAYBE_LISTED.sub(_break_if_listed, page)[1:]
    page = _MAYBE_SHORT_LINE.sub(_break_if_short, page)
    if "# " in page:
        page = _HEADING.sub(lambda heading: f"{BREAK}{heading[1]}{BREAK}", page)
        page = _MARKED_AFTER_HEADING.sub(_blank, page)
    return _MARKED_LINE.sub(_blank, page.replace("\n\n", f"{BREAK}\n"))[1:]


def _break_if_listed(match: re.Match[str]) -> str:
    """Lines are a sentence each if they are hardly punctuated, and too ragged to be wrapped."""
    paragraph = match[0][2:]
    if (paragraph.count(".") + paragraph.count(",\n")) * 8 > paragraph.count("\n"):
        return match[0]
    lines = paragraph.split("\n")
    width = max(_NARROWEST_WRAP, *map(len, lines))
    had_room = sum(len(a) + 1 + len(b.partition(" ")[0]) < width for a, b in pairwise(lines))
    if had_room * 4 < len(lines) or lines[-1].rstrip().endswith((":", ";", ",")):
        return match[0]
    return "\n\n" + _MARKED_LINE.sub(_blank, paragraph).replace("\n", BREAK)


def _break_if_short(match: re.Match[str]) -> str:
    """Wrapping fills each line, so a line that had ample room for the next word ends on purpose."""
    page, at = match.string, match.start()
    if "\n" not in page[max(0, at - 60) : at]:
        return "\n"
    above = page[max(0, at - 400) : at].split("\n")[-2:]
    below = page[at + 1 : at + 400].split("\n", 2)[:2]
    width = min(80, max(len(line.rstrip()) for line in above + below))
    line = above[-1].rstrip()
    return BREAK if len(line) + 1 + len(match[1]) < 0.7 * width else "\n"


def _blank(match: re.Match[str]) -> str:
    return BREAK * len(match[0])
