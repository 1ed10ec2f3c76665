"""A document's spelling issues, kept up to date a passage at a time.

A passage is examined once, which is slow. Its evidence is then judged by the habits of the whole
document, which is quick, and is done again when those change.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from lm.text.markup import Prose
from lm.writing.placing import offset_in, placed_fixes, placed_issue
from lm.writing.spelling.issues import CONFUSED, Alternative, Issue

if TYPE_CHECKING:
    from lm.writing.spelling.checker import Checker
    from lm.writing.spelling.evidence import Evidence
    from lm.writing.spelling.habits import Habits

_PHRASE = 10  # characters before a real word that are ignored along with it
_WIDER = 8  # passages by which a search for the nearest issues grows on each side


class Conventions(NamedTuple):
    """What a document's surroundings say of its spelling."""

    dialect: str | None = None
    words: tuple[str, ...] = ()  # the project's
    terms: Mapping[str, int] | None = None  # the tallies of the folder's other files, added up
    ignored: frozenset[str] = frozenset()  # from `Proof.identity`


class Examination(NamedTuple):
    checker: "Checker"
    passages: list[int]
    evidence: list["Evidence"]


@dataclass(slots=True, eq=False)
class _Entry:
    evidence: "Evidence"
    is_reported: bool
    judged_at: int = -1
    issues: list[Issue] = field(default_factory=list)


