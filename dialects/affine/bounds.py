"""What affine ops say of the bounds of indices."""

from __future__ import annotations

from math import prod

from pyopt.analysis.bounds import Bounds, Exact, region_bounds, value_bounds
from pyopt.dialects import affine
from pyopt.ir import AffineExpr, Region, Value
from pyopt.ir.affine import as_expr


@value_bounds.on(affine.Apply)
def bound_application(op: affine.Apply, value: Value, b: Bounds) -> Exact:
    return b.apply(op.map, op.operands)[0]


@value_bounds.on(affine.Min, affine.Max)
def bound_extremum(op: affine.Extremum, value: Value, b: Bounds) -> Exact:
    sign = 1 if isinstance(op, affine.Min) else -1
    b.assume_least(b[value] * sign, [expr * sign for expr in b.apply(op.map, op.operands)])
    return None


def _stride(
    op: affine.DelinearizeIndex | affine.LinearizeIndex, digit: int, b: Bounds
) -> AffineExpr:
    return prod((b[size] for size in op.sizes[digit + 1 :] if size is not None), start=as_expr(1))


@value_bounds.on(affine.DelinearizeIndex)
def bound_digit(op: affine.DelinearizeIndex, value: Value, b: Bounds) -> Exact:
    whole, size = b[op.linear_index], op.sizes[value.index]
    if value.index:
        whole %= _stride(op, value.index - 1, b)
    elif size is not None:
        b.assume(b[size] - b[value] - 1)
    return whole // _stride(op, value.index, b)


@value_bounds.on(affine.LinearizeIndex)
def bound_linear_index(op: affine.LinearizeIndex, value: Value, b: Bounds) -> Exact:
    if op.disjoint:
        sized = zip(op.multi_index, op.sizes)
        b.assume(*(b[size] - b[digit] - 1 for digit, size in sized if size is not None))
    terms = (b[digit] * _stride(op, place, b) for place, digit in enumerate(op.multi_index))
    return sum(terms, as_expr(0))


@value_bounds.on(affine.For, affine.Parallel)
def bound_index(op: affine.For | affine.Parallel, value: Value, b: Bounds) -> Exact:
    if not b.thorough or value not in op.induction_variables:
        return None
    if isinstance(op, affine.For):
        starts = b.apply(op.lower_bound_map, op.lower_bound_operands)
        ends, step = b.apply(op.upper_bound_map, op.upper_bound_operands), op.step
    else:
        starts = b.apply(op.lower_bound_maps[value.index], op.lower_bounds_operands)
        ends = b.apply(op.upper_bound_maps[value.index], op.upper_bounds_operands)
        step = op.steps[value.index]
    index = b[value]
    b.assume(*(index - start for start in starts), *(end - index - 1 for end in ends))
    if step > 1:
        b.assume_any(*([-((index - start) % step)] for start in starts))
    return None


@region_bounds.on(affine.If)
def assume_branch(op: affine.If, region: Region, b: Bounds) -> None:
    claims = b.apply(op.condition.as_map, op.operands)
    claims += [-claim for claim, is_equality in zip(claims, op.condition.equalities) if is_equality]
    if region is op.then_region:
        b.assume(*claims)
    else:
        b.assume_any(*([-claim - 1] for claim in claims))
