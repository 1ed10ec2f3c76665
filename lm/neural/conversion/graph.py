"""The parts that every transformer's ONNX graph is made of, with weights in 8 bits."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from lm.neural import stored
from lm.neural.conversion.rounding import BLOCK, LEVELS, ZERO, round_matrix, round_table, turning
from lm.neural.runtime import Floats

_ALIGNMENT = 64
_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's fused operators


class Graph:
    """Values are known by name: each method adds operators, and gives the name of the result."""

    def __init__(self, weights: BinaryIO) -> None:
        self._file = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: dict[str, TensorProto] = {}
        self._inputs: dict[str, onnx.ValueInfoProto] = {}
        self._outputs: list[str] = []
        self._rounded: dict[str, tuple[str, str]] = {}

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._inputs[name] = helper.make_tensor_value_info(name, kind, None)
        return name

    def constant(self, value: NDArray[Any] | None) -> str:
        """Put `value` in the file of weights, from where the runtime maps it."""
        if value is None:
            return ""
        self._file.write(bytes(-self._file.tell() % _ALIGNMENT))
        place = {"location": stored.WEIGHTS, "offset": self._file.tell(), "length": value.nbytes}
        self._file.write(np.ascontiguousarray(value).data)
        name = f"weights{place['offset']}"
        self._constants[name] = TensorProto(
            name=name,
            dims=value.shape,
            data_type=helper.np_dtype_to_tensor_dtype(value.dtype),
            data_location=TensorProto.EXTERNAL,
            external_data=[
                onnx.StringStringEntryProto(key=key, value=str(part)) for key, part in place.items()
            ],
        )
        return name

    def node(self, operator: str, *inputs: str, outputs: Sequence[str] = (), **options: Any) -> str:
        outputs = outputs or [self._fresh()]
        domain = "" if onnx.defs.has(operator) else _RUNTIME
        self._nodes.append(helper.make_node(operator, inputs, outputs, domain=domain, **options))
        return outputs[0]

    def linear(self, value: str, weights: Floats, bias: Floats | None = None) -> str:
        """`weights` has a row for each output."""
        if value not in self._rounded:
            self._rounded[value] = self._round(value, weights.shape[1])
        levels, peaks = self._rounded[value]
        columns, scales = self._keep(*round_matrix(weights))
        step, zero = self._grid()
        product = self.node("MatMulIntegerToFloat", levels, columns, step, scales, zero)
        product = self.node("Mul", product, peaks)
        return product if bias is None else self.node("Add", product, self.constant(bias))

    def _round(self, value: str, columns: int) -> tuple[str, str]:
        """Each token has a scale of its own, so its result never depends on its neighbours."""
        turn = turning(columns)
        blocks = self.node("Reshape", value, self._list(-1, len(turn)))
        blocks = self.node("MatMul", blocks, self._small(f"turn{len(turn)}", turn))
        turned = self.node("Reshape", blocks, self._list(1, -1, columns))
        peaks = self.node("ReduceMax", self.node("Abs", turned), self._list(-1))
        return self.node("QuantizeLinear", self.node("Div", turned, peaks), *self._grid()), peaks

    def _grid(self) -> tuple[str, str]:
        step, zero = np.array(1 / LEVELS, np.float32), np.array(ZERO, np.uint8)
        return self._small("step", step), self._small("zero", zero)

    def embed(self, table: Floats) -> str:
        """The row of `table` for each token."""
        levels, scales = self._keep(*round_table(table))
        tokens = self.input("tokens", TensorProto.INT64)
        rows = self.node("GatherBlockQuantized", levels, tokens, scales, bits=8, block_size=BLOCK)
        return self.node("Slice", rows, *map(self._list, (0, table.shape[1], -1)))

    def positions(self) -> str:
        return self.input("positions", TensorProto.INT64)

    def add_and_norm(
        self, stream: str, change: str, gain: Floats, shift: Floats | None, epsilon: float
    ) -> tuple[str, str]:
        """The sum, and the sum normalised: by its root mean square if there is no `shift`."""
        total, normal = self._fresh("sum"), self._fresh()
        operator = "SkipSimplifiedLayerNormalization" if shift is None else "SkipLayerNormalization"
        inputs = stream, change, self.constant(gain), self.constant(shift)
        self.node(operator, *inputs, outputs=[normal, "", "", total], epsilon=epsilon)
        return total, normal

    def attend(
        self, packed: str, layer: int, size: stored.Dimensions, rotation: Sequence[str] = ()
    ) -> str:
        """Attention over queries, keys and values side by side, which updates the cache."""
        old = [self.input(f"old_{part}{layer}") for part in ("keys", "values")]
        new = [f"new_{part}{layer}" for part in ("keys", "values")]
        self._outputs += new
        return self.node(
            "GroupQueryAttention",
            *(packed, "", "", *old),
            *(self.input(name, TensorProto.INT32) for name in ("last_slot", "slots")),
            *((*rotation, self.positions()) if rotation else ("", "", "")),
            self.input("mask"),
            outputs=[self._fresh(), *new],
            num_heads=size.heads,
            kv_num_heads=size.key_heads,
            do_rotary=int(bool(rotation)),
        )

    def save(self, path: Path, result: str, name: str) -> None:
        """Write the graph, whose last operator gave `result`, to be known as `name`."""
        last = self._nodes[-1].output
        last[list(last).index(result)] = name
        outputs = [
            helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
            for output in (name, *self._outputs)
        ]
        inputs, constants = list(self._inputs.values()), list(self._constants.values())
        graph = helper.make_graph(self._nodes, path.stem, inputs, outputs, constants)
        versions = [helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=10)
        path.write_bytes(model.SerializeToString())

    def _keep(self, *values: NDArray[Any]) -> list[str]:
        return [self.constant(value) for value in values]

    def _fresh(self, stem: str = "value") -> str:
        return f"{stem}{len(self._nodes)}"

    def _small(self, name: str, value: NDArray[Any]) -> str:
        self._constants[name] = numpy_helper.from_array(value, name)
        return name

    def _list(self, *numbers: int) -> str:
        return self._small(str(numbers), np.array(numbers, np.int64))
