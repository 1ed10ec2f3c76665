"""From what the checker says of a passage to the same in the document's source."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from operator import eq

from lm.text.markup import Passage
from lm.writing.spelling.issues import UNKNOWN_WORD, Alternative, Issue


def placed_issue(source: str, passage: Passage, issue: Issue) -> Issue:
    """If its best fix would spoil markup, it is still reported, but not as one to be made."""
    fixes = list(placed_fixes(source, passage, issue.alternatives))
    keeps_best = bool(fixes) and fixes[0].probability == issue.alternatives[0].probability
    start, end = passage.source_span(issue.start, issue.end)
    kind = issue.kind if keeps_best else UNKNOWN_WORD
    return issue.moved(start, end, fixes, kind, issue.certain and keeps_best)


def placed_fixes(source: str, passage: Passage, fixes: list[Alternative]) -> Iterator[Alternative]:
    spans = {(fix.start, fix.end) for fix in fixes}  # usually just one
    placed = {span: (*passage.source_span(*span), passage.is_verbatim(*span)) for span in spans}
    for fix in fixes:
        start, end, is_verbatim = placed[fix.start, fix.end]
        if is_verbatim:
            yield Alternative(fix, fix.probability, start, end)
            continue
        # There is markup inside the word, so only the letters that differ may be replaced.
        typed = passage.text[fix.start : fix.end]
        head = min(_shared(typed, fix), len(typed) - 1)
        tail = _shared(typed[head + 1 :][::-1], fix[head:][::-1])
        if passage.is_verbatim(fix.start + head, fix.end - tail):
            first, last = passage.source_span(fix.start + head, fix.end - tail)
            text = source[start:first] + fix[head : len(fix) - tail] + source[last:end]
            yield Alternative(text, fix.probability, start, end)


def _shared(one: str, other: str) -> int:
    """How many characters they begin with alike."""
    return sum(takewhile(bool, map(eq, one, other)))


def offset_in(passage: Passage, offset: int) -> int:
    """Where in a passage's text an offset of the source falls."""
    places = range(len(passage.text))
    return bisect_left(places, offset, key=lambda at: passage.source_span(at, at + 1)[0])
