"""How far a suggestion may run on past its first word."""

from collections.abc import Callable, Sequence

from lm.writing.prediction.forecast import Forecast
from lm.writing.prediction.narrowing import Choice

PHRASE_START = 0.3  # the share that a phrase's first word needs
_NEXT_BY_NGRAMS = 0.6
_FIRST_TWO, _NEXT = 0.3, 0.5
_LONGEST = 5  # words


def by_ngrams(
    first: int, forecast: Callable[[Sequence[int]], Forecast], is_offerable: Callable[[int], bool]
) -> list[Choice]:
    """The words after `first`, for as long as each is the clear favourite."""
    chosen = [(first, 1.0)]
    while len(chosen) < _LONGEST:
        scores = forecast([word for word, _ in chosen]).scores
        word = int(scores.argmax())
        likelihood = float(scores[word] / scores.sum())
        if not (likelihood > _NEXT_BY_NGRAMS and is_offerable(word)):
            break
        chosen.append((word, likelihood))
    return chosen[1:]


def by_transformer(
    share: float, sequel: list[Choice], ngrams: list[Choice], is_offerable: Callable[[int], bool]
) -> list[Choice]:
    """What is worth offering of the transformer's `sequel`, given the first word's share."""
    chosen: list[Choice] = []
    for word, likelihood in sequel[: _LONGEST - 1]:
        is_likely = likelihood > _NEXT if chosen else share * likelihood > _FIRST_TWO
        if not (is_likely and is_offerable(word)):
            break
        chosen.append((word, likelihood))
    return max(chosen, ngrams, key=len)
