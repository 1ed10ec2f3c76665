"""The graphs of a stored transformer, run by ONNX Runtime."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lm.neural import stored

Floats = NDArray[np.float32]


class Runtime:
    def __init__(self, folder: Path, threads: int) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it reports to its makers unless told first
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 4  # nothing may be printed over the editor
        options.enable_mem_pattern = False  # hardly two passes have the same shapes
        # The graphs are written with fused operators, so there is nothing to look for.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._body, self._head = (
            onnxruntime.InferenceSession(folder / name, options, ["CPUExecutionProvider"])
            for name in (stored.BODY, stored.HEAD)
        )

    def bind(self, memory: Floats) -> Any:
        """Have passes read and write keys and values in `memory`, which must outlive them."""
        binding = self._body.io_binding()
        for layer, pair in enumerate(memory):
            for name, part in zip(("keys", "values"), pair, strict=True):
                place = ("cpu", 0, np.float32, part.shape, part.ctypes.data)
                binding.bind_input(f"old_{name}{layer}", *place)
                binding.bind_output(f"new_{name}{layer}", *place)
        return binding

    def feed(
        self, binding: Any, tokens: list[int], positions: list[int], mask: Floats, states: Floats
    ) -> None:
        """One pass, which fills `states`. The tokens take the last slots that `mask` spans."""
        slots = mask.shape[1]
        inputs = {
            "tokens": np.array([tokens], np.int64),
            "positions": np.array([positions], np.int64),
            "mask": mask[None, None],
            "last_slot": np.array([slots - 1], np.int32),
            "slots": np.array([slots], np.int32),
        }
        for name, array in inputs.items():
            binding.bind_cpu_input(name, array)
        binding.bind_output("states", "cpu", 0, np.float32, (1, *states.shape), states.ctypes.data)
        self._body.run_with_iobinding(binding)

    def log_probabilities(self, states: Floats) -> Floats:
        rows: Floats = self._head.run(None, {"states": states})[0][0]
        return rows
