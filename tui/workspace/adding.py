"""What "add to my words" adds."""

from __future__ import annotations

import re

import lm
from lm.writing.spelling.issues import CONFUSED

_WORD = re.compile(r"(\w+(?:['’-]\w+)*?)(?:['’][sS])?")


def word_to_add(text: str, issue: lm.Issue) -> str | None:
    """None if no list would help: a real word in the wrong place, two words, or markup inside."""
    word = _WORD.fullmatch(text, issue.start, issue.end)
    return word[1] if word and issue.kind != CONFUSED else None
