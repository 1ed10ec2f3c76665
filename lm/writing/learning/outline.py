"""The lines, sentences, lists and sections of a text's source, in any markup or none.

Secrets are looked for in the source, as their labels may stand in code, a table or a comment.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

Span = tuple[int, int]

REACH = 400  # characters; no sentence or label is followed further
_SMALL_WORDS = (
    "a about after again all also always an and any are as at be because before being both but by "
    "can for from has have he her here his how i if in into is it its just may more must my never "
    "no not now of on once only or our out over she should since so still than that the their "
    "them then there they this to too under until very was we were what when where whether which "
    "while who why will with without would you your"
)
SMALL_WORDS = frozenset(_SMALL_WORDS.split())

_WORD = re.compile(r"[^\W_]\S*")
_BULLET = re.compile(r"[ \t>]*(?:[-*+•]|\d{1,3}[.)]|\\item)\s")
_PAIR = re.compile(r"[^.]{0,30}[:=|\t]\s*\S|.*\b(?:is|was) \S+( \S+)?$")
_STOP = r"""[.!?]["'”’)*_]*"""
_ENDS = re.compile(rf"{_STOP}$")
_BETWEEN_SENTENCES = re.compile(rf"""(?<![A-Z][rs])(?<!\.\w){_STOP}[ \t]+(?=["'“‘(*_]*[A-Z])""")
_WRAPPED = 50  # a line as long as this may have been broken in mid-sentence
_MARKED = re.compile(r" {0,3}(?:(#+|=+)[ \t]+\S|\\((?:sub)*section|chapter)\b|h([1-6])>)")
_STARRED = re.compile(r"(\*+) ")
_UNDERLINE = re.compile(r"""([-=~^"*#+])\1{2,}\s*$""")
_TAG = re.compile(r"<(/?)([A-Za-z]\w*)[^<>]*>")
_FOR_TAG = {
    **dict.fromkeys(("p", "div", "ul", "ol", "dl", "table", "pre", "section"), "\n\n"),
    **dict.fromkeys(("br", "tr", "dt", "dd"), "\n"),
    **dict.fromkeys(("td", "th"), " | "),
    "li": "\n- ",
    **{f"h{level}": f"\nh{level}>" for level in range(1, 7)},
}


class Heading(NamedTuple):
    level: int
    underline: str = ""  # these have no fixed order, but "=" is above the rest


class Outline:
    """Its `text` has the source's offsets, with "\\n" for each line end and no HTML tags."""

    def __init__(self, source: str, kind: str | None) -> None:
        self.text = source.replace("\r\n", " \n").replace("\r", "\n").replace("\ufeff", " ")
        self._kind = kind
        if kind == "html":
            self.text = _TAG.sub(_layout_of, self.text.replace("\n", " "))

    def line(self, at: int) -> Span:
        """The line round `at`, as far as it is within reach."""
        first, last = max(at - REACH, 0), min(at + REACH, len(self.text))
        end = self.text.find("\n", at, last)
        return self.text.rfind("\n", first, at) + 1 or first, last if end < 0 else end

    def lines(self, at: int) -> Iterator[Span]:
        """The lines after the one that `at` is in."""
        end = self.text.find("\n", at)
        while end >= 0:
            start, end = end + 1, self.text.find("\n", end + 1)
            yield start, len(self.text) if end < 0 else end

    def sentence(self, start: int, end: int) -> Span:
        """The sentence round a span. It crosses only the line ends that look like wrapping."""
        first, last = self.line(start)[0], self.line(end)[1]
        while first > max(start - REACH, 0) and self._runs_on(first - 1):
            first = self.line(first - 1)[0]
        while last < min(end + REACH, len(self.text)) and self._runs_on(last):
            last = self.line(last + 1)[1]
        before = [found.end() for found in _BETWEEN_SENTENCES.finditer(self.text, first, start + 1)]
        after = _BETWEEN_SENTENCES.search(self.text, end, last)
        return before[-1] if before else first, after.end() if after else last

    def heading(self, start: int, end: int) -> Heading | None:
        """What kind of heading a line is, if it is one."""
        if marked := _MARKED.match(self.text, start, end):
            signs, command, number = marked.groups("")
            return Heading(
                len(signs) or int(number or command.count("sub") + (command != "chapter"))
            )
        if self._kind == "org" and (stars := _STARRED.match(self.text, start, end)):
            return Heading(len(stars[1]))
        under = _UNDERLINE.match(self.text[end + 1 : end + REACH].partition("\n")[0])
        title = self.text[start:end].strip()
        # Dashes under the last entry of a list are a rule, unless they fit it as an underline.
        if under and _WORD.search(title) and not _BULLET.match(title):
            is_alone = not self.text[slice(*self.line(max(start - 1, 0)))].strip("-=~^*# ")
            if is_alone or start == 0:
                return Heading(1 if under[1] == "=" else 2, under[1])
        return None

    def section_end(self, heading: Heading, at: int) -> int:
        """Where the section ends whose heading holds `at`."""
        in_code = False
        for start, end in self.lines(at):
            in_code ^= self.text[start:end].lstrip().startswith("```")
            other = None if in_code else self.heading(start, end)
            is_above = other and other.underline in ("", "=", "-", heading.underline)
            if other and is_above and other.level <= heading.level:
                return start - 1
        return len(self.text)

    def _runs_on(self, line_end: int) -> bool:
        above = self.text[self.line(line_end)[0] : line_end].rstrip()
        below = self.text[line_end : self.line(line_end + 1)[1]].removeprefix("\n")
        if not below.strip() or _BULLET.match(below) or _ENDS.search(above[-8:]):
            return False
        return len(above) >= _WRAPPED or above.rpartition(" ")[2] in SMALL_WORDS


def words(text: str) -> list[str]:
    """In lower case, without markup round them."""
    bare = _BULLET.sub("", text, count=1) if _BULLET.match(text) else text
    bare = re.sub(r"^\s*(\\\w+\*?\{|h[1-6]>)", "", bare)
    return [word.rstrip("""*_`'"”’.,:;!?)]}""") for word in _WORD.findall(bare.lower())]


def is_finished(text: str) -> bool:
    return bool(_ENDS.search(text.rstrip()[-8:]))


def is_prose(line: str) -> bool:
    """Whether a line reads as running text, rather than as an entry in a list."""
    line = line[:REACH].strip()
    if _BULLET.match(line) or (len(line) < _WRAPPED and _PAIR.match(line)):
        return False
    found = words(line)
    if line[:1].isupper() and is_finished(line):
        return len(found) >= 3
    return len(found) >= 8 and sum(word in SMALL_WORDS for word in found) >= 2


def _layout_of(tag: re.Match[str]) -> str:
    layout = _FOR_TAG.get(tag[2].lower(), "")
    if tag[1]:
        layout = "\n\n" if layout.startswith(("\n\n", "\nh")) else ""
    return layout.ljust(len(tag[0]))
