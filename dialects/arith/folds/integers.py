"""Folds of integer arithmetic."""

from __future__ import annotations

import operator

from pyopt.dialects import arith
from pyopt.dialects.arith import numbers
from pyopt.dialects.arith.numbers import is_all_ones, is_poison
from pyopt.hints import Callable
from pyopt.ir import Attribute, Value, signed, unsigned
from pyopt.rewrite import Folded, evaluate, folds


def _other_operand(value: Value, kind: type[arith.IntBinary], known: Value) -> Value | None:
    """y, if `value` is kind(y, known) or kind(known, y)."""
    op = value.producer
    if not isinstance(op, kind):
        return None
    return op.lhs if op.rhs is known else op.rhs if op.lhs is known else None


@folds.on(arith.AddI)
def fold_addi(op: arith.AddI) -> Folded:
    lhs, rhs = op.lhs, op.rhs
    if rhs.const == 0:
        return lhs
    left, right = lhs.producer, rhs.producer
    if isinstance(left, arith.SubI) and left.rhs is rhs:  # (x - y) + y
        return left.lhs
    if isinstance(right, arith.SubI) and right.rhs is lhs:  # y + (x - y)
        return right.lhs
    return evaluate(op, operator.add)


@folds.on(arith.SubI)
def fold_subi(op: arith.SubI) -> Folded:
    lhs, rhs = op.lhs, op.rhs
    if lhs is rhs:
        return 0
    if rhs.const == 0:
        return lhs
    return _other_operand(lhs, arith.AddI, rhs) or evaluate(op, operator.sub)


@folds.on(arith.MulI)
def fold_muli(op: arith.MulI) -> Folded:
    factor = op.rhs.const
    if factor == 0:
        return op.rhs
    return op.lhs if factor == 1 else evaluate(op, operator.mul)


def _both(first: Attribute | None, second: Attribute | None) -> Folded:
    return None if first is None or second is None else [first, second]


@folds.on(arith.AddUIExtended)
def fold_addui_extended(op: arith.AddUIExtended) -> Folded:
    if op.rhs.const == 0:
        return [op.lhs, 0]
    width = op.lhs.type.element_type.width
    carry = evaluate(op, lambda a, b: (a + b) >> width, as_unsigned=True, result=1)
    return _both(evaluate(op, operator.add), carry)


@folds.on(arith.SubUIExtended)
def fold_subui_extended(op: arith.SubUIExtended) -> Folded:
    if op.rhs.const == 0:
        return [op.lhs, 0]
    if op.lhs is op.rhs:
        return [0, 0]
    borrow = evaluate(op, lambda a, b: int(a < b), as_unsigned=True, result=1)
    return _both(evaluate(op, operator.sub), borrow)


@folds.on(arith.MulSIExtended, arith.MulUIExtended)
def fold_extended_mul(op: arith.ExtendedMul) -> Folded:
    is_unsigned = isinstance(op, arith.MulUIExtended)
    if op.rhs.const == 0:
        return [0, 0]
    if op.rhs.const == 1 and is_unsigned:
        return [op.lhs, 0]
    width = op.lhs.type.element_type.width
    high = evaluate(op, lambda a, b: (a * b) >> width, is_unsigned)
    return _both(evaluate(op, operator.mul), high)


def _quotient(op: arith.IntBinary, divide: Callable[[int, int], int | None]) -> Folded:
    if op.rhs.const == 1:
        return op.lhs
    if isinstance(op, arith.UnsignedDivision):
        return evaluate(op, divide, as_unsigned=True)
    width = op.type.element_type.width

    def unless_overflowing(lhs: int, rhs: int) -> int | None:
        quotient = divide(lhs, rhs)
        return None if quotient is None or quotient != signed(quotient, width) else quotient

    return evaluate(op, unless_overflowing)


@folds.on(arith.DivUI, arith.DivSI)
def fold_div(op: arith.DivUI | arith.DivSI) -> Folded:
    product = op.lhs.producer
    promise = "nuw" if isinstance(op, arith.DivUI) else "nsw"
    if isinstance(product, arith.MulI) and promise in product.overflow and op.rhs.const != 1:
        factor = _other_operand(op.lhs, arith.MulI, op.rhs)  # (x * y) / y
        if factor is not None:
            return factor
    return _quotient(op, numbers.divide)


