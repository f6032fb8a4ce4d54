"""The stand-in array. numpy hands it every call that involves it, and it answers with operators.

Every value is float32: truth is 0 or 1, and indices are exact up to 16 million.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial, partialmethod
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from numpy.lib.mixins import NDArrayOperatorsMixin

from bgvision.mobile_export.tracing.flatbuffer import Shape, Subgraph

LOWERINGS: dict[Callable[..., Any], Callable[..., Any]] = {}
"""What stands in for each numpy function."""


def blank(shape: Shape) -> np.ndarray:
    """An array that takes no memory, for asking numpy what shape a result has."""
    return np.broadcast_to(np.int8(0), shape)


def shape_of(value: Any) -> Shape:
    return value.shape if isinstance(value, Traced) else np.shape(value)


def current_graph(*values: Any) -> Subgraph:
    return next(value for value in values if isinstance(value, Traced)).graph.file.open_graphs[-1]


def tensor_of(graph: Subgraph, value: Any, shape: Shape | None = None) -> int:
    shape = shape_of(value) if shape is None else shape
    if isinstance(value, Traced):
        return graph.reshaped(graph.borrow(value.graph, value.tensor), shape)
    return graph.constant(np.reshape(value, shape))


def computed(name: str, operands: Sequence[Any], shape: Shape, *settings: Any, options: Any = None) -> "Traced":
    """`settings` are further inputs of whole numbers, such as axes."""
    graph = current_graph(*operands)
    inputs = [*map(partial(tensor_of, graph), operands), *(graph.constant(setting, "INT32") for setting in settings)]
    return Traced(graph, graph.compute(name, inputs, shape, options, graph.like(inputs[0])[1]))


def gathered(indices: Any, table: Any) -> "Traced":
    """Rows of a table. Traced indices are clipped once they are integers, so that even a NaN stays inside."""
    graph, count = current_graph(indices, table), (math.prod(shape_of(indices)),)
    if isinstance(indices, Traced):
        rows = graph.cast(tensor_of(graph, indices, count), "INT32")
        for name, limit in (("MAXIMUM", 0), ("MINIMUM", len(table) - 1)):
            rows = graph.compute(name, [rows, graph.constant(limit, "INT32")], count, kind="INT32")
    else:
        rows = graph.constant(np.reshape(indices, count), "INT32")
    source, row = tensor_of(graph, table), shape_of(table)[1:]
    taken = graph.compute("GATHER", [source, rows], count + row, schema.GatherOptionsT(), graph.like(source)[1])
    return Traced(graph, taken, shape_of(indices) + row)


class Traced(NDArrayOperatorsMixin):
    def __init__(self, graph: Subgraph, tensor: int, shape: Shape | None = None) -> None:
        self.graph, self.tensor = graph, tensor
        self.shape = graph.like(tensor)[0] if shape is None else shape
        self.ndim, self.size = len(self.shape), math.prod(self.shape)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any) -> Any:
        return LOWERINGS[ufunc](*operands)

    def __array_function__(self, function: Callable[..., Any], _: Any, arguments: Any, keywords: Any) -> Any:
        return LOWERINGS[function](*arguments, **keywords)

    def __array__(self, *_: Any, **__: Any) -> np.ndarray:
        raise TypeError("A traced value is unknown until the model runs; use np.stack, np.where or vision.arrays.")

    def __bool__(self) -> bool:
        return bool(self.__array__())

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator["Traced"]:
        return (self[k] for k in range(len(self)))

    def __getitem__(self, key: Any) -> "Traced":
        if isinstance(key, Traced) or (isinstance(key, np.ndarray) and self.ndim == 1):
            return gathered(key, self)
        parts = key if isinstance(key, tuple) else (key,)
        if any(isinstance(part, list | np.ndarray) for part in parts):
            return gathered(np.arange(self.size).reshape(self.shape)[key], self.reshape(-1))
        return self._sliced([part for part in parts if part is not None]).reshape(blank(self.shape)[key].shape)

    def _sliced(self, parts: list[Any]) -> "Traced":
        at = parts.index(...) if ... in parts else len(parts)
        parts = [*parts[:at], *[slice(None)] * (self.ndim - len(parts) + (... in parts)), *parts[at + 1 :]]
        picks = [range(size)[part] for size, part in zip(self.shape, parts, strict=True)]
        spans = [pick if isinstance(pick, range) else range(pick, pick + 1) for pick in picks]
        if spans == [range(size) for size in self.shape]:
            return self
        to_the_start = sum(1 << axis for axis, span in enumerate(spans) if span.stop < 0)
        bounds = zip(*((span.start, span.stop, span.step) for span in spans), strict=True)
        options = schema.StridedSliceOptionsT(endMask=to_the_start)
        return computed("STRIDED_SLICE", [self], tuple(map(len, spans)), *bounds, options=options)

    def reshape(self, *shape: Any) -> "Traced":
        return Traced(self.graph, self.tensor, blank(self.shape).reshape(*shape).shape)

    def astype(self, _: type) -> "Traced":
        """So round down first, where that matters."""
        return self

    def _reduced(self, name: str, axis: int | Shape | None = None, keepdims: bool = False) -> "Traced":
        axes = sorted(np.arange(self.ndim)[slice(None) if axis is None else np.atleast_1d(axis)])
        kept = tuple(1 if k in axes else size for k, size in enumerate(self.shape))
        result = computed(name, [self], kept, axes, options=schema.ReducerOptionsT(keepDims=True))
        return result if keepdims else result.reshape(blank(kept).squeeze(tuple(axes)).shape)

    sum, mean = partialmethod(_reduced, "SUM"), partialmethod(_reduced, "MEAN")
    max = any = partialmethod(_reduced, "REDUCE_MAX")
    min = all = partialmethod(_reduced, "REDUCE_MIN")

    def argmax(self, axis: int = -1) -> "Traced":
        graph, axis = current_graph(self), axis % self.ndim
        inputs, shape = [tensor_of(graph, self[None]), graph.constant(axis + 1, "INT32")], self.shape
        shape, options = shape[:axis] + shape[axis + 1 :], schema.ArgMaxOptionsT(schema.TensorType.INT32)
        return Traced(
            graph, graph.cast(graph.compute("ARG_MAX", inputs, (1, *shape), options, "INT32"), "FLOAT32"), shape
        )
