"""Drawing the next word or token at random, as tamely or wildly as the settings say."""

from dataclasses import dataclass
from math import isfinite
from random import Random

import numpy as np

from lm.base.arrays import Floats, largest
from lm.base.errors import ForetypeError

MOST_WORDS = 1000
_EASY_WORDS = 4  # a brief ending may have this many before each more makes a stop likelier
_URGE = 1.5
_FLOOR = 0.03  # of the best choice's probability, at a temperature of 1 or less


@dataclass(frozen=True)
class Drawing:
    temperature: float = 1.0
    top_k: int = 0
    top_p: float = 1.0
    length: int = 40

    def __post_init__(self) -> None:
        sound = isfinite(self.temperature) and self.temperature >= 0 and self.top_k >= 0
        if not (sound and 0 < self.top_p <= 1):
            raise ForetypeError(
                "temperature and top-k must be 0 or more, and top-p above 0 and up to 1"
            )
        if not 1 <= self.length <= MOST_WORDS:
            raise ForetypeError(f"the length must be 1 to {MOST_WORDS}")

    def likely(self, choices: Floats) -> Floats:
        """`choices` without the long tail, one draw from which would spoil a short ending."""
        floor = choices.max() * _FLOOR ** max(self.temperature, 1)
        return np.where(choices >= floor, choices, 0)

    def draw(self, choices: Floats, random: Random) -> int:
        if self.temperature == 0:
            return int(choices.argmax())
        words = largest(choices, self.top_k) if self.top_k else choices.nonzero()[0]
        if self.top_p < 1 and not self.top_k:
            words = words[np.argsort(-choices[words])]
        weights = choices[words].astype(float)
        if self.temperature != 1:
            weights = (weights / weights.max()) ** (1 / self.temperature)
        so_far = np.cumsum(weights)
        nucleus = so_far[: np.searchsorted(so_far, self.top_p * so_far[-1]) + 1]
        return int(words[np.searchsorted(nucleus, random.random() * nucleus[-1], side="right")])


def urge_to_stop(words: int) -> float:
    """What to multiply the probability of a stop by, to keep an ending brief."""
    return float(_URGE ** min(max(words - _EASY_WORDS, 0), 20))
