"""What numba's own loops can't say: sums that stay in vector registers, masks of bits, and arrays on the stack."""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.np.arrayobj import populate_array

WIDEST = 128 if "+avx512f" in get_host_cpu_features() else 64
"""The most sums that fit in half of the vector registers."""
WIDTH = 32
"""The bytes of a board."""
LONG, BOARD = ir.IntType(64), ir.VectorType(ir.IntType(8), WIDTH)
intrinsic: Any = extending.intrinsic
"""Untyped, since a call leaves out the first of an intrinsic's arguments."""


def _is_board(array: Any) -> bool:
    return isinstance(array, types.Array) and (array.dtype, array.ndim, array.layout) == (types.int8, 1, "C")


def _data(context: Any, builder: Any, signature: Any, arguments: Any, index: int) -> Any:
    return context.make_array(signature.args[index])(context, builder, arguments[index]).data


def _floats(builder: Any, data: Any, offset: Any, lanes: int) -> Any:
    return builder.bitcast(builder.gep(data, [offset]), ir.VectorType(ir.FloatType(), lanes).as_pointer())


@intrinsic(prefer_literal=True)
def sum_rows(
    context: Any, weights: Any, indices: Any, values: Any, sums: Any,
    active: Any, first_row: Any, bias_row: Any, stride: Any, column: Any, lanes: Any,
) -> Any:  # fmt: skip
    """Fill a constant number of `sums` from `column` on. It may read and write past a row's end, so pad the arrays."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        weights, indices, values, sums = (_data(context, builder, signature, arguments, k) for k in range(4))
        active, first_row, bias_row, stride, column, _ = arguments[4:]

        def block(data: Any, offset: Any) -> Any:
            return _floats(builder, data, builder.add(offset, column), lanes.literal_value)

        bias = builder.load(block(weights, bias_row), align=4)
        lane_zero = ir.Constant(ir.VectorType(ir.IntType(32), lanes.literal_value), None)
        total = cgutils.alloca_once_value(builder, bias)
        with cgutils.for_range(builder, active) as loop:
            index = builder.sext(builder.load(builder.gep(indices, [loop.index])), LONG)
            row = builder.load(block(weights, builder.add(first_row, builder.mul(index, stride))), align=4)
            value = builder.load(builder.gep(values, [loop.index]))
            spread = builder.insert_element(ir.Constant(bias.type, ir.Undefined), value, ir.IntType(32)(0))
            product = builder.fmul(row, builder.shuffle_vector(spread, spread, lane_zero), flags=["fast"])
            builder.store(builder.fadd(builder.load(total), product, flags=["fast"]), total)
        builder.store(builder.load(total), block(sums, LONG(0)), align=4)

    return types.void(weights, indices, values, sums, *[types.int64] * 5, lanes), generate


@intrinsic
def positive_bits(context: Any, sums: Any, column: Any) -> Any:
    """A bit for each positive one of the 64 sums from `column` on."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = _data(context, builder, signature, arguments, 0)
        floats = builder.load(_floats(builder, data, arguments[1], 64), align=4)
        return builder.bitcast(builder.fcmp_ordered(">", floats, ir.Constant(floats.type, None)), LONG)

    return types.int64(sums, types.int64), generate


@intrinsic(prefer_literal=True)
def counts_above(context: Any, board: Any, limit: Any) -> Any:
    """A bit for each of a board's 26 counts that is greater than `limit`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits, data = LONG(0), _data(context, builder, signature, arguments, 0)
        vector = ir.VectorType(ir.IntType(8), 16)
        for start in (0, 10):  # Two loads that overlap read nothing past the counts.
            counts = builder.load(builder.bitcast(builder.gep(data, [LONG(start)]), vector.as_pointer()), align=1)
            above = builder.icmp_signed(">", counts, ir.Constant(vector, [limit.literal_value] * 16))
            part = builder.zext(builder.bitcast(above, ir.IntType(16)), LONG)
            bits = builder.or_(bits, builder.shl(part, LONG(start)))
        return bits

    return (types.int64(board, limit), generate) if _is_board(board) else None


@intrinsic
def copy_board(context: Any, source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        source, target = (_data(context, builder, signature, arguments, k) for k in range(2))
        counts = builder.load(builder.bitcast(source, BOARD.as_pointer()), align=1)
        builder.store(counts, builder.bitcast(target, BOARD.as_pointer()), align=1)

    return (types.void(source, target), generate) if _is_board(source) and _is_board(target) else None


@intrinsic
def flip(context: Any, board: Any) -> Any:
    """Turn a board to the other player's side, and clear the bytes after its counts."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = builder.bitcast(_data(context, builder, signature, arguments, 0), BOARD.as_pointer())
        order = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), [*range(25, -1, -1), *[WIDTH] * (WIDTH - 26)])
        zeros = ir.Constant(BOARD, None)
        turned = builder.shuffle_vector(builder.load(data, align=1), zeros, order)
        builder.store(builder.sub(zeros, turned), data, align=1)

    return (types.void(board), generate) if _is_board(board) else None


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
