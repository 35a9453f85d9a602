"""Writes the ops that move a region to or from its buffer."""

from __future__ import annotations

from math import prod

from pyopt.dialects import affine, memref
from pyopt.dialects.affine.operands import Applied, canonical, fully_composed
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, I64, AffineExpr, AffineMap, IntegerAttr, MemRefType, Type, Value
from pyopt.ir.affine import dim_exprs
from pyopt.rewrite import Builder
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.copying.plans import Copy


def allocate(b: Builder, shape: Sequence[int], element: Type, space: int) -> Value:
    type = MemRefType(shape, element, None, IntegerAttr(space, I64) if space else None)
    return b.emit(memref.Alloc(types=[type]))


def copy_elements(
    b: Builder, copy: Copy, buffer: Value, starts: Sequence[AffineExpr], is_back: bool
) -> affine.For:
    parameters = copy.region.parameters
    loops: list[affine.For] = []
    pairs: list[Value] = []
    with b.guard():
        for dim, start in enumerate(starts):
            lower, upper = (_tidy(map, parameters) for map in copy.region.bounds(dim))
            loops.append(b.insert(nests.new_loop(lower, upper)))
            b.at_start(loops[-1].body)
            origin = b.emit(affine.Apply(AffineMap(len(parameters), 0, [start]), parameters))
            pairs += [origin, loops[-1].induction_variable]
        dims = dim_exprs(len(pairs))
        offsets = AffineMap(len(dims), 0, [i - first for first, i in zip(dims[::2], dims[1::2])])
        map, values = canonical(*fully_composed(offsets, pairs))
        fast = buffer, values, map
        slow = copy.memref, pairs[1::2], AffineMap.identity(len(loops))
        source, target = (fast, slow) if is_back else (slow, fast)
        b.insert(affine.Store(b.emit(affine.Load(*source)), *target))
    for origin in pairs[::2]:
        assert origin.producer is not None
        origin.producer.erase()
    return loops[0]


def _tidy(map: AffineMap, values: Sequence[Value]) -> Applied:
    map, values = canonical(*fully_composed(map, values))
    return map.with_results(dict.fromkeys(map.results)), values


def strides_for(shape: Sequence[int], sizes: Sequence[int]) -> list[tuple[int, int]] | None:
    """Each stride of a box of `sizes` in a memref, with the elements in it; None if unknown."""
    dims = [(extent, size) for extent, size in zip(shape, sizes) if extent != 1]
    strides: list[tuple[int, int]] = []
    for dim in reversed(range(1, len(dims))):
        extents, counts = zip(*dims[dim:])
        if dims[dim - 1][1] > 1 and DYNAMIC in extents:
            return None
        if dims[dim - 1][1] > 1 and counts[0] < extents[0]:
            strides.append((prod(extents), prod(counts)))
    return strides
