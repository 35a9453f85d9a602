"""Simplifies affine.min and affine.max by what is known of their operands."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import affine
from pyopt.dialects.affine.operands import canonical, fully_composed
from pyopt.hints import Sequence
from pyopt.ir import AffineExpr, AffineMap, Value
from pyopt.ir.affine import AffineDim, AffineSymbol, as_expr, dim_exprs, symbol_exprs
from pyopt.rewrite import Replacement, Rewriter
from pyopt.transforms.hash_order import hash_order


def decided(
    op: affine.Extremum, b: Bounds, indices: Sequence[Value] = (), first: Sequence[Value] = ()
) -> affine.Apply | None:
    """A new op for the result that always wins.

    Its dimensions are `indices`, and its symbols start with those in `first`.
    """
    values, count = list(dict.fromkeys([*indices, *first, *op.operands])), len(set(indices))
    exprs = dict(zip(values, [*dim_exprs(count), *symbol_exprs(len(values) - count)]))

    def input_for(value: Value) -> AffineExpr:
        least = b.lower(b[value])
        return exprs[value] if least is None or least != b.upper(b[value]) else as_expr(least)

    sides = _sides(op, b)
    if b.proves(as_expr(-1)):  # the op never runs
        return None
    for choice, side in zip(op.map.results, sides):
        if b.proves(*(other - side for other in sides)):
            inputs, split = [input_for(value) for value in op.operands], op.map.num_dims
            winner = choice.replace_dims_and_symbols(inputs[:split], inputs[split:])
            map = AffineMap(count, len(values) - count, [winner])
            return affine.Apply(*canonical(map.simplified(), values))
    return None


def drop_losing_results(op: affine.Extremum, rw: Rewriter) -> Replacement:
    """min(x, y, z)  ->  min(x, z), if x is never above y"""
    b = Bounds(thorough=False)
    sides = _sides(op, b)
    winners: dict[int, int] = {}  # by the first result of each group that can be compared
    for position, side in enumerate(sides):
        for leader, winner in winners.items():
            if b.proves(sides[winner] - side):
                winners[leader] = position
            elif not b.proves(side - sides[winner] - 1):
                continue
            break
        else:
            winners[position] = position
    if len(winners) == len(sides):
        return None
    num_dims, symbols = op.map.num_dims, symbol_exprs(op.map.num_inputs)
    map = op.map.submap([winners[leader] for leader in hash_order(list(winners))])
    op.map = map.replace_dims_and_symbols(symbols[:num_dims], symbols[num_dims:], 0, len(symbols))
    return op


def round_up_minimum(op: affine.Apply, rw: Rewriter) -> Replacement:
    """min(x, y) ceildiv x  ->  1, if both are positive"""
    map, values = fully_composed(op.map, op.operands)
    inputs: dict[Value, AffineExpr] = {
        value: AffineDim(n) if n < map.num_dims else AffineSymbol(n - map.num_dims)
        for n, value in enumerate(values)
    }
    ones: dict[AffineExpr, AffineExpr] = {}
    for value, least in inputs.items():
        for side in _positive_sides(value, inputs):
            ones |= dict.fromkeys([least.ceildiv(side), (least + side - 1) // side], as_expr(1))
    if (rounded := map.replace(ones)) is not map:
        map, values = canonical(rounded, values)
    if map is op.map and values == op.operands:
        return None
    op.map, op.map_operands = map, values
    return op


def _sides(op: affine.Extremum, b: Bounds) -> list[AffineExpr]:
    """The results of the map, negated for a maximum, so that the least one wins."""
    return [side if isinstance(op, affine.Min) else -side for side in b.apply(op.map, op.operands)]


def _positive_sides(value: Value, inputs: dict[Value, AffineExpr]) -> list[AffineExpr]:
    """If `value` is a minimum that is positive: those of its results that `inputs` can express."""
    op, b = value.producer, Bounds(thorough=False)
    if not isinstance(op, affine.Min) or not b.proves(*(side - 1 for side in _sides(op, b))):
        return []
    sides = []
    for result in op.map.results:
        map, values = canonical(op.map.with_results([result]), op.operands)
        if all(each in inputs for each in values):
            exprs = [inputs[each] for each in values]
            dims, symbols = exprs[: map.num_dims], exprs[map.num_dims :]
            sides.append(map.results[0].replace_dims_and_symbols(dims, symbols))
    return sides
