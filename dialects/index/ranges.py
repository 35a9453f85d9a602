"""The ranges of the results of index ops, which must hold for indices of 32 bits and of 64."""

from __future__ import annotations

import operator

from pyopt.analysis.ranges import Range, arithmetic, range_models
from pyopt.analysis.ranges.lattice import range_of_constant
from pyopt.analysis.ranges.range import width_of
from pyopt.dialects import index

_BOTH, _SIGNED, _UNSIGNED = (False, True), (True,), (False,)

# With each, the readings in which the two widths must agree for the wider result to stand alone.
_BINARY: dict[str, tuple[arithmetic.Transfer, tuple[bool, ...]]] = {
    "index.add": (lambda lhs, rhs: arithmetic.wrapping(operator.add, lhs, rhs), _BOTH),
    "index.sub": (lambda lhs, rhs: arithmetic.wrapping(operator.sub, lhs, rhs), _BOTH),
    "index.mul": (lambda lhs, rhs: arithmetic.wrapping(operator.mul, lhs, rhs), _BOTH),
    "index.shl": (arithmetic.shift_left, _BOTH),
    "index.divs": (arithmetic.divide_signed, _SIGNED),
    "index.divu": (arithmetic.divide_unsigned, _UNSIGNED),
    "index.ceildivs": (arithmetic.divide_up_signed, _SIGNED),
    "index.ceildivu": (arithmetic.divide_up_unsigned, _UNSIGNED),
    "index.floordivs": (arithmetic.divide_down_signed, _SIGNED),
    "index.rems": (arithmetic.remainder_signed, _SIGNED),
    "index.remu": (arithmetic.remainder_unsigned, _UNSIGNED),
    "index.maxs": (arithmetic.max_signed, _SIGNED),
    "index.maxu": (arithmetic.max_unsigned, _UNSIGNED),
    "index.mins": (arithmetic.min_signed, _SIGNED),
    "index.minu": (arithmetic.min_unsigned, _UNSIGNED),
    "index.shrs": (arithmetic.shift_right_signed, _SIGNED),
    "index.shru": (arithmetic.shift_right_unsigned, _UNSIGNED),
    "index.and": (arithmetic.bit_and, _UNSIGNED),
    "index.or": (arithmetic.bit_or, _UNSIGNED),
    "index.xor": (arithmetic.bit_xor, _UNSIGNED),
}

range_models.add(index.Constant, range_of_constant)
range_models.add(index.BoolConstant, range_of_constant)


def _narrow(wide: Range) -> Range:
    return wide.resized(32, is_signed=True)


@range_models.on(index.Binary)
def range_of_binary(op: index.Binary, lhs: Range, rhs: Range) -> Range:
    transfer, readings = _BINARY[op.name]
    wide, narrow = transfer(lhs, rhs), transfer(_narrow(lhs), _narrow(rhs))
    if all(_narrow(wide).span(is_signed) == narrow.span(is_signed) for is_signed in readings):
        return wide
    return wide | Range(64, narrow.unsigned, narrow.signed)


@range_models.on(index.Cast)
def range_of_cast(op: index.Cast, input: Range) -> Range:
    is_signed, width = isinstance(op, index.CastS), width_of(op.type)
    wide = input.resized(width, is_signed)
    return wide | input.resized(32, is_signed).resized(width, is_signed)


@range_models.on(index.Cmp)
def range_of_comparison(op: index.Cmp, lhs: Range, rhs: Range) -> Range:
    wide = arithmetic.compare(op.pred, lhs, rhs)
    return wide | arithmetic.compare(op.pred, _narrow(lhs), _narrow(rhs))


@range_models.on(index.SizeOf)
def range_of_width(op: index.SizeOf) -> Range:
    return Range.around(64, [32, 64], is_signed=False)
