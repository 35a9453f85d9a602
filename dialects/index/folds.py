"""The folds of the index dialect. Each holds whether the target's index has 32 bits or 64."""

from __future__ import annotations

import operator

from pyopt.dialects import index
from pyopt.dialects.arith import numbers
from pyopt.hints import Callable
from pyopt.ir import (
    I1,
    INDEX,
    Attribute,
    IntegerAttr,
    Operation,
    Type,
    declare_dialect,
    signed,
    unsigned,
)
from pyopt.rewrite import Folded, folds

_NARROW, _WIDE = 32, 64


def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    if not isinstance(value, IntegerAttr) or value.type is not type:
        return None
    if type is I1:
        return index.BoolConstant(bool(value.value))
    return index.Constant(value.value) if type is INDEX else None


declare_dialect("index").materialize_constant = materialize_constant


def _shift_left(number: int, count: int) -> int | None:
    return number << count if 0 <= count < _NARROW else None


def _shift_right(number: int, count: int) -> int | None:
    return number >> count if 0 <= count < _NARROW else None


# What each op computes, and how it reads its operands' bits.
_BINARY: dict[
    type[Operation], tuple[Callable[[int, int], int | None], Callable[[int, int], int]]
] = {
    index.Add: (operator.add, signed),
    index.Sub: (operator.sub, signed),
    index.Mul: (operator.mul, signed),
    index.DivS: (numbers.divide, signed),
    index.DivU: (numbers.divide, unsigned),
    index.CeilDivS: (numbers.ceil_divide, signed),
    index.CeilDivU: (numbers.ceil_divide, unsigned),
    index.FloorDivS: (numbers.floor_divide, signed),
    index.RemS: (numbers.remainder, signed),
    index.RemU: (numbers.remainder, unsigned),
    index.MaxS: (max, signed),
    index.MaxU: (max, unsigned),
    index.MinS: (min, signed),
    index.MinU: (min, unsigned),
    index.Shl: (_shift_left, signed),
    index.ShrS: (_shift_right, signed),
    index.ShrU: (_shift_right, unsigned),
    index.And: (operator.and_, signed),
    index.Or: (operator.or_, signed),
    index.XOr: (operator.xor, signed),
}
_RIGHT_IDENTITIES = {(index.Add, 0), (index.Sub, 0), (index.Mul, 1)}


@folds.on(*_BINARY)
def fold_binary(op: index.Binary) -> Folded:
    lhs, rhs = op.lhs.const, op.rhs.const
    if isinstance(lhs, int) and isinstance(rhs, int):
        compute, read = _BINARY[type(op)]
        narrow = compute(read(lhs, _NARROW), read(rhs, _NARROW))
        wide = compute(read(lhs, _WIDE), read(rhs, _WIDE))
        if narrow is None or wide is None or unsigned(wide - narrow, _NARROW):
            return None
        return wide
    if (type(op), rhs) in _RIGHT_IDENTITIES:
        return op.lhs
    return 0 if isinstance(op, index.Mul) and rhs == 0 else None


@folds.on(index.CastS, index.CastU)
def fold_cast(op: index.Cast) -> Folded:
    number = op.input.const
    if not isinstance(number, int):
        return None
    read = signed if isinstance(op, index.CastS) else unsigned
    wide = read(number, op.input.type.width)
    is_portable = op.type is INDEX or not unsigned(wide - read(number, _NARROW), op.type.width)
    return wide if is_portable else None


def _compare_extremum(op: index.Cmp, width: int) -> bool | None:
    """The answer for `cmp(max(x, a), b)` and the like, if it is the same for every x."""
    inner, limit = op.lhs.producer, op.rhs.const
    if not isinstance(inner, (index.MaxS, index.MaxU, index.MinS, index.MinU)):
        return None
    bound = inner.rhs.const
    if not isinstance(bound, int) or not isinstance(limit, int):
        return None
    read, half = _BINARY[type(inner)][1], 1 << width - 1
    low = -half if read is signed else 0
    high = low + 2 * half - 1
    if isinstance(inner, (index.MaxS, index.MaxU)):
        low = read(bound, width)
    else:
        high = read(bound, width)
    # The answer can change only at the limit, and where either reading of the bits wraps around.
    samples = (low, high, read(limit, width), -1, 0, half - 1, half)
    answers = {numbers.compare(op.pred, x, limit, width) for x in samples if low <= x <= high}
    return answers.pop() if len(answers) == 1 else None


@folds.on(index.Cmp)
def fold_cmp(op: index.Cmp) -> Folded:
    lhs, rhs = (0, 0) if op.lhs is op.rhs else (op.lhs.const, op.rhs.const)
    narrow: bool | None
    wide: bool | None
    if isinstance(lhs, int) and isinstance(rhs, int):
        narrow, wide = (numbers.compare(op.pred, lhs, rhs, width) for width in (_NARROW, _WIDE))
    else:
        narrow, wide = _compare_extremum(op, _NARROW), _compare_extremum(op, _WIDE)
    return wide if narrow == wide else None
