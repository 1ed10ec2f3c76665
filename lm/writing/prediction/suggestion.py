from typing import NamedTuple


class Suggestion(NamedTuple):
    word: str
    probability: float
    replaces: int = 0  # how many characters before the cursor it takes the place of
