"""The part of numpy, and of `vision.arrays`, that the reader uses, as TFLite's built-in operators."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from bgvision.mobile_export.tracing.flatbuffer import Subgraph
from bgvision.mobile_export.tracing.traced import (
    LOWERINGS,
    Traced,
    blank,
    computed,
    current_graph,
    gathered,
    shape_of,
    tensor_of,
)
from bgvision.vision.graph import arrays

ELEMENTWISE = {
    np.add: "ADD", np.subtract: "SUB", np.multiply: "MUL", np.divide: "DIV", np.negative: "NEG", np.absolute: "ABS",
    np.maximum: "MAXIMUM", np.minimum: "MINIMUM", np.bitwise_or: "MAXIMUM", np.bitwise_and: "MUL",
    np.floor: "FLOOR", np.floor_divide: "FLOOR_DIV", np.remainder: "FLOOR_MOD", np.sqrt: "SQRT", np.power: "POW",
    np.exp: "EXP", np.log: "LOG", np.tanh: "TANH", np.sin: "SIN", np.cos: "COS", np.arctan2: "ATAN2",
}  # fmt: skip
COMPARISONS = {
    np.less: "LESS", np.less_equal: "LESS_EQUAL", np.greater: "GREATER", np.greater_equal: "GREATER_EQUAL",
    np.equal: "EQUAL", np.not_equal: "NOT_EQUAL",
}  # fmt: skip
ARITHMETIC_OPTIONS = {name: getattr(schema, f"{name.title()}OptionsT")() for name in ("ADD", "SUB", "MUL", "DIV")}


def _common_shape(*operands: Any) -> tuple[int, ...]:
    return np.broadcast_shapes(*map(shape_of, operands))


def _elementwise(name: str, *operands: Any) -> Traced:
    if name == "POW" and isinstance(operands[1], int):
        return reduce(np.multiply, [operands[0]] * operands[1])
    shape = _common_shape(*operands)
    return computed(name, operands, shape, options=ARITHMETIC_OPTIONS.get(name)).reshape(shape)


def _compared(name: str, *operands: Any) -> Traced:
    graph, shape = current_graph(*operands), _common_shape(*operands)
    truth = graph.compute(name, [tensor_of(graph, operand) for operand in operands], shape, kind="BOOL")
    return Traced(graph, graph.cast(truth, "FLOAT32"), shape)


def _where(*operands: Any) -> Any:
    graph, shape = current_graph(*operands), _common_shape(*operands)
    truth, *choices = (tensor_of(graph, operand) for operand in operands)
    return Traced(graph, graph.compute("SELECT_V2", [graph.cast(truth, "BOOL"), *choices], shape), shape)


def _select(conditions: Sequence[Any], choices: Sequence[Any], otherwise: Any) -> Any:
    for condition, choice in zip(conditions[::-1], choices[::-1], strict=True):
        otherwise = np.where(condition, choice, otherwise)
    return otherwise


def _matmul(left: Any, right: Any) -> Traced:
    rows = shape_of(left)[-2:-1]
    columns = shape_of(right)[-1:] if right.ndim > 1 else ()
    left, right = left if rows else left[None], right if columns else right[:, None]
    stack = np.broadcast_shapes(left.shape[:-2], right.shape[:-2])
    if right.ndim == 2:  # One product of all the rows is far quicker than one for each matrix.
        left = left.reshape(-1, left.shape[-1])
    rank = max(left.ndim, right.ndim)
    operands = [operand.reshape((1,) * (rank - operand.ndim) + operand.shape) for operand in (left, right)]
    shape = (*(stack if rank > 2 else ()), left.shape[-2], right.shape[-1])
    return computed("BATCH_MATMUL", operands, shape, options=schema.BatchMatMulOptionsT()).reshape(
        stack + rows + columns
    )


def _concatenate(parts: Sequence[Any], axis: int = 0) -> Traced:
    shape = list(parts[0].shape)
    shape[axis] = sum(part.shape[axis] for part in parts)
    graph, options = current_graph(*parts), schema.ConcatenationOptionsT(axis % len(shape))
    tensors = [tensor_of(graph, part) for part in parts]
    return Traced(graph, graph.compute("CONCATENATION", tensors, tuple(shape), options, graph.like(tensors[0])[1]))


def _stack(parts: Sequence[Any], axis: int = 0) -> Traced:
    shape = np.expand_dims(blank(parts[0].shape), axis).shape
    return _concatenate([part.reshape(shape) for part in parts], axis)


def _swapaxes(array: Traced, first: int, second: int) -> Traced:
    order = list(range(array.ndim))
    order[first], order[second] = order[second], order[first]
    return computed("TRANSPOSE", [array], blank(array.shape).transpose(order).shape, order)


def _top(scores: Traced, count: int) -> tuple[Traced, Traced]:
    """The highest values along the last axis, and their indices."""
    graph, shape = current_graph(scores), (*scores.shape[:-1], count)
    values, indices = graph.tensor(shape), graph.tensor(shape, "INT32")
    numbers = np.where(scores == scores, scores, -np.inf)  # Sorting NaNs is undefined.
    graph.append("TOPK_V2", [tensor_of(graph, numbers), graph.constant(count, "INT32")], [values, indices])
    return Traced(graph, values), Traced(graph, graph.cast(indices, "FLOAT32"))


def _median(array: Traced, axis: int) -> Traced:
    """Along one of the last two axes."""
    size = array.shape[axis]
    array = array if axis == array.ndim - 1 else _swapaxes(array, -1, -2)
    return _top(array, size // 2 + 1)[0][..., (size - 1) // 2 :].mean(-1)


def _solve(matrices: Any, wanted: Any) -> Any:
    """Gauss-Jordan elimination with no pivoting, which suits symmetric positive definite matrices."""
    size, rows = matrices.shape[-1], np.concatenate([matrices, wanted], -1)
    for k in range(size):
        pivot = rows[..., k : k + 1, :] / rows[..., k : k + 1, k : k + 1]
        rows = rows - rows[..., k : k + 1] * pivot * (np.arange(size) != k)[:, None]
    return rows[..., size:] / (rows[..., :size] * np.eye(size)).sum(-1, keepdims=True)


def _loop(wanted: Traced, most: int, step: Callable[..., Any], state: arrays.State) -> arrays.State:
    """A WHILE operator. What the body uses from outside goes round with the state, unchanged."""
    outer, start = current_graph(wanted), (wanted, 0, *state)
    with Subgraph(outer.file) as body:
        _, turn, *values = (Traced(body, body.input(shape_of(value)), shape_of(value)) for value in start)
        again, stepped = step(turn, tuple(values))
        for value in ((turn + 1 < most) & again, turn + 1, *stepped):
            body.output(tensor_of(body, value))
        body.table.outputs += body.borrowed.values()
    likes = [body.like(tensor) for tensor in body.table.inputs]
    with Subgraph(outer.file) as condition:
        going, *_ = (condition.input(*like) for like in likes)
        condition.table.outputs.append(condition.cast(going, "BOOL"))
    inputs = [*(tensor_of(outer, value) for value in start), *(outer.borrow(*key) for key in body.borrowed)]
    outputs = [outer.tensor(*like) for like in likes]
    outer.append("WHILE", inputs, outputs, schema.WhileOptionsT(condition.index, body.index))
    return tuple(Traced(outer, tensor, shape_of(value)) for tensor, value in zip(outputs[2:], state, strict=False))


def register() -> None:
    LOWERINGS.update({ufunc: partial(_elementwise, name) for ufunc, name in ELEMENTWISE.items()})
    LOWERINGS.update({ufunc: partial(_compared, name) for ufunc, name in COMPARISONS.items()})
    LOWERINGS.update(
        {
            np.invert: lambda truth: 1 - truth,
            np.clip: lambda values, low, high: np.minimum(np.maximum(values, low), high),
            np.where: _where,
            np.select: _select,
            np.matmul: _matmul,
            np.concatenate: _concatenate,
            np.stack: _stack,
            np.swapaxes: _swapaxes,
            np.median: _median,
            np.linalg.solve: _solve,
        }
    )
    arrays.loop.register(Traced, _loop)
    arrays.rows_at.register(Traced, gathered)
    arrays.strongest.register(Traced, lambda scores, count: _top(scores, count)[1])
