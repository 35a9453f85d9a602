"""What affine ops say of the bounds of indices."""

from __future__ import annotations

from math import prod

from pyopt.analysis.bounds import (
    Bounds,
    Claims,
    Exact,
    entry_claims,
    region_bounds,
    safety_claims,
    value_bounds,
)
from pyopt.dialects import affine
from pyopt.hints import Sequence
from pyopt.ir import AffineExpr, AffineMap, Region, Value
from pyopt.ir.affine import AffineBinary, as_expr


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


def _range(
    op: affine.For | affine.Parallel, position: int, b: Bounds
) -> tuple[list[AffineExpr], list[AffineExpr], int]:
    if isinstance(op, affine.For):
        starts = b.apply(op.lower_bound_map, op.lower_bound_operands)
        return starts, b.apply(op.upper_bound_map, op.upper_bound_operands), op.step
    starts = b.apply(op.lower_bound_maps[position], op.lower_bounds_operands)
    ends = b.apply(op.upper_bound_maps[position], op.upper_bounds_operands)
    return starts, ends, op.steps[position]


@value_bounds.on(affine.For, affine.Parallel)
def bound_index(op: affine.For | affine.Parallel, value: Value, b: Bounds) -> Exact:
    if not b.thorough or value not in op.induction_variables:
        return None
    starts, ends, step = _range(op, value.index, b)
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


@entry_claims.on(affine.For, affine.Parallel)
def claim_iteration(op: affine.For | affine.Parallel, b: Bounds) -> Claims:
    ranges = [_range(op, index.index, b) for index in op.induction_variables]
    return [end - start - 1 for starts, ends, _ in ranges for start in starts for end in ends]


def _claim_divisors(map: AffineMap, values: Sequence[Value], b: Bounds) -> Claims:
    parts = [part for result in map.results for part in result.walk()]
    divisors = [p.rhs for p in parts if isinstance(p, AffineBinary) and p.kind not in ("+", "*")]
    return [divisor - 1 for divisor in b.apply(map.with_results(divisors), values)]


@safety_claims.on(affine.MapEvaluation)
def claim_map(op: affine.MapEvaluation, b: Bounds) -> Claims:
    return _claim_divisors(op.map, op.operands, b)


@safety_claims.on(affine.If)
def claim_condition(op: affine.If, b: Bounds) -> Claims:
    return _claim_divisors(op.condition.as_map, op.operands, b)


@safety_claims.on(affine.For)
def claim_bounds(op: affine.For, b: Bounds) -> Claims:
    lower = _claim_divisors(op.lower_bound_map, op.lower_bound_operands, b)
    return lower + _claim_divisors(op.upper_bound_map, op.upper_bound_operands, b)


@safety_claims.on(affine.Parallel)
def claim_parallel_bounds(op: affine.Parallel, b: Bounds) -> Claims:
    lower = _claim_divisors(op.lower_bounds_map, op.lower_bounds_operands, b)
    return lower + _claim_divisors(op.upper_bounds_map, op.upper_bounds_operands, b)


@safety_claims.on(affine.DelinearizeIndex)
def claim_basis(op: affine.DelinearizeIndex, b: Bounds) -> Claims:
    return [b[size] - 1 for size in op.sizes[1:] if size is not None]


@safety_claims.on(affine.Load)
def claim_element(op: affine.Load, b: Bounds) -> Claims:
    indices = b.apply(op.map, op.map_operands)
    return _claim_divisors(op.map, op.map_operands, b) + b.claim_within(op.memref, indices)
