"""A weighted sum of matrix rows that stays in vector registers. numba's own loops spill to memory."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _row_summer(lanes: int) -> Any:
    vector = ir.VectorType(ir.FloatType(), lanes)
    lane_zero = ir.Constant(ir.VectorType(ir.IntType(32), lanes), None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        weights, indices, values, sums = (
            context.make_array(signature.args[k])(context, builder, arguments[k]).data for k in range(4)
        )
        active, first_row, bias_row, stride, column = arguments[4:]

        def block(data: Any, offset: Any) -> Any:
            return builder.bitcast(builder.gep(data, [builder.add(offset, column)]), vector.as_pointer())

        total = cgutils.alloca_once_value(builder, builder.load(block(weights, bias_row), align=4))
        with cgutils.for_range(builder, active) as loop:
            index = builder.sext(builder.load(builder.gep(indices, [loop.index])), stride.type)
            row = builder.load(block(weights, builder.add(first_row, builder.mul(index, stride))), align=4)
            value = builder.load(builder.gep(values, [loop.index]))
            spread = builder.insert_element(ir.Constant(vector, ir.Undefined), value, ir.IntType(32)(0))
            product = builder.fmul(row, builder.shuffle_vector(spread, spread, lane_zero), flags=["fast"])
            builder.store(builder.fadd(builder.load(total), product, flags=["fast"]), total)
        builder.store(builder.load(total), block(sums, stride.type(0)), align=4)

    @intrinsic
    def sum_rows(
        context: Any, weights: Any, indices: Any, values: Any, sums: Any,
        active: Any, first_row: Any, bias_row: Any, stride: Any, column: Any,
    ) -> Any:  # fmt: skip
        """Fill `lanes` of `sums` from `column` on. It may read and write past a row's end, so pad the arrays."""
        return types.void(weights, indices, values, sums, *[types.int64] * 5), generate

    return sum_rows


WIDE, NARROW = 64, 16
sum_wide = _row_summer(WIDE)
sum_narrow = _row_summer(NARROW)