class Proof:
    def __init__(self, prose: Prose, checker: "Checker", conventions: Conventions) -> None:
        self._prose, self._conventions = prose, conventions
        # The issues of passages that wait to be examined again, each after its span as it is now.
        self._lingering: list[tuple[int, int, Issue]] = []
        self._entries: list[_Entry | None] = []
        self._era = self._found = 0  # the era ends when the habits or the conventions change
        self.start_over(checker)

    def start_over(self, checker: "Checker") -> None:
        self._let_linger(range(len(self._entries)))
        self._entries, self._found = [None] * len(self._prose.passages), 0
        self.checker, self.tally = checker, Counter[str]()
        self.hold_to(self._conventions)

    def hold_to(self, conventions: Conventions) -> None:
        self._conventions = conventions
        self._habits, self._era, self._reviewed = self._new_habits(), self._era + 1, 0

    @property
    def count(self) -> int:
        """How many issues there are. It is exact once nothing is left to examine or review."""
        return self._found + len(self._lingering)

    def edit(self, prose: Prose, start: int, old_end: int, new_end: int) -> None:
        """The issues of a passage that was touched move with its text until it is examined."""
        first, old_stop, new_stop = prose.changed
        self._let_linger(range(first, old_stop))
        growth = new_end - old_end
        self._lingering = [
            (left + growth, right + growth, issue) if left >= old_end else (left, right, issue)
            for left, right, issue in self._lingering
            if right <= start or left >= old_end
        ]
        for entry in filter(None, self._entries[first:old_stop]):
            self._found -= len(entry.issues)
            self.tally.subtract(entry.evidence.tally)
            for key in entry.evidence.tally:
                if not self.tally[key]:
                    del self.tally[key]
        self._entries[first:old_stop] = [None] * (new_stop - first)
        if self._reviewed > first:
            self._reviewed = max(first, self._reviewed + new_stop - old_stop)
        self._prose = prose
        if first == new_stop:
            self._settle()

    def examination(self, start: int, end: int, most: float) -> Callable[[], Examination] | None:
        """The work on the first `most` characters of a span that wait for it, for any thread."""
        span, waiting, texts, size = self._prose.between(start, end), [], [], 0
        at = span.start - 1
        while size < most:
            try:
                at = self._entries.index(None, at + 1, span.stop)
            except ValueError:
                break
            waiting.append(at)
            texts.append(self._prose.passages[at].text)
            size += len(texts[-1])
        checker = self.checker
        return (lambda: Examination(checker, waiting, checker.examine(texts))) if waiting else None

    def record(self, examined: Examination) -> None:
        """What was edited meanwhile is left out. The checker remembers its sentences."""
        passages, new = self._prose.passages, []
        for at, evidence in zip(examined.passages, examined.evidence, strict=True):
            waits = at < len(passages) and self._entries[at] is None
            if waits and examined.checker is self.checker and passages[at].text == evidence.text:
                self._entries[at] = entry = _Entry(evidence, passages[at].checked)
                self.tally.update(evidence.tally)
                new.append(entry)
        self._settle()
        for entry in new:
            self._judge(entry)

    def review(self, most: int) -> bool:
        """Judge some more passages by today's habits. False if there were none left."""
        part = self._entries[self._reviewed : self._reviewed + most]
        self._reviewed += len(part)
        for entry in filter(None, part):
            self._judge(entry)
        return bool(part)

    def issues(self, start: int, end: int) -> list[Issue]:
        found = (*self._issues_of(self._prose.between(start, end)), *self._left_in(start, end))
        touching = (issue for issue in found if issue.end >= start and issue.start <= end)
        return sorted(touching, key=lambda issue: issue.start)

    def nearest(self, offset: int, most: int) -> list[Issue]:
        """At most so many issues, in order, from the passages nearest to `offset`."""
        first = stop = self._prose.between(offset, offset).start
        found = 0
        while found < min(most, self._found) and (first or stop < len(self._entries)):
            more = (
                self._entries[max(0, first - _WIDER) : first] + self._entries[stop : stop + _WIDER]
            )
            found += sum([len(entry.issues) for entry in more if entry])
            first, stop = max(0, first - _WIDER), stop + _WIDER
        issues = [*self._issues_of(range(len(self._entries))[first:stop]), *self._left_in(0, inf)]
        issues.sort(key=lambda issue: abs(issue.start - offset))
        return sorted(issues[:most], key=lambda issue: issue.start)

    def inquiry(self, offset: int) -> Callable[[], list[Alternative]]:
        """The work of ranking what the word at `offset` could be, for any thread."""
        prose, checker, habits = self._prose, self.checker, self._habits

        def alternatives() -> list[Alternative]:
            for passage in (prose.passages[at] for at in prose.between(offset, offset)):
                found = checker.alternatives(passage.text, offset_in(passage, offset), habits)
                fixes = list(placed_fixes(prose.source, passage, found))
                if any(fix.start <= offset <= fix.end for fix in fixes):
                    return fixes
            return []

        return alternatives

    def identity(self, issue: Issue) -> str:
        """What an issue is known by when it is ignored."""
        for passage in map(self._prose.passages.__getitem__, self._prose.between(*issue[:2])):
            start, end = offset_in(passage, issue.start), offset_in(passage, issue.end)
            if start < end:
                return _identity(passage.text, Issue(start, end, issue.kind, []))
        return ""

    def _let_linger(self, span: range) -> None:
        self._lingering += [(issue.start, issue.end, issue) for issue in self._issues_of(span)]

    def _left_in(self, start: int, end: float) -> Iterator[Issue]:
        for left, right, issue in self._lingering:
            if right >= start and left <= end:
                yield issue.shifted(left - issue.start)

    def _settle(self) -> None:
        self._lingering = [
            (left, right, issue)
            for left, right, issue in self._lingering
            if any(self._entries[at] is None for at in self._prose.between(left, right))
        ]
        if self._new_habits() != self._habits:
            self.hold_to(self._conventions)

    def _new_habits(self) -> "Habits":
        dialect, words, terms, _ = self._conventions
        words += tuple(sorted(self._prose.words))
        return self.checker.habits(self.tally, dialect=dialect, words=words, terms=terms)

    def _judge(self, entry: _Entry) -> list[Issue]:
        if entry.judged_at != self._era and entry.is_reported and entry.evidence:
            found, text = self.checker.issues(entry.evidence, self._habits), entry.evidence.text
            found = [i for i in found if _identity(text, i) not in self._conventions.ignored]
            self._found += len(found) - len(entry.issues)
            entry.judged_at, entry.issues = self._era, found
        return entry.issues

    def _issues_of(self, span: range) -> Iterator[Issue]:
        for at, entry in zip(span, self._entries[span.start : span.stop], strict=True):
            if entry and (issues := self._judge(entry)):
                passage = self._prose.passages[at]
                yield from (placed_issue(self._prose.source, passage, each) for each in issues)


def _identity(text: str, issue: Issue) -> str:
    """A real word that is right in one phrase may still be wrong in another."""
    reach = _PHRASE if issue.kind == CONFUSED else 0
    return text[max(0, issue.start - reach) : issue.end].lower()
