"""A TFLite file in the making: its subgraphs, tensors and operators."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.tools import flatbuffer_utils

Shape = tuple[int, ...]
IN_PLACE = ("RESHAPE", "ADD", "SUB", "MUL", "DIV")


class _PackedOnce:
    """Most tensors are described just as many others are. Storing each description once saves half a megabyte."""

    def __init__(self, tensor: schema.TensorT) -> None:
        self.tensor, self.offset = tensor, 0

    def Pack(self, builder: flatbuffers.Builder) -> int:
        self.offset = self.offset or self.tensor.Pack(builder)
        return self.offset


def _packed(tensor: schema.TensorT) -> bytes:
    builder = flatbuffers.Builder(128)
    builder.Finish(tensor.Pack(builder))
    return bytes(builder.Output())


class File:
    def __init__(self) -> None:
        self.model = schema.ModelT(version=3, description="bgvision", buffers=[schema.BufferT()])
        self.model.subgraphs, self.model.operatorCodes, self.model.signatureDefs = [], [], []
        self.open_graphs: list[Subgraph] = []
        """Operators go into the last."""
        self._buffers: dict[bytes, int] = {b"": 0}
        self._codes: dict[tuple[int, int], int] = {}

    def buffer(self, data: bytes) -> int:
        if data not in self._buffers:
            self._buffers[data] = len(self.model.buffers)
            self.model.buffers.append(schema.BufferT(np.frombuffer(data, np.uint8)))
        return self._buffers[data]

    def code(self, builtin: int, version: int = 1) -> int:
        if (builtin, version) not in self._codes:
            self._codes[builtin, version] = len(self._codes)
            self.model.operatorCodes.append(schema.OperatorCodeT(min(builtin, 127), None, version, builtin))
        return self._codes[builtin, version]

    def add_signature(self, name: str, graph: "Subgraph", inputs: Sequence[str], outputs: Sequence[str]) -> None:
        maps = []
        for keys, tensors in ((inputs, graph.table.inputs), (outputs, graph.table.outputs)):
            maps.append([schema.TensorMapT(key, tensor) for key, tensor in zip(keys, tensors, strict=True)])
            for key, tensor in zip(keys, tensors, strict=True):
                graph.table.tensors[tensor].name = f"{name}_{'input' if keys is inputs else 'output'}_{key}"
        self.model.signatureDefs.append(schema.SignatureDefT(*maps, name, graph.index))

    def to_bytes(self) -> bytes:
        """Nothing can be added afterwards."""
        shared: dict[bytes, _PackedOnce] = {}
        for graph in self.model.subgraphs:
            graph.tensors = [shared.setdefault(_packed(tensor), _PackedOnce(tensor)) for tensor in graph.tensors]
        return bytes(flatbuffer_utils.convert_object_to_bytearray(self.model))


class Subgraph:
    """Tensors are their indices here. A scalar has the shape (1,), which every kernel takes."""

    def __init__(self, file: File) -> None:
        self.file, self.index = file, len(file.model.subgraphs)
        self.table = schema.SubGraphT([], [], [], [], f"graph_{self.index}")
        file.model.subgraphs.append(self.table)
        self.borrowed: dict[tuple[Subgraph, int], int] = {}
        """For each tensor of an enclosing graph that is used here, the input that stands for it."""
        self._made: dict[tuple[Any, ...], int] = {}

    def __enter__(self) -> "Subgraph":
        self.file.open_graphs.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        self.file.open_graphs.pop()
        needed, kept = set(self.table.outputs), []
        for operator in reversed(self.table.operators):
            if needed.intersection(operator.outputs):
                needed.update(operator.inputs)
                kept.append(operator)
        self.table.operators = kept[::-1]
        self._guard_reshapes()

    def _guard_reshapes(self) -> None:
        """TFLite 2.14 does arithmetic in place on a reshape that has one reader, even when others read its source.

        A second reader stops that, and costs nothing.
        """
        operators, self.table.operators = self.table.operators, []
        readers = Counter(tensor for operator in operators for tensor in operator.inputs)
        reshape, *arithmetic = (self.file.code(getattr(schema.BuiltinOperator, name)) for name in IN_PLACE)
        views = {
            op.outputs[0]: op.inputs for op in operators if op.opcodeIndex == reshape and readers[op.inputs[0]] > 1
        }
        for operator in operators:
            self.table.operators.append(operator)
            for tensor in operator.inputs if operator.opcodeIndex in arithmetic else ():
                if tensor in views and readers[tensor] == 1:
                    self.append("RESHAPE", [tensor, views[tensor][1]], [self.tensor(*self.like(tensor))])

    def tensor(self, shape: Shape, kind: str = "FLOAT32", data: bytes = b"") -> int:
        tensor = schema.TensorT(list(shape or (1,)), getattr(schema.TensorType, kind), self.file.buffer(data))
        if kind == "UINT8":  # Pooling takes bytes only as quantized numbers.
            tensor.quantization = schema.QuantizationParametersT(scale=[1.0], zeroPoint=[0])
        self.table.tensors.append(tensor)
        return len(self.table.tensors) - 1

    def input(self, shape: Shape, kind: str = "FLOAT32") -> int:
        self.table.inputs.append(self.tensor(shape, kind))
        return int(self.table.inputs[-1])

    def like(self, tensor: int) -> tuple[Shape, str]:
        found = self.table.tensors[tensor]
        return tuple(found.shape), flatbuffer_utils.type_to_name(found.type)

    def constant(self, values: Any, kind: str = "FLOAT32") -> int:
        array = np.asarray(values).astype(kind.lower())
        key = (array.shape, kind, array.tobytes())
        if key not in self._made:
            self._made[key] = self.tensor(*key)
        return self._made[key]

    def borrow(self, owner: "Subgraph", tensor: int) -> int:
        if owner is not self and (owner, tensor) not in self.borrowed:
            self.borrowed[owner, tensor] = self.input(*owner.like(tensor))
        return tensor if owner is self else self.borrowed[owner, tensor]

    def append(self, name: str, inputs: Sequence[int], outputs: Sequence[int], options: Any = None) -> None:
        operator = schema.OperatorT(self.file.code(getattr(schema.BuiltinOperator, name)), list(inputs), list(outputs))
        if options:
            operator.builtinOptions = options
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, type(options).__name__.removesuffix("T"))
        self.table.operators.append(operator)

    def compute(
        self, name: str, inputs: Sequence[int], shape: Shape, options: Any = None, kind: str = "FLOAT32"
    ) -> int:
        """An operator with one output. The same one is never computed twice."""
        key = (name, *inputs, shape, kind, options and str(vars(options)))
        if key not in self._made:
            self._made[key] = self.tensor(shape, kind)
            self.append(name, inputs, [self._made[key]], options)
        return self._made[key]

    def reshaped(self, tensor: int, shape: Shape) -> int:
        (old, kind), shape = self.like(tensor), shape or (1,)
        if old == shape:
            return tensor
        return self.compute("RESHAPE", [tensor, self.constant(shape, "INT32")], shape, kind=kind)

    def cast(self, tensor: int, kind: str) -> int:
        return self.compute("CAST", [tensor], self.like(tensor)[0], kind=kind)

    def output(self, tensor: int) -> None:
        """A copy, since an output can be neither a constant nor another output."""
        shape, kind = self.like(tensor)
        self.table.outputs.append(self.tensor(shape, kind))
        self.append("RESHAPE", [tensor, self.constant(shape, "INT32")], self.table.outputs[-1:])

    def insert(self, model: Any, arguments: dict[str, int]) -> dict[str, int]:
        """Copy in the operators of another file. Its inputs and outputs go by name."""
        (signature,) = model.signatureDefs
        source, placed = model.subgraphs[signature.subgraphIndex], {-1: -1}
        for given in signature.inputs:
            shape = tuple(source.tensors[given.tensorIndex].shape)
            placed[given.tensorIndex] = self.reshaped(arguments[given.name.decode()], shape)
        for index, tensor in enumerate(map(copy, source.tensors)):
            if index not in placed:
                data = model.buffers[tensor.buffer].data
                tensor.name, tensor.buffer = None, self.file.buffer(b"" if data is None else bytes(data))
                placed[index] = len(self.table.tensors)
                self.table.tensors.append(tensor)
        for operator in map(copy, source.operators):
            code = model.operatorCodes[operator.opcodeIndex]
            operator.opcodeIndex = self.file.code(max(code.builtinCode, code.deprecatedBuiltinCode), code.version)
            operator.inputs, operator.outputs = ([placed[k] for k in ks] for ks in (operator.inputs, operator.outputs))
            self.table.operators.append(operator)
        return {output.name.decode(): placed[output.tensorIndex] for output in signature.outputs}
