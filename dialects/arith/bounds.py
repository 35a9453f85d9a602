"""What arithmetic says of the bounds of its results."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, Exact, size_bounds, truth_bounds, value_bounds
from pyopt.dialects import arith
from pyopt.ir import INDEX, AffineExpr, Operation, Value

_OPPOSITES = {"eq": "ne", "lt": "ge", "le": "gt", "ne": "eq", "ge": "lt", "gt": "le"}


def _is_exact(op: arith.WrappingBinary) -> bool:
    return op.type is INDEX or "nsw" in op.overflow


@value_bounds.on(arith.AddI)
def bound_sum(op: arith.AddI, value: Value, b: Bounds) -> Exact:
    return b[op.lhs] + b[op.rhs] if _is_exact(op) else None


@value_bounds.on(arith.SubI)
def bound_difference(op: arith.SubI, value: Value, b: Bounds) -> Exact:
    return b[op.lhs] - b[op.rhs] if _is_exact(op) else None


@value_bounds.on(arith.MulI)
def bound_product(op: arith.MulI, value: Value, b: Bounds) -> Exact:
    return b[op.lhs] * b[op.rhs] if _is_exact(op) else None


@value_bounds.on(
    arith.FloorDivSI, arith.CeilDivSI, arith.DivSI, arith.DivUI, arith.RemSI, arith.RemUI
)
def bound_division(op: arith.IntBinary, value: Value, b: Bounds) -> Exact:
    divisor, dividend = op.rhs.const, b[op.lhs]
    if not isinstance(divisor, int) or not 0 < divisor < 2**63:
        return None
    if isinstance(op, arith.FloorDivSI):
        return dividend // divisor
    if not b.thorough:
        return None
    if isinstance(op, arith.CeilDivSI):
        return dividend.ceildiv(divisor)
    is_remainder = isinstance(op, arith.RemSI | arith.RemUI)
    error = b[value] - (dividend % divisor if is_remainder else dividend // divisor)
    b.assume_any([error, -error], [-dividend - 1])
    if is_remainder:
        b.assume(divisor - 1 - b[value], b[value] + (divisor - 1) * isinstance(op, arith.RemSI))
    return None


@value_bounds.on(arith.MinSI, arith.MaxSI)
def bound_extremum(op: arith.IntBinary, value: Value, b: Bounds) -> Exact:
    sign = 1 if isinstance(op, arith.MinSI) else -1
    if b.thorough:
        b.assume_least(b[value] * sign, [b[op.lhs] * sign, b[op.rhs] * sign])
    return None


@value_bounds.on(arith.IndexCast, arith.ExtSI)
def bound_extension(op: arith.Cast, value: Value, b: Bounds) -> Exact:
    return b[op.input] if b.thorough and 1 < op.input.type.width <= op.type.width else None


@value_bounds.on(arith.Select)
def bound_selection(op: arith.Select, value: Value, b: Bounds) -> Exact:
    b.assume_either(b[value], b[op.true_value], b[op.false_value])
    return None


@size_bounds.on(arith.Select)
def size_selection(op: arith.Select, value: Value, dim: int, b: Bounds) -> Exact:
    b.assume_either(b.size(value, dim), b.size(op.true_value, dim), b.size(op.false_value, dim))
    return None


@truth_bounds.on(arith.AndI, arith.OrI)
def assume_both(op: Operation, is_true: bool, b: Bounds) -> None:
    if is_true == isinstance(op, arith.AndI):
        for operand in op.operands:
            b.assume_truth(operand, is_true)


@truth_bounds.on(arith.CmpI)
def assume_comparison(op: arith.CmpI, is_true: bool, b: Bounds) -> None:
    if op.lhs.type.width > 1:
        assume_compared(op.predicate, b[op.lhs], b[op.rhs], is_true, b)


def assume_compared(
    predicate: str, lhs: AffineExpr, rhs: AffineExpr, is_true: bool, b: Bounds
) -> None:
    relation = predicate[-2:] if is_true else _OPPOSITES[predicate[-2:]]
    low, high = (rhs, lhs) if relation[0] == "g" else (lhs, rhs)
    ordered = high - low - (relation[1] == "t")
    if relation == "eq":
        b.assume(ordered, -ordered)
    elif relation == "ne":
        b.assume_any([ordered - 1], [-ordered - 1])
    elif predicate[0] == "u":
        b.assume_any([low, ordered], [-high - 1])
    else:
        b.assume(ordered)
