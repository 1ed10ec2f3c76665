"""From a place in a document to the prose that leads up to it, and the word begun there."""

import re
from typing import NamedTuple

from lm.text.chunks import LONGEST_WORD, is_letter
from lm.text.markup import Prose, read

_STEP = 2000  # characters by which a window moves, so that it seldom does
_PAGE = 4000
# After a space in these kinds, one more such word changes no markup.
_PLAIN_WORD, _PLAIN_KINDS = re.compile(r" [A-Za-z][A-Za-z']*+[,.?!]? "), ("text", "markdown")


class Place(NamedTuple):
    head: str | None  # the prose before the word; None if the word would not be prose
    typed: str  # of the word
    kind: str = "text"  # of the document
    following: str = ""  # the word after the cursor


class Lead:
    """It keeps the passages before the cursor's joined, so that typing on costs little."""

    def __init__(self) -> None:
        self._passages, self._joined = range(0), ""

    def forget_from(self, passage: int) -> None:
        if passage < self._passages.stop:
            self._passages, self._joined = range(0), ""

    def to(self, prose: Prose, offset: int, windowed: bool = False) -> str | None:
        """None if a word at `offset` would not be prose. A window is the last page or two."""
        paragraph = prose.before(offset)
        if paragraph is None:
            return None
        if offset == len(paragraph):  # nothing comes before it
            return paragraph
        start = max(offset // _STEP - 1, 0) * _STEP if windowed else 0
        span = prose.between(start, offset)
        last = span and prose.passages[span[-1]]
        # The cursor's own passage may end short of it, by the space that was just typed.
        is_own = last and (paragraph.strip() or last.end > offset)
        wanted, have = span[:-1] if is_own else span, self._passages
        if have.start != wanted.start or len(have) > len(wanted):
            have, self._joined = wanted[:0], ""
        more = [prose.passages[at].text + "\n\n" for at in wanted[len(have) :]]
        self._passages, self._joined = wanted, "".join([self._joined, *more])
        return self._joined + paragraph


class TextSoFar:
    """For a caller who gives the whole text before the cursor each time, and not its edits."""

    def __init__(self) -> None:
        self._prose, self._lead = read(""), Lead()
        self._kind: str | None = None
        self._head: str | None = ""
        self._source = self._typed = ""

    def place(self, text: str, kind: str | None) -> Place:
        typed, source = unfinished_word(text, len(text)), self._source
        end = len(text) - len(typed)
        # If just one letter was added, the last page stands for the rest, however long that is.
        start = max(0, end - _PAGE) if typed and typed[:-1] == self._typed else 0
        is_same_word = end == len(source) and text.startswith(source[start:], start)
        if kind != self._kind or not (is_same_word or self._goes_on_plainly(text, end)):
            self._read(text[:end], kind)
        elif not is_same_word:
            self._source, self._head = text[:end], f"{self._head}{text[len(source) : end]}"
        self._typed = typed
        return Place(self._head, typed, self._prose.kind)

    def _goes_on_plainly(self, text: str, end: int) -> bool:
        return bool(
            self._head
            and self._prose.kind in _PLAIN_KINDS
            and _PLAIN_WORD.fullmatch(text, len(self._source) - 1, end)
            and text.startswith(self._source)
        )

    def _read(self, head: str, kind: str | None) -> None:
        source = self._prose.source
        kept = max(0, min(len(source), len(head)) - _PAGE)
        if kept and kind == self._kind and head.startswith(source[:kept]):
            kept = len(source) if head.startswith(source[kept:], kept) else kept
            self._prose = self._prose.edited(head, kept, len(source), len(head))
            self._lead.forget_from(self._prose.changed[0])
        else:
            self._prose, self._lead, self._kind = read(head, kind), Lead(), kind
        self._source, self._head = head, self._lead.to(self._prose, len(head))


def unfinished_word(text: str, end: int) -> str:
    """The letters just before `end`, with any apostrophes between or after them."""
    tail = text[max(0, end - LONGEST_WORD - 1) : end].rpartition(" ")[2]
    if not tail or tail.isalpha():
        return tail
    start = len(tail)
    while start and (
        is_letter(tail[start - 1])
        or (tail[start - 1] in "'’" and start > 1 and is_letter(tail[start - 2]))
    ):
        start -= 1
    return tail[start:]
