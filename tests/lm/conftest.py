from pydoc_data.topics import topics

import pytest


@pytest.fixture(scope="session")
def sample():
    """Makes lines of made-up words, the same on every machine, that depend on the word before."""

    def lines(count=400, seed=1):
        state, made = seed, []

        def draw():
            nonlocal state
            state = state * 48271 % 2147483647
            return state / 2147483647

        for _ in range(count):
            words, last = [], 0
            for _ in range(2 + int(10 * draw())):
                last = (
                    int(400 ** draw()) if draw() < 0.4 else (7 * last + int(3 * draw() ** 2)) % 40
                )
                words.append(f"w{last}")
            made.append(" ".join(words))
        return "\n".join(made) + "\n"

    return lines


@pytest.fixture(scope="session")
def manual():
    """Real prose that every Python has: its language reference."""
    return "\n\n".join(topics.values())
