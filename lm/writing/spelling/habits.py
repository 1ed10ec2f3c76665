"""What a whole document says about how to read each part of it."""

from typing import NamedTuple


class Habits(NamedTuple):
    dialect: str | None = None
    words: frozenset[str] = frozenset()  # the project's
    terms: frozenset[str] = frozenset()  # strange words that are used often
