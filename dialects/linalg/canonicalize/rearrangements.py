"""Patterns for copy, transpose and broadcast."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.dialects.linalg import Broadcast, Copy, Transpose, inverted
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(Copy)
def drop_self_copy(op: Copy, rw: Rewriter) -> Replacement:
    """copy(x, x)  ->  x"""
    return op.inputs[: len(op.results)] if op.inputs == op.outputs else None


@patterns.on(Transpose)
def merge_transposes(op: Transpose, rw: Rewriter) -> Replacement:
    """transpose(transpose(x))  ->  transpose(x)"""
    inner = op.input.producer
    if not isinstance(inner, Transpose):
        return None
    return Transpose(inner.input, op.init, [inner.permutation[dim] for dim in op.permutation])


@patterns.on(Transpose)
def transpose_before_broadcast(op: Transpose, rw: Rewriter) -> Replacement:
    """transpose(broadcast(x))  ->  broadcast(transpose(x)), which moves fewer elements."""
    inner = op.input.producer
    if not isinstance(inner, Broadcast) or not op.input.has_one_use:
        return None
    kept = inner.maps[0].dim_positions
    permutation = [kept.index(dim) for dim in op.permutation if dim in kept]
    sizes = tensor.mixed_sizes(rw, inner.input)
    empty = tensor.Empty.of([sizes[dim] for dim in permutation], op.type.element_type)
    transposed = rw.emit(Transpose(inner.input, rw.emit(empty), permutation))
    places = inverted(op.permutation)
    return Broadcast(transposed, op.init, [places[dim] for dim in inner.dimensions])


@patterns.on(Broadcast)
def merge_broadcasts(op: Broadcast, rw: Rewriter) -> Replacement:
    """broadcast(broadcast(x))  ->  broadcast(x)"""
    inner = op.input.producer
    if not isinstance(inner, Broadcast):
        return None
    kept = op.maps[0].dim_positions
    added = [*op.dimensions, *[kept[dim] for dim in inner.dimensions]]
    return Broadcast(inner.input, op.init, sorted(added))
