"""Evaluates an affine expression on intervals.

This is for canonical form, which must notice just what MLIR does. `Bounds` sees more, such as
through a division within a sum, and finds no bounds at all in a loop that never runs.
"""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.ir.affine.expr import AffineBinary, AffineConstant, AffineExpr, fits_int64
from pyopt.ir.affine.flatten import Flattener


def constant_bounds(
    expr: AffineExpr, num_dims: int, lower: Sequence[int | None], upper: Sequence[int | None]
) -> tuple[int | None, int | None]:
    """Inclusive lower and upper bounds of `expr`, None where unknown.

    `lower` and `upper` are the inclusive bounds of the dimensions and then the symbols. As in
    MLIR, a division or modulo is only understood outside all sums and products.
    """
    if isinstance(expr, AffineBinary) and expr.kind != "+" and expr.kind != "*":
        if not isinstance(expr.rhs, AffineConstant) or expr.rhs.value < 1:
            return None, None
        low, high = constant_bounds(expr.lhs, num_dims, lower, upper)
        return _division_bounds(expr.kind, low, high, expr.rhs.value)

    flattener = Flattener(num_dims, len(lower) - num_dims)
    row = flattener.flatten(expr)
    if row is None or flattener.locals:
        return None, None
    return _extreme(row, lower, upper), _extreme(row, upper, lower)


def _division_bounds(
    kind: str, low: int | None, high: int | None, divisor: int
) -> tuple[int | None, int | None]:
    if kind == "mod":
        if low is not None and high is not None and low // divisor == high // divisor:
            return low % divisor, high % divisor
        return 0, divisor - 1
    bias = divisor - 1 if kind == "ceildiv" else 0
    return (
        None if low is None else (low + bias) // divisor,
        None if high is None else (high + bias) // divisor,
    )


def _extreme(
    row: list[int], if_positive: Sequence[int | None], if_negative: Sequence[int | None]
) -> int | None:
    """The value of `row` with each input chosen by the sign of its coefficient."""
    total = row[-1]
    for column, coefficient in enumerate(row[:-1]):
        if coefficient != 0:
            value = if_positive[column] if coefficient > 0 else if_negative[column]
            if value is None:
                return None
            total += coefficient * value
    return total if fits_int64(total) else None
