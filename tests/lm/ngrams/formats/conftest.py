import pytest
from hypothesis import strategies as st

_JUNK = [b"", b"\n", b" ", b"\t", b"\\", b"\0", b"\xff", b"-", b"9" * 19, b"e999", b"nan", b"<s>"]


@pytest.fixture(scope="session")
def damaged():
    """Makes a strategy for some bytes with a few spans replaced, or copied from elsewhere."""

    @st.composite
    def versions(draw, data):
        random = draw(st.randoms(use_true_random=True))
        for _ in range(random.randint(1, 3)):
            at, source = random.randint(0, len(data)), random.randint(0, len(data))
            new = random.choice([*_JUNK, random.randbytes(1), data[source : source + 20]])
            data = data[:at] + new + data[at + random.choice([0, 1, 1, len(new), 9]) :]
        return data

    return versions
