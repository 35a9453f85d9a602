"""Reads the affine map of a memref's layout as strides and an offset."""

from __future__ import annotations

from pyopt.ir.affine import AffineBinary, AffineConstant, AffineDim, AffineExpr, AffineMap
from pyopt.ir.types import DYNAMIC


def affine_strides(layout: AffineMap) -> tuple[tuple[int, ...], int] | None:
    """The strides and offset of a map of the form `d0 * a + d1 * b + ... + c`, else None."""
    if len(layout.results) != 1:
        return None
    offset: AffineExpr = AffineConstant(0)
    strides = [offset] * layout.num_dims
    pending: list[tuple[AffineExpr, AffineExpr]] = [(layout.results[0], AffineConstant(1))]
    while pending:
        expr, factor = pending.pop()
        if isinstance(expr, AffineDim):
            strides[expr.position] = strides[expr.position] + factor
        elif not isinstance(expr, AffineBinary):
            offset = offset + expr * factor
        elif expr.kind == "+":
            pending += [(expr.rhs, factor), (expr.lhs, factor)]
        elif expr.kind != "*":
            return None
        elif expr.lhs.is_symbolic_or_constant:
            pending.append((expr.rhs, factor * expr.lhs))
        else:
            pending.append((expr.lhs, factor * expr.rhs))
    return tuple([_static_value(stride) for stride in strides]), _static_value(offset)


def _static_value(expr: AffineExpr) -> int:
    return expr.value if isinstance(expr, AffineConstant) else DYNAMIC
