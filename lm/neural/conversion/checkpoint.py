"""A model as its makers publish it: a configuration, a tokenizer and safetensors files."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16)
import numpy as np
from safetensors import safe_open

from lm.base.errors import ForetypeError
from lm.neural.runtime import Floats

CONFIG = "config.json"
SHARDS = "model*.safetensors"
NO_WEIGHTS = "it has no model.safetensors, and weights in other forms can run code"


def read_config(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / CONFIG).read_bytes()))


class Checkpoint:
    """Gives one tensor at a time, so that converting never holds the whole model."""

    def __init__(self, folder: Path, progress: Callable[[float], None]) -> None:
        self.config = read_config(folder)
        self._progress = progress
        self._places: dict[str, tuple[Path, str]] = {}
        self._read: dict[str, int] = {}
        self._total = 0
        for shard in sorted(folder.glob(SHARDS)):
            with safe_open(shard, "numpy") as file:
                for key in file.keys():  # noqa: SIM118  (not a dictionary)
                    name = key.removeprefix("model.").removeprefix("transformer.")
                    self._places[name] = shard, key
                    self._total += math.prod(file.get_slice(key).get_shape())
        if not self._places:
            raise ForetypeError(NO_WEIGHTS)

    @property
    def parameters(self) -> int:
        """How many numbers have been asked for."""
        return sum(self._read.values())

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> Floats:
        shard, key = self._places[name]
        with safe_open(shard, "numpy") as file:
            tensor = file.get_tensor(key)
        if "float" not in tensor.dtype.name:
            raise ForetypeError("its weights are already quantised; name the original model")
        self._read[name] = tensor.size
        self._progress(self.parameters / self._total)
        return np.asarray(tensor, np.float32)
