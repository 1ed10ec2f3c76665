"""How far a suggestion may run on past its first word."""

from collections.abc import Callable, Sequence
from itertools import accumulate, takewhile
from operator import mul

from lm.writing.prediction.forecast import Forecast
from lm.writing.prediction.narrowing import Choice

# Set by trial on web text. Lower figures offer more phrases, and more of those are wrong.
PHRASE_START = 0.3  # the share that a phrase's first word needs
_NEXT_BY_NGRAMS = 0.6  # and each later one, by the n-grams
LIKELY = 0.33  # the probability of a whole phrase, by the transformer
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
    share: float, sequel: list[Choice], is_offerable: Callable[[int], bool]
) -> list[Choice]:
    """As many of the words after a first one, which has this `share`, as are likely whole."""
    words = list(takewhile(lambda choice: is_offerable(choice[0]), sequel[: _LONGEST - 1]))
    _, *whole = accumulate((likelihood for _, likelihood in words), mul, initial=share)
    return words[: sum(each > LIKELY for each in whole)]
