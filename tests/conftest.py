import pytest
from hypothesis import settings

import corpora
import lm

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the settings and data of whoever runs it."""
    folder = tmp_path / "foretype-home"
    monkeypatch.setenv("FORETYPE_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def default_model():
    return corpora.default_model()


@pytest.fixture
def assistant(default_model):
    """A fresh assistant on the bundled mix."""
    return lm.Assistant(default_model)
