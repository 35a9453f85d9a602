"""Makes affine ops access another memref, at other indices."""

from __future__ import annotations

from pyopt.dialects import affine, memref
from pyopt.dialects.affine.operands import Applied, canonical, fully_composed
from pyopt.hints import Sequence
from pyopt.ir import AffineExpr, AffineMap, AffineMapAttr, Operation, Value
from pyopt.ir.affine import dim_exprs
from pyopt.rewrite import Builder


def can_redirect(op: Operation, buffer: Value) -> bool:
    """Whether `op`, a user of `buffer`, only indexes or frees it."""
    if isinstance(op, affine.Write) and op.value is buffer:
        return False
    is_affine = isinstance(op, affine.Subscripted | affine.Dma)
    return isinstance(op, memref.Dealloc) or (is_affine and op.operands.count(buffer) == 1)


def offsets_from(starts: Sequence[AffineExpr], values: list[Value]) -> Applied:
    """For `redirect`: the indices less `starts`, whose dimensions are `values`."""
    dims = dim_exprs(len(values) + len(starts))
    offsets = [index - start for index, start in zip(dims[len(values) :], starts)]
    return AffineMap(len(dims), 0, offsets), values


def redirect(op: Operation, old: Value, new: Value, remap: Applied) -> None:
    """Makes `op` index `new` by a map whose dimensions are some values and then the old indices."""
    if isinstance(op, affine.Subscripted):
        op.map, op.map_operands = _remapped(op, (op.map, list(op.map_operands)), remap)
        op.memref = new
    elif isinstance(op, affine.Dma):
        operands: list[Value] = []
        places, counts = op.places, op.counts
        for role, place in zip(op.roles, places):
            map, values = place.map, list(place.map_operands)
            if place.memref is old:
                map, values = _remapped(op, (map, values), remap)
                op.set_attr(f"{role}_map", AffineMapAttr(map))
            operands += [new if place.memref is old else place.memref, *values]
        op.set_operands([*operands, *counts])


def _remapped(op: Operation, subscripts: Applied, remap: Applied) -> Applied:
    """Like MLIR, this leaves unused affine.apply ops for old subscripts that others depended on."""
    b = Builder(op)
    made: list[Value] = []

    def results(map: AffineMap, values: Sequence[Value]) -> list[Value]:
        if map is AffineMap.identity(map.num_dims):
            return list(values)
        new = [b.emit(affine.Apply(map.with_results([each]), values)) for each in map.results]
        made.extend(new)
        return new

    indices = results(remap[0], [*remap[1], *results(*subscripts)])
    map, values = fully_composed(AffineMap.identity(len(indices)), indices)
    for value in made:
        if value.producer is not None and not value.is_used:
            value.producer.erase()
    return canonical(map.simplified(), values)
