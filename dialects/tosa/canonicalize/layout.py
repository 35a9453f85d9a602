"""Simplifies the ops that move elements."""

from __future__ import annotations

from pyopt.dialects import tensor, tosa
from pyopt.dialects.tosa.checks import integers
from pyopt.ir import DYNAMIC, TensorType
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(tosa.Concat)
def drop_lone_concat(op: tosa.Concat, rw: Rewriter) -> Replacement:
    return tensor.cast_to(rw, op.inputs[0], op.type) if len(op.inputs) == 1 else None


@patterns.on(tosa.Transpose)
def merge_transposes(op: tosa.Transpose, rw: Rewriter) -> Replacement:
    inner = op.input.producer
    if not isinstance(inner, tosa.Transpose):
        return None
    return tosa.Transpose(inner.input, [inner.perms[dim] for dim in op.perms], type=op.type)


@patterns.on(tosa.Transpose)
def transpose_to_reshape(op: tosa.Transpose, rw: Rewriter) -> Replacement:
    """For one that moves only dimensions of size 1, and that cannot merge with another."""
    shape = op.input.type.shape
    if any(isinstance(other, tosa.Transpose) for other in (op.input.producer, *op.users)):
        return None
    if not shape or shape.count(DYNAMIC) > 1:
        return None
    moved = [dim for dim in op.perms if shape[dim] != 1]
    if moved != sorted(moved):
        return None
    sizes = tosa.const_shape(rw, [shape[dim] for dim in op.perms])
    return tosa.Reshape(op.input, sizes, type=op.type)


@patterns.on(tosa.Slice)
def slice_one_part(op: tosa.Slice, rw: Rewriter) -> Replacement:
    """slice(concat(a, b))  ->  slice(a), if it lies in a."""
    concat, starts, sizes = op.input.producer, integers(op.start), integers(op.size)
    if not isinstance(concat, tosa.Concat) or starts is None or sizes is None:
        return None
    axis = concat.axis
    if not op.input.type.has_static_shape or sizes[axis] < 0:
        return None
    for part in concat.inputs:
        if not part.type.has_static_shape:
            return None
        if 0 <= starts[axis] <= part.type.shape[axis] - sizes[axis]:
            start = tosa.const_shape(rw, starts)
            return tosa.Slice(part, start, tosa.const_shape(rw, sizes), type=op.type)
        starts[axis] -= part.type.shape[axis]
    return None


@patterns.on(tosa.Slice)
def trim_padding(op: tosa.Slice, rw: Rewriter) -> Replacement:
    """slice(pad(x)) adds only the padding that the slice keeps."""
    pad, starts, sizes = op.input.producer, integers(op.start), integers(op.size)
    if not isinstance(pad, tosa.Pad) or not op.input.has_one_use or not starts or not sizes:
        return None
    padding, source = integers(pad.padding), pad.input.type
    if not padding or min(padding) < 0 or not source.has_rank or not pad.type.has_rank:
        return None
    trimmed, shape = list(padding), list(source.shape)
    for dim, (whole, start, size) in enumerate(zip(source.shape, starts, sizes)):
        low, high = padding[2 * dim : 2 * dim + 2]
        if whole == DYNAMIC and not (low or high or start):
            continue
        if whole == DYNAMIC or size < 0:
            return None
        kept = max(low - start, 0), max(start + size - low - whole, 0)
        trimmed[2 * dim : 2 * dim + 2] = kept
        starts[dim], shape[dim] = max(start - low, 0), whole + sum(kept)
    if trimmed == padding:
        return None
    type = TensorType(shape, source.element_type)
    padded = rw.emit(tosa.Pad(pad.input, tosa.const_shape(rw, trimmed), pad.pad_const, type=type))
    return tosa.Slice(padded, tosa.const_shape(rw, starts), op.size, type=op.type)


@patterns.on(tosa.Slice)
def state_sizes(op: tosa.Slice, rw: Rewriter) -> Replacement:
    """Replaces a size of -1 by the one in the result type."""
    sizes = integers(op.size)
    if sizes is None or not op.type.has_rank:
        return None
    stated = [
        due if size == -1 and due != DYNAMIC else size for size, due in zip(sizes, op.type.shape)
    ]
    if stated == sizes:
        return None
    return tosa.Slice(op.input, op.start, tosa.const_shape(rw, stated), type=op.type)
