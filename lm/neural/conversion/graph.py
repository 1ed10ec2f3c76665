"""The parts that every transformer's ONNX graph is made of, with weights in 8 bits."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper

from lm.neural import stored
from lm.neural.runtime import Floats

_BLOCK = 64  # weights that share a scale
_ALIGNMENT = 64
_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's fused operators
_STANDARD = {"Add", "Gather", "LogSoftmax", "Mul", "Slice"}


@dataclass(frozen=True)
class Matrix:
    """Quantised weights, one row for each output, as they lie in the file."""

    rows: int
    columns: int
    levels: TensorProto
    scales: TensorProto


class Graph:
    """Values are known by name: each method adds operators, and gives the name of the result."""

    def __init__(self, weights: BinaryIO) -> None:
        self._file = weights
        self._nodes: list[onnx.NodeProto] = []
        self._constants: dict[str, TensorProto] = {}
        self._inputs: dict[str, onnx.ValueInfoProto] = {}
        self._outputs: list[str] = []

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._inputs[name] = helper.make_tensor_value_info(name, kind, None)
        return name

    def constant(self, value: NDArray[Any] | None) -> str:
        return "" if value is None else self._use(self._write(value))

    def node(self, operator: str, *inputs: str, outputs: Sequence[str] = (), **options: Any) -> str:
        outputs = outputs or [self._fresh()]
        domain = "" if operator in _STANDARD else _RUNTIME
        self._nodes.append(helper.make_node(operator, inputs, outputs, domain=domain, **options))
        return outputs[0]

    def quantise(self, weights: Floats) -> Matrix:
        rows, columns = weights.shape
        blocks = np.pad(weights, [(0, 0), (0, -columns % _BLOCK)]).reshape(rows, -1, _BLOCK)
        scales = np.maximum(blocks.max(2), -blocks.min(2)) / 127
        if not np.isfinite(scales).all():
            raise ValueError("some weights are not numbers")
        blocks /= np.where(scales, scales, 1)[..., None]
        blocks += 128.5
        return Matrix(rows, columns, self._write(blocks.astype(np.uint8)), self._write(scales))

    def linear(self, value: str, weights: Floats | Matrix, bias: Floats | None = None) -> str:
        matrix = weights if isinstance(weights, Matrix) else self.quantise(weights)
        return self.node(
            "MatMulNBits",
            *(value, self._use(matrix.levels), self._use(matrix.scales), "", ""),
            self.constant(bias),
            K=matrix.columns,
            N=matrix.rows,
            bits=8,
            block_size=_BLOCK,
            accuracy_level=4,  # multiply in 8 bits too
        )

    def embed(self, table: Matrix) -> str:
        """The row of `table` for each token."""
        blocks = table.scales.dims[1]
        levels = TensorProto()
        levels.CopyFrom(table.levels)
        levels.dims[:] = [table.rows, blocks * _BLOCK]
        tokens = self.input("tokens", TensorProto.INT64)
        inputs = self._use(levels), tokens, self._use(table.scales)
        rows = self.node("GatherBlockQuantized", *inputs, bits=8, block_size=_BLOCK)
        if table.columns % _BLOCK == 0:
            return rows
        return self.node("Slice", rows, *(self._list(n) for n in (0, table.columns, -1)))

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

    def _fresh(self, stem: str = "value") -> str:
        return f"{stem}{len(self._nodes)}"

    def _use(self, tensor: TensorProto) -> str:
        self._constants[tensor.name] = tensor
        return tensor.name

    def _list(self, number: int) -> str:
        return self._use(helper.make_tensor(f"list{number}", TensorProto.INT64, [1], [number]))

    def _write(self, array: NDArray[Any]) -> TensorProto:
        self._file.write(bytes(-self._file.tell() % _ALIGNMENT))
        place = {"location": stored.WEIGHTS, "offset": self._file.tell(), "length": array.nbytes}
        self._file.write(np.ascontiguousarray(array).data)
        return TensorProto(
            name=f"weights{place['offset']}",
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
            external_data=[
                onnx.StringStringEntryProto(key=key, value=str(value))
                for key, value in place.items()
            ],
        )
