"""Simplifies maps with what the loops around them say of their operands.

This is part of the canonical form, so it notices just what MLIR does. For proofs, ask `Bounds`.
"""

from __future__ import annotations

from math import gcd

from pyopt.dialects.affine.ops import loop_of
from pyopt.hints import Sequence, TypeAlias
from pyopt.ir import AffineExpr, AffineMap, Value
from pyopt.ir.affine import AffineBinary, AffineConstant, AffineDim, Flattener, combine
from pyopt.ir.affine.expr import fits_int64

_Range: TypeAlias = "tuple[int | None, int | None]"


def _value_range(value: Value) -> _Range:
    """The least and greatest value of an induction variable, where they are constants."""
    loop = loop_of(value)
    if loop is None:
        return None, None
    lower, upper = loop.constant_lower_bound, loop.constant_upper_bound
    if upper is None:
        return lower, None
    if lower is None or loop.step <= 0:
        return lower, upper - 1
    span = upper - 1 - lower
    whole_steps = abs(span) // loop.step * loop.step
    return lower, lower + (whole_steps if span >= 0 else -whole_steps)


class _Inputs:
    """What is known of the expressions over some operands."""

    def __init__(self, num_dims: int, values: Sequence[Value]) -> None:
        self.num_dims = num_dims
        self.values = values
        ranges = [_value_range(value) for value in values]
        self.lower = [low for low, _ in ranges]
        self.upper = [high for _, high in ranges]
        self._simplified: dict[AffineExpr, AffineExpr] = {}

    def range_of(self, expr: AffineExpr) -> _Range:
        """Its least and greatest value. A division counts only outside all sums and products."""
        if not isinstance(expr, AffineBinary) or expr.kind in ("+", "*"):
            flattener = Flattener(self.num_dims, len(self.values) - self.num_dims)
            if (row := flattener.flatten(expr)) is None or flattener.locals:
                return None, None
            return _extreme(row, self.lower, self.upper), _extreme(row, self.upper, self.lower)
        if not isinstance(expr.rhs, AffineConstant) or expr.rhs.value < 1:
            return None, None
        return _divided(expr.kind, *self.range_of(expr.lhs), expr.rhs.value)

    def divisor_of(self, expr: AffineExpr) -> int:
        loop = loop_of(self.values[expr.position]) if isinstance(expr, AffineDim) else None
        if loop is None:
            return expr.largest_known_divisor
        return gcd(loop.lower_bound_map.largest_known_divisor, loop.step)

    def is_below(self, expr: AffineExpr, limit: int) -> bool:
        """Whether `expr` is a constant or an induction variable in [0, limit)."""
        if isinstance(expr, AffineConstant):
            return 0 <= expr.value < limit
        loop = loop_of(self.values[expr.position]) if isinstance(expr, AffineDim) else None
        if loop is None:
            return False
        lower, upper = loop.constant_lower_bound, loop.constant_upper_bound
        return lower is not None and upper is not None and lower >= 0 and upper <= limit

    def simplify(self, expr: AffineExpr) -> AffineExpr:
        if not isinstance(expr, AffineBinary):
            return expr
        if expr not in self._simplified:  # composition repeats a dividend many times over
            rebuilt = combine(expr.kind, self.simplify(expr.lhs), self.simplify(expr.rhs))
            self._simplified[expr] = self._without_division(rebuilt)
        return self._simplified[expr]

    def _without_division(self, expr: AffineExpr) -> AffineExpr:
        match expr:
            case AffineBinary("floordiv" | "ceildiv" | "mod" as kind, lhs, AffineConstant(divisor)):
                return (divisor > 0 and self._divide(kind, lhs, divisor)) or expr
        return expr

    def _is_boundless(self, expr: AffineExpr) -> bool:
        """Spares `range_of` the long sums of divisions that composition makes outside loops."""
        is_sum = isinstance(expr, AffineBinary) and expr.kind == "+"
        return is_sum and not any(map(loop_of, self.values)) and _has_division(expr)

    def _divide(self, kind: str, dividend: AffineExpr, divisor: int) -> AffineExpr | None:
        low, high = (None, None) if self._is_boundless(dividend) else self.range_of(dividend)
        if low is not None and high is not None:
            if kind == "mod" and 0 <= low < divisor and high < divisor:
                return dividend
            least, greatest = _divided(kind, low, high, divisor)
            if kind != "mod" and least is not None and least == greatest:
                return AffineConstant(least)

        # (k * q + r), where 0 <= r < k
        if isinstance(dividend, AffineBinary) and dividend.kind == "+":
            for multiple, rest in ((dividend.lhs, dividend.rhs), (dividend.rhs, dividend.lhs)):
                factor = self.divisor_of(multiple)
                if factor and self.is_below(rest, factor):
                    if kind == "floordiv" and divisor % factor == 0:
                        return multiple // divisor
                    return rest % divisor if kind == "mod" and factor % divisor == 0 else None

        if kind == "floordiv" and self.is_below(dividend, divisor):
            return AffineConstant(0)
        if kind == "mod" and self.divisor_of(dividend) % divisor == 0:
            return AffineConstant(0)
        return None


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


def _divided(kind: str, low: int | None, high: int | None, divisor: int) -> _Range:
    if kind == "mod":
        if low is not None and high is not None and low // divisor == high // divisor:
            return low % divisor, high % divisor
        return 0, divisor - 1
    bias = divisor - 1 if kind == "ceildiv" else 0
    least, greatest = [None if end is None else (end + bias) // divisor for end in (low, high)]
    return least, greatest


def _has_division(expr: AffineExpr) -> bool:
    if not isinstance(expr, AffineBinary):
        return False
    return expr.kind not in ("+", "*") or _has_division(expr.lhs) or _has_division(expr.rhs)


def simplify_divisions(map: AffineMap, values: Sequence[Value]) -> AffineMap:
    """Removes the divisions and remainders that the ranges and steps of loops decide."""
    if not values or not any(_has_division(expr) for expr in map.results):
        return map
    inputs = _Inputs(map.num_dims, values)
    return map.with_results([inputs.simplify(expr) for expr in map.results])


def drop_dominated(map: AffineMap, values: Sequence[Value], is_max: bool) -> AffineMap:
    """Drops the results that are never the greatest or, unless `is_max`, never the least."""
    if not values:
        return map
    inputs = _Inputs(map.num_dims, values)
    ranges = [inputs.range_of(expr) for expr in map.results]
    exprs = [
        AffineConstant(low) if low is not None and low == high else expr
        for expr, (low, high) in zip(map.results, ranges)
    ]
    if not is_max:
        ranges = [(_negated(high), _negated(low)) for low, high in ranges]

    def is_beaten(index: int, rival: int) -> bool:
        (low, high), (rival_low, rival_high) = ranges[index], ranges[rival]
        if high is None or rival_low is None or rival_low < high:
            return False
        return rival < index or not low == high == rival_high  # of equals, the first stays

    # The ranges are empty in a loop that never runs, and then all may beat each other.
    indices = range(len(exprs))
    kept = [i for i in indices if not any(j != i and is_beaten(i, j) for j in indices)]
    return map.with_results([exprs[i] for i in kept]) if kept else map


def _negated(number: int | None) -> int | None:
    return None if number is None else -number
