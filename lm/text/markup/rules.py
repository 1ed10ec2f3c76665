"""A syntax written as a table of patterns, for the kinds that have no parser fit to use."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from lm.text.markup.sheet import Sheet, Span
from lm.text.markup.syntax import Syntax

_BLANK = r"\n[ \t]*+(?=\n)"
MORE_LINES = r"(?:\n[ \t]*+\S.*+)*+"  # up to a blank one
# A character of a paragraph: anything but the end of one.
IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*+\n))"


class Found(NamedTuple):
    """What a rule has matched."""

    syntax: "Ruled"
    text: str
    sheet: Sheet
    start: int
    end: int
    inner: Span  # the pattern's group called `inner`, if it has one


# It marks the sheet. It may also return a later offset than the match's end, to go on from there.
Action = Callable[[Found], int | None]
Rule = tuple[Action, str]


class Ruled(Syntax):
    """The first rule that matches is applied, and all between matches is prose.

    Patterns are verbose and multi-line, and none may look far ahead and then fail.
    """

    at_line_start: Sequence[Rule] = ()
    anywhere: Sequence[Rule] = ()
    first_characters = ""  # of the latter, as a character class: it makes the search quick

    def read(self, text: str, sheet: Sheet) -> None:
        self.read_span(text, 0, len(text), sheet)

    def read_span(self, text: str, start: int, end: int, sheet: Sheet) -> None:
        pattern, actions = self._compiled
        while start < end and (match := pattern.search(text, start, end)):
            name = match.lastgroup or ""
            inner = match.span(f"{name}_inner") if f"{name}_inner" in pattern.groupindex else (0, 0)
            sheet.keep(start, match.start())
            after = actions[name](Found(self, text, sheet, *match.span(), inner))
            start = max(after or 0, match.end())
        sheet.keep(start, end)

    @cached_property
    def _compiled(self) -> tuple[re.Pattern[str], dict[str, Action]]:
        actions: dict[str, Action] = {}

        def either(rules: Sequence[Rule]) -> str:
            patterns = []
            for action, pattern in rules:
                actions[name := f"rule{len(actions)}"] = action
                own_groups = pattern.replace("(?P<", f"(?P<{name}_").replace("(?P=", f"(?P={name}_")
                patterns.append(f"(?P<{name}>{own_groups})")
            return "|".join(patterns) or "(?!)"

        pattern = (
            f"^(?:{either(self.at_line_start)})"
            f"|(?=[\\n{self.first_characters}])(?:{either([*self.anywhere, (part, _BLANK)])})"
        )
        return re.compile(pattern, re.VERBOSE | re.MULTILINE), actions


def drop(found: Found) -> None:
    """Markup that may stand inside a word."""


def part(found: Found) -> None:
    """Markup that ends a paragraph, such as a list's bullet."""
    found.sheet.close()


def code(found: Found) -> None:
    found.sheet.stand_in(found.start, found.end)


def address(found: Found) -> None:
    found.sheet.stand_in(found.start, found.end, "link")


def put(text: str) -> Action:
    return lambda found: found.sheet.put(found.start, found.end, text)


def skip(role: str) -> Action:
    return lambda found: found.sheet.skip(found.start, found.end, role)


def remark(found: Found) -> None:
    """A comment that a sentence may run across."""
    found.sheet.mark(found.start, found.end, "comment")


def styled(role: str) -> Action:
    """The group `inner` is prose, and the rest is its marks."""

    def action(found: Found) -> None:
        found.sheet.mark(found.start, found.end, role)
        found.syntax.read_span(found.text, *found.inner, found.sheet)

    return action


def apart(role: str) -> Action:
    """The group `inner` is a paragraph of its own."""

    def action(found: Found) -> None:
        found.sheet.close()
        styled(role)(found)
        found.sheet.close()

    return action


def between(mark: str, before: str = r"\w") -> str:
    """A pattern for some words between a pair of marks, as in *this*."""
    mark = re.escape(mark)
    return rf"""(?<![{before}{mark}]) {mark}
        (?P<inner> [^\s{mark}] (?:[^\n{mark}]++ | \n(?![ \t]*+\n) | {mark}(?=\w)){{0,12}}+ )
        (?<=\S) {mark} (?!\w)"""
