"""What the checker finds."""

from collections.abc import Iterable
from typing import NamedTuple, Self

MISSPELT = "misspelt"  # no word, and the first alternative is what was meant
CONFUSED = "confused"  # a word, but the first alternative is the one that was meant
UNKNOWN_WORD = "unknown"  # no word, and no confident fix


class Alternative(str):
    """Text that could stand from `start` to `end`, and its share of the probability."""

    probability: float
    start: int
    end: int

    def __new__(cls, text: str, probability: float = 0, start: int = 0, end: int = 0) -> Self:
        self = super().__new__(cls, text)
        self.probability, self.start, self.end = probability, start, end
        return self

    @property
    def text(self) -> str:
        return str(self)

    def shifted(self, by: int) -> "Alternative":
        return Alternative(self, self.probability, self.start + by, self.end + by)


class _Finding(NamedTuple):
    start: int
    end: int
    kind: str
    alternatives: list[Alternative]  # best first, without what was typed


class Issue(_Finding):
    """Unpacks as its start, end, kind and alternatives."""

    reason: str = ""  # one line for a person
    certain: bool = False  # whether the first alternative may be put in without asking

    def __new__(
        cls,
        start: int,
        end: int,
        kind: str,
        alternatives: list[Alternative],
        reason: str = "",
        certain: bool = False,
    ) -> Self:
        self = super().__new__(cls, start, end, kind, alternatives)
        self.reason, self.certain = reason, certain
        return self

    def moved(
        self,
        start: int,
        end: int,
        alternatives: list[Alternative],
        kind: str | None = None,
        certain: bool | None = None,
    ) -> "Issue":
        """The same issue in another text."""
        certain = self.certain if certain is None else certain
        return Issue(start, end, kind or self.kind, alternatives, self.reason, certain)

    def shifted(self, by: int) -> "Issue":
        alternatives = [each.shifted(by) for each in self.alternatives]
        return self.moved(self.start + by, self.end + by, alternatives)


def apply_fixes(text: str, issues: Iterable[Issue]) -> str:
    """`text` with the confident fixes made, and every other character as it was."""
    parts, done = [], 0
    for issue in issues:
        if issue.kind != UNKNOWN_WORD:
            parts += [text[done : issue.start], issue.alternatives[0].text]
            done = issue.end
    return "".join([*parts, text[done:]])
