"""What one passage says by itself."""

from collections import Counter
from dataclasses import dataclass

from lm.writing.spelling.issues import Issue


@dataclass(frozen=True, slots=True)
class Evidence:
    text: str
    tally: Counter[str]  # adds up over a document
    issues: list[Issue]

    def __bool__(self) -> bool:
        """False if it can never give an issue."""
        return bool(self.issues)
