import pytest

import lm


@pytest.fixture(scope="module")
def checker(default_model):
    return lm.Assistant(default_model)


@pytest.fixture(scope="module")
def found(checker):
    """Each issue of a text as what was written, and its best alternative."""

    def found(text, **conventions):
        issues = checker.document(text, **conventions).check()
        return {text[i.start : i.end]: next(iter(i.alternatives), None) for i in issues}

    return found


@pytest.fixture(scope="module")
def fixed(checker):
    """A text as `check --fix` leaves it."""
    return lambda text: lm.apply_fixes(text, [i for i in checker.check(text) if i.certain])
