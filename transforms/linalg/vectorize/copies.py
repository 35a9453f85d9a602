"""Vectorises the ops that only move elements, as one read and one write."""

from __future__ import annotations

from math import prod

from pyopt.dialects import arith, linalg, tensor, vector
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import DYNAMIC, AffineMap, Value, VectorType
from pyopt.rewrite import Builder
from pyopt.transforms.building.vectors import reshape, transpose, zeros
from pyopt.transforms.linalg.vectorize.arrays import box_mask, read_all, sizes_of, write_all
from pyopt.transforms.linalg.vectorize.request import Request
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tensor.padding import padding_value


def vectorize_pad(op: tensor.Pad, b: Builder, request: Request) -> Sequence[Value] | Refusal:
    if op.uniform_value is None:
        return Refusal("its padding differs from place to place")
    if any(constant_int(low) != 0 and size != 1 for low, size in zip(op.mixed_low, op.type.shape)):
        return Refusal("it pads before its source")
    dims = request.dims_for(op.type.shape) if request.dims else Refusal("it needs vector_sizes")
    if isinstance(dims, Refusal):
        return dims
    padding, (sizes,) = padding_value(b, op), op.reify_shapes(b)
    padded = read_all(b, op.source, vector.vector_of(dims, padding.type), padding)
    written = write_all(b, padded, b.emit(tensor.Empty.of(sizes, padding.type))).result
    return [tensor.cast_to(b, written, op.type)]


def _groups(op: linalg.Pack | linalg.UnPack) -> list[list[int]]:
    """For each plain dimension, the packed ones that it is split into."""
    rank = op.plain_type.rank
    inner = {axis: [rank + number] for number, axis in enumerate(op.inner_dims_pos)}
    return [[list(op.outer_order).index(axis), *inner.get(axis, [])] for axis in range(rank)]


def _merged(dims: Sequence[vector.Dim], groups: list[list[int]]) -> list[vector.Dim]:
    return [(prod(dims[i][0] for i in g), any(dims[i][1] for i in g)) for g in groups]


def _packed_dims(op: linalg.Pack | linalg.UnPack, request: Request) -> list[vector.Dim] | Refusal:
    dims = request.dims_for(op.packed_type.shape)
    if isinstance(dims, Refusal):
        return dims
    if not request.dims and DYNAMIC in op.plain_type.shape:
        return Refusal("it has dynamic sizes, so it needs vector_sizes")
    for count, tile in [group for group in _groups(op) if len(group) == 2]:
        size = constant_int(op.tiles[tile - op.plain_type.rank])
        if size and dims[tile] != (size, False) and dims[count] != vector.UNIT_DIM:
            return Refusal(f"the vector size for several tiles of {size} must be {size}")
        if dims[count][1] and dims[tile][1]:
            return Refusal("a tile and the number of tiles cannot both be scalable")
    return dims


def vectorize_pack(op: linalg.Pack, b: Builder, request: Request) -> Sequence[Value] | Refusal:
    if op.padding_value is not None and op.padding_value.constant is None:
        return Refusal("its padding is not a constant")
    if None in map(constant_int, op.tiles):
        return Refusal("the size of a tile is not a constant")
    dims, groups = _packed_dims(op, request), _groups(op)
    if isinstance(dims, Refusal):
        return dims
    order = [axis for group in groups for axis in group]
    type = vector.vector_of(_merged(dims, groups), op.source.type.element_type)
    plain = read_all(b, op.source, type, op.padding_value, masks=bool(request.dims))
    split = reshape(b, plain, [dims[axis] for axis in order])
    return write_all(
        b, transpose(b, split, [order.index(i) for i in sorted(order)]), op.dest
    ).results


def vectorize_unpack(op: linalg.UnPack, b: Builder, request: Request) -> Sequence[Value] | Refusal:
    dims, groups, masks = _packed_dims(op, request), _groups(op), bool(request.dims)
    if isinstance(dims, Refusal):
        return dims
    type = vector.vector_of(dims, op.source.type.element_type)
    packed = read_all(b, op.source, type, None, masks=masks)
    split = transpose(b, packed, [axis for group in groups for axis in group])
    return write_all(b, reshape(b, split, _merged(dims, groups)), op.dest, masks=masks).results


def _background(value: Value) -> tuple[Value | None, bool]:
    """The scalar that a tensor was filled with, and whether nothing was inserted since."""
    is_intact = True
    while isinstance(value.producer, tensor.InsertSlice):
        value, is_intact = value.producer.dest, False
    op = value.producer
    if isinstance(op, linalg.Fill) and op.inputs[0].type is value.type.element_type:
        return op.inputs[0], is_intact
    if isinstance(op, vector.TransferWrite):
        splat = op.value_to_store.producer
        if isinstance(splat, vector.Broadcast) and splat.source.type is value.type.element_type:
            is_all = op.vector_type.shape == value.type.shape and not op.is_masked
            return splat.source, is_intact and is_all and all(i.const == 0 for i in op.indices)
    return None, isinstance(op, tensor.Empty) and is_intact


def vectorize_insertion(
    op: tensor.InsertSlice, b: Builder, request: Request
) -> Sequence[Value] | Refusal:
    source, dest, is_sized = op.source.type, op.dest.type, bool(request.dims)
    padding, is_blank = _background(op.dest)
    if not op.has_unit_strides:
        return Refusal("its slice has strides")
    if DYNAMIC in source.shape and not is_sized and padding is None:
        return Refusal("it has dynamic sizes, so it needs vector_sizes")
    last = list(range(dest.rank - source.rank, dest.rank))
    is_minor = all(size == 1 for size in op.static_sizes[: dest.rank - source.rank])
    axes = last if is_minor else [i for i in range(dest.rank) if i not in op.dropped_dims]
    room = [dest.shape[axis] for axis in axes]
    largest = [limit if size == DYNAMIC else size for size, limit in zip(source.shape, room)]
    dims = request.dims_for(source.shape if is_sized else largest)
    if isinstance(dims, Refusal):
        return dims
    type = vector.vector_of(dims, source.element_type)
    padding = padding or zeros(b, type.element_type)
    arith.index(b, 0)  # unused, but MLIR prints it
    value = read_all(b, op.source, type, padding, masks=is_sized)
    start = [arith.value_of(b, offset) for offset in op.mixed_offsets]
    # The lanes beyond the source may only be written where that changes nothing.
    is_harmless = all(
        lanes == size or size == limit != DYNAMIC or (is_blank and start[axis].const == 0)
        for lanes, size, limit, axis in zip(type.shape, source.shape, room, axes)
    )
    fits = [lanes <= limit for lanes, limit in zip(type.shape, room)]
    mask = None
    if not is_harmless:
        mask = box_mask(b, type, sizes_of(b, op.source))
    elif is_sized and _needs_mask(type, op.dest, room, start):
        sizes = sizes_of(b, op.dest)
        mask = box_mask(b, type, [sizes[axis] for axis in axes])
    map = AffineMap.projection(dest.rank, axes)
    in_bounds = [True] * len(fits) if is_sized or mask else fits
    return vector.masked(
        b, vector.TransferWrite.of(value, op.dest, start, map, None, in_bounds), mask
    ).results


def _needs_mask(type: VectorType, dest: Value, room: Sequence[int], start: Sequence[Value]) -> bool:
    if list(type.shape) == room:
        return False
    is_known = DYNAMIC not in dest.type.shape and all(index.const is not None for index in start)
    return not is_known or any(lanes > limit for lanes, limit in zip(type.shape, room))
