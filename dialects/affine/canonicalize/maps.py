"""Patterns that simplify the map of an op."""

from __future__ import annotations

from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.induction import simplify_divisions
from pyopt.dialects.affine.operands import canonical, composed
from pyopt.dialects.affine.ops import Apply, Extremum, MapEvaluation, Subscripted
from pyopt.hints import Sequence
from pyopt.ir import AffineExpr, AffineMap, AffineMapAttr, Value
from pyopt.ir.affine import AffineDim, AffineSymbol, Flattener
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(Extremum)
def apply_single_result(op: Extremum, rw: Rewriter) -> Replacement:
    """min(x)  ->  x"""
    return Apply(op.map, op.operands) if len(op.map.results) == 1 else None


@patterns.on(Extremum)
def drop_repeated_results(op: Extremum, rw: Rewriter) -> Replacement:
    """min(x, y, x)  ->  min(x, y)"""
    map = op.map.with_results(dict.fromkeys(op.map.results))
    return None if map is op.map else type(op)(map, op.operands)


@patterns.on(Extremum)
def merge_nested(op: Extremum, rw: Rewriter) -> Replacement:
    """min(min(x, y), z)  ->  min(z, x, y)"""
    map, values = op.map, op.operands
    kept: list[AffineExpr] = []
    nested: list[tuple[AffineMap, Sequence[Value]]] = []
    for expr in map.results:
        inner = None
        if isinstance(expr, AffineDim):
            inner = values[expr.position].producer
        elif isinstance(expr, AffineSymbol):
            inner = values[map.num_dims + expr.position].producer
        if isinstance(inner, type(op)):
            nested.append((inner.map, inner.operands))
        else:
            kept.append(expr)
    return type(op)(*joined([(map.with_results(kept), values), *nested])) if nested else None


@patterns.on(MapEvaluation, Subscripted)
def compose_map(op: MapEvaluation | Subscripted, rw: Rewriter) -> Replacement:
    """Absorbs the affine.apply ops among the operands, and simplifies the map."""
    old_map, old_values = op.map, list(op.map_operands)
    map, values = canonical(*composed(old_map, old_values))
    map = simplify_divisions(map, values)
    if map is old_map and values == old_values:
        return None
    leading = op.operands[: len(op.uses) - len(old_values)]
    attrs = {name: op.attr_table[name] for name in op.definition.inherent_names}
    return op.create(leading + values, op.types, attrs | {"map": AffineMapAttr(map)})


@patterns.on(Extremum)
def sort_results(op: Extremum, rw: Rewriter) -> Replacement:
    """Orders linear results by their coefficients, so that equal ops look the same."""
    map = op.map
    flattener = Flattener(map.num_dims, map.num_symbols)
    rows = flattener.flatten_all(map.results) if map.is_pure_affine else None
    if rows is None or flattener.locals or rows == sorted(rows):
        return None
    return type(op)(map.with_results([flattener.unflatten(r) for r in sorted(rows)]), op.operands)
