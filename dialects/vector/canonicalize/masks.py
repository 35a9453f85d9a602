"""Patterns that make a mask directly in its final shape, and as a constant where it is one."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.vector.matching import is_exact, uniform_mask, vscale_multiple
from pyopt.dialects.vector.ops import (
    ConstantMask,
    CreateMask,
    Extract,
    ExtractStridedSlice,
    Mask,
    ShapeCast,
    Transpose,
)
from pyopt.dialects.vector.shapes import UNIT_DIM, dims_of
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import DYNAMIC, Type, VectorType
from pyopt.rewrite import Replacement, Rewriter, patterns


def _clamped_mask(sizes: Sequence[int], type: Type) -> ConstantMask:
    clamped = [max(0, min(size, limit)) for size, limit in zip(sizes, type.shape or (1,))]
    return ConstantMask(clamped if all(clamped) else [0] * len(clamped), type=type)


@patterns.on(CreateMask)
def create_constant_mask(op: CreateMask, rw: Rewriter) -> Replacement:
    """create_mask(constants)  ->  constant_mask. A scalable dimension must be full or empty."""
    sizes = []
    for bound, (limit, scalable) in zip(op.sizes, dims_of(op.type) or [UNIT_DIM]):
        size = constant_int(bound)
        if size is None:
            size = vscale_multiple(bound)
            if size is None or size < limit:
                return None
        elif scalable and size >= 0:
            return None
        sizes.append(size)
    return _clamped_mask(sizes, op.type)


@patterns.on(Mask)
def select_passthru(op: Mask, rw: Rewriter) -> Replacement:
    """mask(m, passthru) { yield x }  ->  select(m, x, passthru)"""
    if op.masked_op is not None or op.passthru is None or op.types != [op.passthru.type]:
        return None
    if dims_of(op.type) != dims_of(op.mask.type):
        return None
    return arith.Select(op.mask, op.body.entry.terminator.operands[0], op.passthru)


@patterns.on(Extract)
def extract_of_mask(op: Extract, rw: Rewriter) -> Replacement:
    """create_mask(a, b)[i]  ->  create_mask(b) if i < a, and false if not."""
    mask = op.source.producer
    if not isinstance(mask, CreateMask) or not isinstance(op.type, VectorType) or not is_exact(op):
        return None
    is_clear, is_known = uniform_mask(op.source) is False, True
    for index, value, (limit, scalable) in zip(op.static_position, mask.sizes, dims_of(mask.type)):
        bound = constant_int(value)
        if bound is None or (index == DYNAMIC and (scalable or bound < limit)):
            is_known = False
        elif index >= bound:
            is_clear = True
    if is_clear:
        return arith.constant(rw, False, op.type)
    return CreateMask(mask.sizes[len(op.static_position) :], type=op.type) if is_known else None


@patterns.on(ExtractStridedSlice)
def slice_of_mask(op: ExtractStridedSlice, rw: Rewriter) -> Replacement:
    """mask(n)[offset:]  ->  mask(n - offset)"""
    match op.source.producer:
        case CreateMask(bounds):
            shifted = [
                rw.emit(arith.SubI(bound, arith.index(rw, offset)))
                for bound, offset in zip(bounds, op.offsets)
            ]
            return CreateMask([*shifted, *bounds[len(shifted) :]], type=op.type)
        case ConstantMask(sizes):
            return _clamped_mask([n - offset for n, offset in zip(sizes, op.full_offsets)], op.type)
    return None


@patterns.on(Transpose)
def transpose_of_mask(op: Transpose, rw: Rewriter) -> Replacement:
    """transpose(mask(a, b))  ->  mask(b, a)"""
    match op.vector.producer:
        case CreateMask(bounds):
            return CreateMask([bounds[axis] for axis in op.permutation], type=op.type)
        case ConstantMask(sizes):
            return ConstantMask([sizes[axis] for axis in op.permutation], type=op.type)
    return None


@patterns.on(ShapeCast)
def drop_trailing_unit_dims_of_mask(op: ShapeCast, rw: Rewriter) -> Replacement:
    """shape_cast(mask(a, 1, 1))  ->  mask(a)"""
    mask = op.source.producer
    if not isinstance(mask, CreateMask | ConstantMask):
        return None
    dims = dims_of(mask.type)
    while len(dims) > 1 and dims[-1] == UNIT_DIM:
        dims.pop()
    rank = len(dims)
    if dims != dims_of(op.type):
        return None
    if isinstance(mask, CreateMask):
        is_set = all(bound.const == 1 for bound in mask.sizes[rank:])
        return CreateMask(mask.sizes[:rank], type=op.type) if is_set else None
    return ConstantMask(mask.mask_dim_sizes[:rank], type=op.type)
