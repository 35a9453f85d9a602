"""Finds the bounds that visit the iterations of a nest with its loops in another order."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.operands import Applied, canonical, composed
from pyopt.hints import Sequence, TypeAlias
from pyopt.ir import AffineExpr, AffineMap, Value
from pyopt.ir.affine import AffineDim, Flattener
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.sets import tightest

Row: TypeAlias = "list[int]"
"""The coefficients of a sum that is not negative, in the columns of a `Flattener`."""

_MAX_ROWS = 200


def reordered_bounds(
    nest: Sequence[affine.For], order: Sequence[int]
) -> list[tuple[Applied, Applied]] | None:
    """The lower and upper bound of each loop of `nest` when they nest in `order`.

    None if the loops that bound each other have steps, or divide or multiply their indices.
    """
    bounds = [(nests.lower_bound(loop), nests.upper_bound(loop)) for loop in nest]
    depth_of = {loop.induction_variable: depth for depth, loop in enumerate(nest)}
    links = [
        (depth_of[value], depth)
        for depth, loop in enumerate(nest)
        for value in loop.operands
        if value in depth_of
    ]
    if all(order.index(outer) < order.index(inner) for outer, inner in links):
        return bounds
    coupled = [depth for depth in order if any(depth in link for link in links)]
    if any(nest[depth].step != 1 for depth in coupled):
        return None
    scanned = _scan([nest[depth] for depth in coupled])
    if scanned is None:
        return None
    for depth, pair in zip(coupled, scanned):
        bounds[depth] = pair
    return bounds


def _scan(loops: Sequence[affine.For]) -> list[tuple[Applied, Applied]] | None:
    """Eliminates the indices from the innermost outwards (Fourier and Motzkin)."""
    map, values = _constraints(loops)
    flattener = Flattener(map.num_dims, map.num_symbols)
    flat = flattener.flatten_all(map.results)
    columns = [values.index(loop.induction_variable) for loop in loops]
    if flat is None or any(local.expr.uses_dim(c) for local in flattener.locals for c in columns):
        return None
    rows = tightest(flat)
    bounds: list[tuple[Applied, Applied]] = []
    for column in reversed(columns):
        lower = [row for row in rows if row[column] > 0]
        upper = [row for row in rows if row[column] < 0]
        if len(lower) * len(upper) > _MAX_ROWS:
            return None
        starts = [(-_rest(row, column, flattener)).ceildiv(row[column]) for row in lower]
        ends = [_rest(row, column, flattener) // -row[column] + 1 for row in upper]
        bounds.append((_tidy(map, starts, values), _tidy(map, ends, values)))
        implied = [
            [a * -high[column] + b * low[column] for a, b in zip(low, high)]
            for low in lower
            for high in upper
        ]
        rows = tightest([row for row in rows if not row[column]] + implied)
    return bounds[::-1]


def _constraints(loops: Sequence[affine.For]) -> Applied:
    """A map whose results are all at least 0 exactly in the iterations of `loops`."""
    parts: list[Applied] = []
    for loop in loops:
        index = loop.induction_variable
        early, values = nests.difference(
            nests.lower_bound(loop), nests.of_index(index, AffineDim(0))
        )
        parts.append((early.with_results([-result for result in early.results]), values))
        parts.append(
            nests.difference(nests.upper_bound(loop), nests.of_index(index, AffineDim(0) + 1))
        )
    return canonical(*joined(parts))


def _rest(row: Row, column: int, flattener: Flattener) -> AffineExpr:
    return flattener.unflatten([*row[:column], 0, *row[column + 1 :]])


def _tidy(map: AffineMap, results: Sequence[AffineExpr], values: Sequence[Value]) -> Applied:
    return composed(map.with_results(results), values)
