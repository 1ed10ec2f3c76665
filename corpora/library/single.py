"""Opening a file as the model of one corpus."""

from pathlib import Path

import lm
from lm.base.errors import ForetypeError


def load_single(path: Path) -> lm.Model:
    model = lm.load(path)
    if not isinstance(model, lm.Model):
        raise ForetypeError(f"{path}: a saved mixture, not one corpus; choose it by its path")
    return model
