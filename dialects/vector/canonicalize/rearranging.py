"""Patterns for shape casts, transposes and shuffles."""

from __future__ import annotations

from itertools import groupby
from math import prod

from pyopt.dialects.vector.matching import preserves_order, splat_scalar
from pyopt.dialects.vector.ops import (
    Broadcast,
    FromElements,
    Interleave,
    ShapeCast,
    Shuffle,
    Transpose,
)
from pyopt.dialects.vector.shapes import (
    UNIT_DIM,
    can_shape_cast,
    delinearize,
    dims_of,
    is_broadcastable,
    linearize,
)
from pyopt.ir import Type
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(ShapeCast)
def shape_cast_of_broadcast(op: ShapeCast, rw: Rewriter) -> Replacement:
    """shape_cast(broadcast(x))  ->  shape_cast(x) or broadcast(x)"""
    broadcast = op.source.producer
    if not isinstance(broadcast, Broadcast):
        return None
    source = broadcast.source
    if can_shape_cast(source.type, op.type):
        return ShapeCast(source, type=op.type)
    if not is_broadcastable(source.type, op.type):
        return None
    if _repetitions(source.type, broadcast.type) != _repetitions(source.type, op.type):
        return None
    return Broadcast(source, type=op.type)


def _repetitions(source: Type, target: Type) -> list[tuple[bool, int, int]]:
    """The order in which a broadcast lays out its elements, whatever the shape.

    For each run of dimensions that are all repeated or all the source's own: which of the two, its
    size, and how many are scalable.
    """
    padded = [UNIT_DIM] * (target.rank - source.rank) + dims_of(source)
    dims = [(old != new, new) for old, new in zip(padded, dims_of(target)) if new != UNIT_DIM]
    runs = []
    for is_repeated, run in groupby(dims, lambda item: item[0]):
        sizes, scalable = zip(*[dim for _, dim in run])
        runs.append((is_repeated, prod(sizes), sum(scalable)))
    return runs


@patterns.on(Transpose)
def transpose_of_shape_cast(op: Transpose, rw: Rewriter) -> Replacement:
    """transpose(shape_cast(x))  ->  shape_cast(x), if only unit dimensions move."""
    cast = op.vector.producer
    if not isinstance(cast, ShapeCast) or not preserves_order(op):
        return None
    return ShapeCast(cast.source, type=op.type)


@patterns.on(Transpose)
def merge_transposes(op: Transpose, rw: Rewriter) -> Replacement:
    """transpose(transpose(x))  ->  transpose(x)"""
    inner = op.vector.producer
    if not isinstance(inner, Transpose):
        return None
    return Transpose(inner.vector, [inner.permutation[i] for i in op.permutation], type=op.type)


@patterns.on(Transpose)
def transpose_of_elements(op: Transpose, rw: Rewriter) -> Replacement:
    """transpose(from_elements(a, b, c, d))  ->  from_elements(a, c, b, d)"""
    maker = op.vector.producer
    if not isinstance(maker, FromElements) or op.result.vector_type.is_scalable:
        return None
    elements, moved = maker.elements, []
    for number in range(len(elements)):
        position = sorted(zip(op.permutation, delinearize(number, op.type.shape)))
        moved.append(elements[linearize([index for _, index in position], maker.type.shape)])
    return FromElements(moved, type=op.type)


@patterns.on(Transpose)
def transpose_of_broadcast(op: Transpose, rw: Rewriter) -> Replacement:
    """transpose(broadcast(x))  ->  broadcast(x), if no dimension of x is moved or crossed."""
    broadcast = op.vector.producer
    if not isinstance(broadcast, Broadcast):
        return None
    source, permutation = broadcast.source, op.permutation
    for axis, dim in enumerate(dims_of(source.type), op.type.rank - source.type.rank):
        if dim != UNIT_DIM and not permutation[axis] == axis == max(permutation[: axis + 1]):
            return None
    return Broadcast(source, type=op.type)


@patterns.on(Shuffle)
def shuffle_of_splats(op: Shuffle, rw: Rewriter) -> Replacement:
    """shuffle(broadcast(x), broadcast(x))  ->  broadcast(x)"""
    scalar = splat_scalar(op.v1)
    if scalar is None or scalar is not splat_scalar(op.v2):
        return None
    return Broadcast(scalar, type=op.type)


@patterns.on(Shuffle)
def shuffle_to_interleave(op: Shuffle, rw: Rewriter) -> Replacement:
    """shuffle(x, y, [0, n, 1, n + 1, ...])  ->  interleave(x, y)"""
    count = op.v1.type.num_elements
    if op.type.shape != (2 * count,) or op.v1.type is not op.v2.type:
        return None
    if list(op.mask) != [row for lane in range(count) for row in (lane, count + lane)]:
        return None
    return Interleave(op.v1, op.v2)


@patterns.on(Shuffle)
def pick_0d_vector(op: Shuffle, rw: Rewriter) -> Replacement:
    """shuffle(x, y, [0])  ->  broadcast(x), for 0-D vectors."""
    if op.v1.type.rank or len(op.mask) != 1:
        return None
    return Broadcast(op.v2 if op.mask[0] else op.v1, type=op.type)
