"""Multiplying rows, and the lowering of vector.outerproduct to that."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.ir import FloatType, Value, VectorType
from pyopt.rewrite import Builder, PatternSet, Rewriter
from pyopt.transforms.building.vectors import (
    broadcast,
    extract,
    fill_rows,
    has_countable_rows,
    through_mask,
    zeros,
)

product_lowerings = PatternSet()


def _is_float(value: Value) -> bool:
    return isinstance(value.type.element_type, FloatType)


def add(b: Builder, x: Value, y: Value) -> Value:
    return b.emit(arith.AddF(x, y) if _is_float(x) else arith.AddI(x, y))


def multiply(b: Builder, x: Value, y: Value) -> Value:
    return b.emit(arith.MulF(x, y) if _is_float(x) else arith.MulI(x, y))


def multiply_into(
    b: Builder, kind: str, x: Value, y: Value, acc: Value | None, mask: Value | None = None
) -> Value:
    """`x * y`, combined with `acc` if there is one, which is left as it is where `mask` is off."""
    if acc is None:
        return multiply(b, x, y)
    if kind != "add" or not _is_float(x) or not isinstance(acc.type, VectorType):
        return vector.combine(b, kind, multiply(b, x, y), acc, mask=mask)
    fused = b.emit(vector.FMA(x, y, acc))
    return fused if mask is None else b.emit(arith.Select(mask, fused, acc))


@product_lowerings.on(vector.OuterProduct)
@through_mask
def lower_outer_product(op: vector.OuterProduct, rw: Rewriter, mask: Value | None) -> Value | None:
    lhs, rhs, acc = op.lhs, op.rhs, op.acc
    if not isinstance(rhs.type, VectorType):
        return multiply_into(rw, op.kind, lhs, broadcast(rw, rhs, lhs.type), acc, mask)
    if not has_countable_rows(op.type):
        return None

    def row(i: int) -> Value:
        factor = broadcast(rw, extract(rw, lhs, i), rhs.type)
        acc_row, mask_row = acc and extract(rw, acc, i), mask and extract(rw, mask, i)
        return multiply_into(rw, op.kind, factor, rhs, acc_row, mask_row)

    return fill_rows(rw, zeros(rw, op.type), row)
