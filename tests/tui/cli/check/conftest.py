from pathlib import Path

import pytest


@pytest.fixture
def write(foretype):
    """Make a file in the folder where the command runs."""

    def make(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return make
