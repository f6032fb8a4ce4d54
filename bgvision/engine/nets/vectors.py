"""The nets' loops, in vector instructions. Integer sums are the same in any order, so every processor agrees.

LLVM picks the instructions, except for AVX2's `pmaddwd`, which it would not find. Arrays are int16 unless said, and
offsets count their items.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from bgvision.engine.compiling.intrinsics import LONG, data_of, intrinsic

SHORT, WORD, FLOAT = ir.IntType(16), ir.IntType(32), ir.FloatType()
BLOCK = 64
"""The units that are summed at once, in registers."""
LARGEST_UNIT = 2**15 - 1
LOWEST_LOGIT, SQUARINGS = -24.0, 6


class _Code:
    """Writes the body of one intrinsic."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.builder = builder
        self.has_avx2 = "+avx2" in context.codegen().magic_tuple()[2]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.builder, name)

    def _at(self, data: Any, offset: Any, kind: Any) -> Any:
        place = self.gep(data, [LONG(offset) if isinstance(offset, int) else offset])
        return self.bitcast(place, kind.as_pointer())

    def read(self, data: Any, offset: Any, item: Any, lanes: int = 0) -> Any:
        return self.load(self._at(data, offset, ir.VectorType(item, lanes) if lanes else item), align=1)

    def write(self, value: Any, data: Any, offset: Any) -> None:
        self.store(value, self._at(data, offset, value.type), align=1)

    def pick(self, first: Any, second: Any, lanes: Any) -> Any:
        return self.shuffle_vector(first, second, ir.Constant(ir.VectorType(WORD, len(lanes)), list(lanes)))

    def spread(self, value: Any, lanes: int) -> Any:
        one = self.insert_element(ir.Constant(ir.VectorType(value.type, 1), None), value, WORD(0))
        return self.pick(one, one, [0] * lanes)

    def larger(self, a: Any, b: Any) -> Any:
        return self.select(self.icmp_signed(">", a, b), a, b)

    def joined(self, parts: list[Any]) -> Any:
        while len(parts) > 1:
            parts = [self.pick(a, b, range(2 * a.type.count)) for a, b in zip(parts[::2], parts[1::2], strict=True)]
        return parts[0]

    def products(self, first: Any, second: Any, pair: Any) -> Any:
        """Eight of `first` times the low half of the word `pair`, plus `second` times its high half."""
        halves = self.ashr(self.shl(pair, WORD(16)), WORD(16)), self.ashr(pair, WORD(16))
        wide = (self.sext(each, ir.VectorType(WORD, 8)) for each in (first, second))
        return self.add(*(self.mul(each, self.spread(half, 8)) for each, half in zip(wide, halves, strict=True)))

    def dot(self, woven: Any, pair: Any) -> Any:
        """The same, with the two woven together."""
        if not self.has_avx2:
            first, second = (self.pick(woven, woven, range(k, 16, 2)) for k in range(2))
            return self.products(first, second, pair)
        kind = ir.FunctionType(ir.VectorType(WORD, 8), [woven.type] * 2)
        multiply = cgutils.get_or_insert_function(self.module, kind, "llvm.x86.avx2.pmadd.wd")
        return self.call(multiply, [woven, self.bitcast(self.spread(pair, 8), woven.type)])

    def summed(self, starts: list[Any], count: Any, terms: Callable[[Any], list[Any]]) -> list[Any]:
        totals = [cgutils.alloca_once_value(self.builder, start) for start in starts]
        with cgutils.for_range(self.builder, count) as loop:
            for total, term in zip(totals, terms(loop.index), strict=True):
                self.store(self.add(self.load(total), term), total)
        return [self.load(total) for total in totals]

    def activated(self, sums: Any, shift: Any) -> Any:
        lanes = sums.type.count
        units = self.larger(self.ashr(sums, self.spread(self.trunc(shift, WORD), lanes)), sums.type(None))
        largest = sums.type([LARGEST_UNIT] * lanes)
        return self.trunc(
            self.select(self.icmp_signed("<", units, largest), units, largest), ir.VectorType(SHORT, lanes)
        )


