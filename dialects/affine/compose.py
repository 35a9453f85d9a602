"""Builds index arithmetic as affine ops, composed with their producers and folded where possible.

Each function takes a map or an expression, and operands for its dimensions and then its symbols.
"""

from __future__ import annotations

from pyopt.dialects.affine.operands import Applied, canonical, composed, fully_composed
from pyopt.dialects.affine.ops.indices import Apply, Extremum, MapEvaluation, Max, Min
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import AffineExpr, AffineMap, IntegerAttr, Value
from pyopt.ir.affine import AffineConstant, AffineDim, AffineSymbol
from pyopt.ir.operation import destroy
from pyopt.rewrite.folding import fold

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


def composed_apply(b: Builder, map: AffineMap | AffineExpr, operands: Sequence[Mixed]) -> Value:
    """The result of a new affine.apply, even if that is trivial."""
    return b.emit(Apply(*composed(*_with_numbers(map, operands))))


def folded_apply(b: Builder, map: AffineMap | AffineExpr, operands: Sequence[Mixed]) -> Mixed:
    """The one result of `map`."""
    return _folded(b, Apply(*composed(*_with_numbers(map, operands))))


def folded_min(b: Builder, map: AffineMap, operands: Sequence[Mixed]) -> Mixed:
    """The least result of `map`."""
    return _folded(b, _extremum(Min, map, operands))


def folded_max(b: Builder, map: AffineMap, operands: Sequence[Mixed]) -> Mixed:
    """The greatest result of `map`."""
    return _folded(b, _extremum(Max, map, operands))


def folded_product(b: Builder, factors: Sequence[Mixed]) -> Mixed:
    """One affine.apply at most, however many `factors` there are."""
    expr: AffineExpr = AffineConstant(1)
    for position in range(len(factors)):
        expr *= AffineSymbol(position)
    return folded_apply(b, expr, factors)


def _with_numbers(map: AffineMap | AffineExpr, operands: Sequence[Mixed]) -> Applied:
    """Moves the operands that are numbers into the map."""
    if isinstance(map, AffineExpr):
        map = AffineMap(map.dim_mask.bit_length(), map.symbol_mask.bit_length(), [map])
    dims, dim_values = _numbered(AffineDim, operands[: map.num_dims])
    symbols, symbol_values = _numbered(AffineSymbol, operands[map.num_dims : map.num_inputs])
    map = map.replace_dims_and_symbols(dims, symbols, len(dim_values), len(symbol_values))
    return map, dim_values + symbol_values


def _numbered(
    kind: type[AffineDim | AffineSymbol], operands: Sequence[Mixed]
) -> tuple[list[AffineExpr], list[Value]]:
    exprs: list[AffineExpr] = []
    values: list[Value] = []
    for item in operands:
        if isinstance(item, int):
            exprs.append(AffineConstant(item))
        else:
            exprs.append(kind(len(values)))
            values.append(item)
    return exprs, values


def joined(parts: Sequence[tuple[AffineMap, Sequence[Value]]]) -> Applied:
    """One map with the results, and separately the inputs, of all `parts`."""
    exprs: list[AffineExpr] = []
    dims: list[Value] = []
    symbols: list[Value] = []
    for map, values in parts:
        exprs += map.shift_dims(len(dims)).shift_symbols(len(symbols)).results
        dims += values[: map.num_dims]
        symbols += values[map.num_dims :]
    return AffineMap(len(dims), len(symbols), exprs), dims + symbols


def _extremum(kind: type[Extremum], map: AffineMap, operands: Sequence[Mixed]) -> Extremum:
    map, values = _with_numbers(map, operands)
    parts = [canonical(*fully_composed(map.with_results([e]), values)) for e in map.results]
    return kind(*canonical(*joined(parts)))


def _folded(b: Builder, op: MapEvaluation) -> Mixed:
    """What the new `op` folds to or, once it is inserted, its result."""
    match fold(op):
        case [Value() as value]:
            destroy(op)
            return value
        case [IntegerAttr() as number]:
            destroy(op)
            return number.value
    return b.emit(op)
