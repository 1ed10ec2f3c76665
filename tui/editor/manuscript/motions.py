"""From an offset in a text to the edge of its character, word or line."""

import regex

_GRAPHEME = regex.compile(r"\X")
_WORD_AHEAD = regex.compile(r"\s*(\w+(['’]\w+)*|[^\w\s]+)?")
_WORD_BEHIND = regex.compile(r"(?r)(\w+(['’]\w+)*|[^\w\s]+)?\s*")
_LONGEST_GRAPHEME = 64


def graphemes(text: str) -> list[str]:
    """What a reader takes for characters: an accented letter, an emoji or CRLF is one."""
    return _GRAPHEME.findall(text)


def left(text: str, offset: int) -> int:
    before = graphemes(text[max(0, offset - _LONGEST_GRAPHEME) : offset])
    return offset - len(before[-1]) if before else offset


def right(text: str, offset: int) -> int:
    match = _GRAPHEME.match(text[offset : offset + _LONGEST_GRAPHEME])
    return offset + match.end() if match else offset


def word_left(text: str, offset: int) -> int:
    match = _WORD_BEHIND.match(text, 0, offset)
    return match.start() if match else offset


def word_right(text: str, offset: int) -> int:
    match = _WORD_AHEAD.match(text, offset)
    return match.end() if match else offset


def line_start(text: str, offset: int) -> int:
    start = text.rfind("\n", 0, offset) + 1
    return max(start, text.rfind("\r", start, offset) + 1)


def line_end(text: str, offset: int) -> int:
    end = len(text)
    for ending in "\n\r":
        if (found := text.find(ending, offset, end)) >= 0:
            end = found
    return end


def line_number(text: str, offset: int, newline: str) -> int:
    return text.count(newline[-1], 0, offset) + 1


def to_line(text: str, newline: str, line: int, column: int = 1) -> int:
    """Both count from 1, and stop at the last there is."""
    start = len(text) - len(text.split(newline[-1], min(max(line - 1, 0), len(text)))[-1])
    return min(start + max(column - 1, 0), line_end(text, start))


def parse_place(written: str) -> tuple[int, int] | None:
    """A line and a column, from "12", "12:5" or "12,5"."""
    match = regex.fullmatch(r"\s*([0-9]{1,12})(?:[:,]\s*([0-9]{1,12}))?\s*", written)
    return (int(match[1]), int(match[2] or 1)) if match else None