def _void(body: Callable[..., None], *kinds: Any) -> Any:
    """An intrinsic whose `body` gets a `_Code`, then each array's data, each literal's number and each other value."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        values = [
            data_of(context, builder, signature, arguments, k) if isinstance(kind, types.Array) else value
            for k, (kind, value) in enumerate(zip(kinds, arguments, strict=True))
        ]
        body(_Code(context, builder), *values)

    return types.void(*kinds), generate


@intrinsic
def swap_rows(context: Any, net: Any, rows: Any, sums: Any, units: Any, count: Any, column: Any) -> Any:
    """Update a BLOCK of `sums` by `count` pairs of int64 offsets: a row to add, and one to take away."""

    def body(code: _Code, net: Any, rows: Any, sums: Any, units: Any, count: Any, column: Any) -> None:
        def change(k: Any) -> list[Any]:
            starts = (code.read(rows, code.add(code.add(k, k), LONG(side)), LONG) for side in range(2))
            return [code.sub(*(code.read(net, code.add(start, column), SHORT, BLOCK) for start in starts))]

        (total,) = code.summed([code.read(sums, column, SHORT, BLOCK)], count, change)
        code.write(total, sums, column)
        code.write(code.larger(total, total.type(None)), units, column)

    return _void(body, net, rows, sums, units, types.int64, types.int64)


@intrinsic
def list_active(context: Any, units: Any, places: Any, active: Any, column: Any, count: Any) -> Any:
    """Append the numbers of the positive ones among 16 units, and return the new count. It writes 8 past the end."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        units, places, active = (data_of(context, builder, signature, arguments, k) for k in range(3))
        code, (column, count) = _Code(context, builder), arguments[3:]
        found = code.read(units, column, SHORT, 16)
        bits = code.zext(code.bitcast(code.icmp_signed(">", found, found.type(None)), SHORT), LONG)
        for first in (0, 8):
            byte = code.and_(code.lshr(bits, LONG(first)), LONG(255))
            start = code.spread(code.trunc(code.add(column, LONG(first)), SHORT), 8)
            code.write(code.add(code.read(places, code.mul(byte, LONG(8)), SHORT, 8), start), active, count)
            count = code.add(count, code.ctpop(byte))
        return count

    return types.int64(units, places, active, types.int64, types.int64), generate