@folds.on(arith.CeilDivUI)
def fold_ceildivui(op: arith.CeilDivUI) -> Folded:
    return _quotient(op, numbers.ceil_divide)


@folds.on(arith.CeilDivSI)
def fold_ceildivsi(op: arith.CeilDivSI) -> Folded:
    width = op.type.element_type.width

    def divide(lhs: int, rhs: int) -> int | None:
        """Like MLIR, leaves alone the one number that cannot be negated."""
        is_extreme = lhs != 0 and -(1 << width - 1) in (lhs, rhs)
        return None if is_extreme else numbers.ceil_divide(lhs, rhs)

    return _quotient(op, divide)


@folds.on(arith.FloorDivSI)
def fold_floordivsi(op: arith.FloorDivSI) -> Folded:
    return _quotient(op, numbers.floor_divide)


@folds.on(arith.RemUI, arith.RemSI)
def fold_rem(op: arith.IntBinary) -> Folded:
    if op.rhs.const == 1:
        return 0
    return evaluate(op, numbers.remainder, as_unsigned=isinstance(op, arith.RemUI))


def _complement_mask(lhs: Value, rhs: Value) -> Value | None:
    """The constant of all ones, if one value is the other xor that constant."""
    for value, inverse in (lhs, rhs.producer), (rhs, lhs.producer):
        if isinstance(inverse, arith.XOrI) and inverse.lhs is value and is_all_ones(inverse.rhs):
            return inverse.rhs
    return None


@folds.on(arith.AndI)
def fold_andi(op: arith.AndI) -> Folded:
    lhs, rhs = op.lhs, op.rhs
    if rhs.const == 0:
        return rhs
    if is_all_ones(rhs):
        return lhs
    if _complement_mask(lhs, rhs):
        return 0
    if _other_operand(lhs, arith.AndI, rhs):  # (x & y) & y
        return lhs
    if _other_operand(rhs, arith.AndI, lhs):
        return rhs
    return evaluate(op, operator.and_)


@folds.on(arith.OrI)
def fold_ori(op: arith.OrI) -> Folded:
    lhs, rhs = op.lhs, op.rhs
    if rhs.const == 0:
        return lhs
    if is_all_ones(rhs):
        return rhs.constant
    return _complement_mask(lhs, rhs) or evaluate(op, operator.or_)


@folds.on(arith.XOrI)
def fold_xori(op: arith.XOrI) -> Folded:
    lhs, rhs = op.lhs, op.rhs
    if rhs.const == 0:
        return lhs
    if lhs is rhs:
        return 0
    return (
        _other_operand(lhs, arith.XOrI, rhs)
        or _other_operand(rhs, arith.XOrI, lhs)
        or evaluate(op, operator.xor)
    )


@folds.on(arith.ShLI, arith.ShRUI, arith.ShRSI)
def fold_shift(op: arith.IntBinary) -> Folded:
    if op.rhs.const == 0:
        return op.lhs
    if is_poison(op.lhs) or is_poison(op.rhs):
        return None
    width = op.type.element_type.width
    shift = operator.lshift if isinstance(op, arith.ShLI) else operator.rshift
    return evaluate(
        op,
        lambda number, count: shift(number, count) if 0 <= count < width else None,
        as_unsigned=not isinstance(op, arith.ShRSI),
    )


@folds.on(arith.MaxSI, arith.MaxUI, arith.MinSI, arith.MinUI)
def fold_extremum(op: arith.IntBinary) -> Folded:
    lhs, rhs = op.lhs, op.rhs
    if lhs is rhs:
        return rhs
    is_unsigned = isinstance(op, (arith.MaxUI, arith.MinUI))
    choose = max if isinstance(op, (arith.MaxSI, arith.MaxUI)) else min
    bound, width = rhs.const, op.type.element_type.width
    if isinstance(bound, int):
        bound = unsigned(bound, width) if is_unsigned else signed(bound, width)
        least = 0 if is_unsigned else -(1 << width >> 1)
        limits = least, least + (1 << width) - 1
        if bound in limits:
            return rhs if bound == choose(limits) else lhs
    return evaluate(op, choose, is_unsigned)
