"""What numba's own loops can't say: whole boards in vector registers, masks of bits, and arrays on the stack."""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.np.arrayobj import populate_array

WIDTH = 32
"""The bytes of a board."""
LONG, BOARD = ir.IntType(64), ir.VectorType(ir.IntType(8), WIDTH)
intrinsic: Any = extending.intrinsic
"""Untyped, since a call leaves out the first of an intrinsic's arguments."""


def _is_board(array: Any) -> bool:
    return isinstance(array, types.Array) and (array.dtype, array.ndim, array.layout) == (types.int8, 1, "C")


def data_of(context: Any, builder: Any, signature: Any, arguments: Any, index: int) -> Any:
    return context.make_array(signature.args[index])(context, builder, arguments[index]).data


def _board(context: Any, builder: Any, signature: Any, arguments: Any, index: int) -> Any:
    return builder.bitcast(data_of(context, builder, signature, arguments, index), BOARD.as_pointer())


@intrinsic(prefer_literal=True)
def counts_above(context: Any, board: Any, limit: Any) -> Any:
    """A bit for each of a board's 26 counts that is greater than `limit`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        counts = builder.load(_board(context, builder, signature, arguments, 0), align=1)
        above = builder.icmp_signed(">", counts, BOARD([limit.literal_value] * WIDTH))
        return builder.and_(builder.zext(builder.bitcast(above, ir.IntType(WIDTH)), LONG), LONG(2**26 - 1))

    return (types.int64(board, limit), generate) if _is_board(board) else None


@intrinsic
def copy_board(context: Any, source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        source, target = (_board(context, builder, signature, arguments, k) for k in range(2))
        builder.store(builder.load(source, align=1), target, align=1)

    return (types.void(source, target), generate) if _is_board(source) and _is_board(target) else None


@intrinsic
def flip(context: Any, board: Any) -> Any:
    """Turn a board to the other player's side, and clear the bytes after its counts."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = _board(context, builder, signature, arguments, 0)
        order = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), [*range(25, -1, -1), *[WIDTH] * (WIDTH - 26)])
        zeros = ir.Constant(BOARD, None)
        turned = builder.shuffle_vector(builder.load(data, align=1), zeros, order)
        builder.store(builder.sub(zeros, turned), data, align=1)

    return (types.void(board), generate) if _is_board(board) else None


@intrinsic
def differences(context: Any, first: Any, second: Any) -> Any:
    """A bit for each byte in which two boards differ."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        boards = (builder.load(_board(context, builder, signature, arguments, k), align=1) for k in range(2))
        return builder.zext(builder.bitcast(builder.icmp_signed("!=", *boards), ir.IntType(WIDTH)), LONG)

    return (types.int64(first, second), generate) if _is_board(first) and _is_board(second) else None


@intrinsic
def with_summary(context: Any, source: Any, summary: Any, target: Any) -> Any:
    """Copy a board's counts, and put the six bytes of `summary` after them."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        source, target = (_board(context, builder, signature, arguments, k) for k in (0, 2))
        extra = builder.insert_element(ir.VectorType(LONG, WIDTH // 8)(None), arguments[1], LONG(0))
        order = ir.VectorType(ir.IntType(32), WIDTH)([*range(26), *range(WIDTH, WIDTH + 6)])
        joined = builder.shuffle_vector(builder.load(source, align=1), builder.bitcast(extra, BOARD), order)
        builder.store(joined, target, align=1)

    return (types.void(source, types.int64, target), generate) if _is_board(source) and _is_board(target) else None


@intrinsic
def side_totals(context: Any, board: Any) -> Any:
    """For the mover and for the opponent: 16 times the pips, plus the checkers."""
    pair, shorts = types.UniTuple(types.int64, 2), ir.VectorType(ir.IntType(16), WIDTH)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        counts = builder.sext(builder.load(_board(context, builder, signature, arguments, 0), align=1), shorts)
        name = f"llvm.vector.reduce.add.v{WIDTH}i16"
        total, totals = (
            cgutils.get_or_insert_function(builder.module, ir.FunctionType(shorts.element, [shorts]), name),
            [],
        )
        for sign, test, points in ((1, ">", range(26)), (-1, "<", range(25, -1, -1))):
            own = builder.select(builder.icmp_signed(test, counts, shorts(None)), counts, shorts(None))
            worth = shorts([sign * (16 * point + 1) for point in points] + [0] * (WIDTH - 26))
            totals.append(builder.zext(builder.call(total, [builder.mul(own, worth)]), LONG))
        return context.make_tuple(builder, pair, totals)

    return (pair(board), generate) if _is_board(board) else None


@intrinsic
def lowest_bit(context: Any, bits: Any) -> Any:
    """Its position; 64 when there is none."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.int64), generate


@intrinsic
def highest_bit(context: Any, bits: Any) -> Any:
    """Its position; −1 when there is none."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sub(LONG(63), builder.ctlz(arguments[0], cgutils.false_bit))

    return types.int64(types.int64), generate


@intrinsic(prefer_literal=True)
def stack_array(context: Any, length: Any, dtype: Any) -> Any:
    """An unfilled array of a constant length, which lasts until the kernel returns."""
    array_type = types.Array(dtype.instance_type, 1, "C")

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        item = context.get_data_type(array_type.dtype)
        with builder.goto_entry_block():
            data = builder.alloca(ir.ArrayType(item, length.literal_value))
        data.align = 64
        array, size = context.make_array(array_type)(context, builder), context.get_abi_sizeof(item)
        shape = [LONG(length.literal_value)]
        populate_array(array, builder.bitcast(data, item.as_pointer()), shape, [LONG(size)], size, meminfo=None)
        return array._getvalue()

    return array_type(length, dtype), generate