@intrinsic
def sum_sparse(
    context: Any, net: Any, active: Any, values: Any, units: Any,
    pairs: Any, bias: Any, rows: Any, width: Any, shift: Any, column: Any,
) -> Any:  # fmt: skip
    """A BLOCK of a wide layer's units, from `pairs` of inputs that are listed with their values."""

    def body(code: _Code, net: Any, active: Any, values: Any, units: Any, *numbers: Any) -> None:
        pairs, bias, rows, width, shift, column = numbers
        # AVX2 weaves within each half of a register, which leaves its sums in this order until the end.
        order = [0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15] if code.has_avx2 else list(range(16))

        def terms(k: Any) -> list[Any]:
            pair, found = code.read(values, code.add(k, k), WORD), []
            inputs = (code.zext(code.read(active, code.add(code.add(k, k), LONG(n)), SHORT), LONG) for n in range(2))
            starts = [code.gep(net, [code.add(code.add(rows, column), code.mul(each, width))]) for each in inputs]
            for first in range(0, BLOCK, 16):
                a, b = (code.read(start, first, SHORT, 16) for start in starts)
                for lanes in (order[:8], order[8:]):
                    if code.has_avx2:
                        found.append(code.dot(code.pick(a, b, [n + 16 * row for n in lanes for row in (0, 1)]), pair))
                    else:
                        found.append(code.products(code.pick(a, a, lanes), code.pick(b, b, lanes), pair))
            return found

        totals = code.summed([ir.VectorType(WORD, 8)(None)] * (BLOCK // 8), pairs, terms)
        sums = code.joined([code.pick(a, b, order) for a, b in zip(totals[::2], totals[1::2], strict=True)])
        sums = code.add(sums, code.read(net, code.add(bias, code.add(column, column)), WORD, BLOCK))
        code.write(code.activated(sums, shift), units, column)

    return _void(body, net, active, values, units, *[types.int64] * 6)


def _dense_sums(code: _Code, net: Any, units: Any, bias: Any, inputs: Any, width: int) -> Any:
    """A narrow layer's weights follow its biases, woven in pairs of inputs. Eight inputs are taken at a time."""

    def terms(k: Any) -> list[Any]:
        rows = code.gep(net, [code.add(bias, code.add(LONG(2 * width), code.mul(k, LONG(8 * width))))])
        pairs = [code.read(units, code.add(code.mul(k, LONG(8)), LONG(2 * n)), WORD) for n in range(4)]
        found = []
        for first in range(0, 2 * width, 16):
            a, b, c, d = (code.dot(code.read(rows, 2 * width * n + first, SHORT, 16), pairs[n]) for n in range(4))
            found.append(code.add(code.add(a, b), code.add(c, d)))
        return found

    biases = [code.read(net, code.add(bias, LONG(first)), WORD, 8) for first in range(0, 2 * width, 16)]
    return code.joined(code.summed(biases, code.lshr(inputs, LONG(3)), terms))


@intrinsic(prefer_literal=True)
def sum_dense(context: Any, net: Any, units: Any, bias: Any, inputs: Any, shift: Any, width: Any) -> Any:
    """Replace `units` by those of a narrow layer, whose `width` is a constant."""

    def body(code: _Code, net: Any, units: Any, bias: Any, inputs: Any, shift: Any, _: Any) -> None:
        code.write(code.activated(_dense_sums(code, net, units, bias, inputs, width.literal_value), shift), units, 0)

    return _void(body, net, units, *[types.int64] * 3, width)


@intrinsic
def soft_max(
    context: Any, net: Any, units: Any, outcomes: Any, bias: Any, inputs: Any, unit: Any, possible: Any
) -> Any:
    """The last layer, as six float32 chances. A logit's step is `unit`, and `possible` has a bit for each outcome.

    Libraries' exponentials differ in their last bits, so this one is a cubic, squared again and again.
    """

    def body(code: _Code, net: Any, units: Any, outcomes: Any, bias: Any, inputs: Any, unit: Any, bits: Any) -> None:
        def all_of(number: float) -> Any:
            return ir.VectorType(FLOAT, 8)([number] * 8)

        def larger(a: Any, b: Any) -> Any:
            return code.select(code.fcmp_ordered(">", a, b), a, b)

        def over_lanes(combine: Any, vector: Any) -> Any:
            for step in (4, 2, 1):
                vector = combine(vector, code.pick(vector, vector, [lane ^ step for lane in range(8)]))
            return vector

        possible = code.bitcast(code.trunc(bits, ir.IntType(8)), ir.VectorType(ir.IntType(1), 8))
        logits = code.sitofp(_dense_sums(code, net, units, bias, inputs, 8), all_of(0).type)
        logits = code.select(possible, code.fmul(logits, code.spread(unit, 8)), all_of(-1e6))
        small = larger(code.fsub(logits, over_lanes(larger, logits)), all_of(LOWEST_LOGIT))
        small, power = code.fmul(small, all_of(0.5**SQUARINGS)), all_of(1 / 6)
        for term in (0.5, 1.0, 1.0):
            power = code.fadd(code.fmul(power, small), all_of(term))
        for _ in range(SQUARINGS):
            power = code.fmul(power, power)
        power = code.select(possible, power, all_of(0))
        chances = code.fdiv(power, over_lanes(code.fadd, power))
        code.write(code.pick(chances, chances, range(6)), outcomes, 0)

    kinds = net, units, outcomes, types.int64, types.int64, types.float32, types.int64
    return _void(body, *kinds) if outcomes.dtype == types.float32 else None
