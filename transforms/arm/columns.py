"""Gets rid of vectors with a fixed dimension after a scalable one, which LLVM cannot hold."""

from __future__ import annotations

from pyopt.dialects import arith, memref, scf, vector
from pyopt.ir import MemRefType, Value
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.arm.slices import vscale_multiples
from pyopt.transforms.building.vectors import insert, reshape, zeros

reorientations = PatternSet()


def _fits_llvm(value: Value) -> bool:
    scalable = list(value.vector_type.scalable)
    return scalable == sorted(scalable)


@reorientations.on(vector.Extract)
def mask_of_one_tile(op: vector.Extract, rw: Rewriter) -> Replacement:
    """One of a stack of masks for tiles is all of its sizes, or none."""
    mask = op.source.producer
    if not isinstance(mask, vector.CreateMask) or len(op.position) != 1 or not op.type.shape:
        return None
    if op.result.vector_type.scalable != (True, True) or mask.sizes[0].const is not None:
        return None
    (count, rows, columns), (place,) = mask.sizes, op.position
    zero = arith.index(rw, 0)
    number = place if isinstance(place, Value) else arith.index(rw, place)
    is_set = rw.emit(arith.CmpI("slt", number, count))
    return vector.CreateMask([rw.emit(arith.Select(is_set, rows, zero)), columns], type=op.type)


@reorientations.on(vector.TransferRead)
def read_column(op: vector.TransferRead, rw: Rewriter) -> Replacement:
    """A column is read one element at a time."""
    dims = vector.dims_of(op.type)
    if len(dims) != 2 or not dims[0][1] or dims[1] != vector.UNIT_DIM:
        return None
    if op.is_masked or op.may_overhang or not op.permutation_map.is_identity:
        return None
    if not isinstance(op.base.type, MemRefType):
        return None
    start, end = arith.index(rw, 0), vscale_multiples(rw)(dims[0][0])
    step, row = arith.index(rw, 1), zeros(rw, vector.vector_of(dims[:1], op.type.element_type))
    loop = rw.insert(scf.For(start, end, step, [row]))
    lane, row = loop.body.arguments
    with rw.at_end(loop.body):
        indices = [rw.emit(arith.AddI(lane, op.indices[0])), op.indices[1]]
        rw.insert(scf.Yield([insert(rw, rw.emit(memref.Load(op.base, indices)), row, lane)]))
    return reshape(rw, loop.result, dims)
