"""Does vector ops without their leading unit dimensions, which a broadcast puts back."""

from __future__ import annotations

from math import prod

from pyopt.dialects import vector
from pyopt.ir import Operation, Value, VectorType
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import (
    broadcast,
    extract,
    insert,
    is_lanewise,
    reshape,
    row_type,
    through_mask,
)
from pyopt.transforms.vector.contractions import contraction_over, iterators_of

leading_unit_drops = PatternSet()


def _units(value: Value) -> int:
    """How many dimensions go. The last always stays."""
    return [*[dim == vector.UNIT_DIM for dim in vector.dims_of(value.type)[:-1]], False].index(
        False
    )


def _trim(b: Builder, value: Value, count: int) -> Value:
    return extract(b, value, *[0] * count) if isinstance(value.type, VectorType) else value


@leading_unit_drops.on(vector.ExtractStridedSlice)
def trim_extract_slice(op: vector.ExtractStridedSlice, rw: Rewriter) -> Replacement:
    if not (count := _units(op.source)):
        return None
    part = _trim(rw, op.source, count)
    if op.offsets[count:]:
        part = rw.emit(op.at(part, op.offsets[count:], op.sizes[count:]))
    return broadcast(rw, part, op.type)


@leading_unit_drops.on(vector.InsertStridedSlice)
def trim_insert_slice(op: vector.InsertStridedSlice, rw: Rewriter) -> Replacement:
    if not any(map(_units, op.operands)):
        return None
    part, whole = [_trim(rw, value, _units(value)) for value in op.operands]
    return broadcast(rw, rw.emit(op.at(part, whole, op.offsets[-whole.type.rank :])), op.type)


@leading_unit_drops.on(vector.Insert)
def trim_insert(op: vector.Insert, rw: Rewriter) -> Replacement:
    part, count = op.value_to_store, _units(op.dest)
    if not count and not _units(part):
        return None
    part = _trim(rw, part, _units(part)) if part.type.rank else part
    whole, position = _trim(rw, op.dest, count), op.position[count:]
    position += [0] * (whole.type.rank - part.type.rank - len(position))
    return broadcast(rw, insert(rw, part, whole, *position), op.type)


@leading_unit_drops.on(vector.ConstantMask)
def trim_constant_mask(op: vector.ConstantMask, rw: Rewriter) -> Replacement:
    if not (count := _units(op.result)):
        return None
    sizes = [prod(op.mask_dim_sizes[: count + 1]), *op.mask_dim_sizes[count + 1 :]]
    return broadcast(
        rw, rw.emit(vector.ConstantMask(sizes, type=row_type(op.type, count))), op.type
    )


@leading_unit_drops.on(vector.TransferRead, vector.TransferWrite)
def trim_transfer(op: vector.TransferRead | vector.TransferWrite, rw: Rewriter) -> Replacement:
    count = _units(op.result if isinstance(op, vector.TransferRead) else op.value_to_store)
    # Only the dimensions of the vector are checked against the bounds.
    if not count or op.masking_op or not all(op.in_bounds[:count]):
        return None
    if op.base.type.element_type is not op.vector_type.element_type:
        return None
    type, in_bounds = row_type(op.vector_type, count), op.in_bounds[count:]
    map = op.permutation_map.submap(range(count, op.transfer_rank))

    def mask() -> Value | None:
        new = vector.transfer_mask_type(type, map)
        if op.mask is None or not vector.is_broadcastable(new, op.mask.type):
            return op.mask and reshape(rw, op.mask, vector.dims_of(new))
        return _trim(rw, op.mask, op.mask.type.rank - new.rank)

    if isinstance(op, vector.TransferWrite):
        value = _trim(rw, op.value_to_store, count)
        return op.of(value, op.base, op.indices, map, mask(), in_bounds)
    read = op.of(type, op.base, op.indices, op.padding, map, mask(), in_bounds)
    return broadcast(rw, rw.emit(read), op.type)


@leading_unit_drops.on(Operation)
def trim_elementwise(op: Operation, rw: Rewriter) -> Replacement:
    if not is_lanewise(op) or not (count := _units(op.result)):
        return None
    operands = [_trim(rw, value, count) for value in op.operands]
    return broadcast(rw, rw.insert_like(op, operands, [row_type(op.type, count)]).result, op.type)


@leading_unit_drops.on(vector.Contraction)
@through_mask
def trim_contraction(op: vector.Contraction, rw: Rewriter, mask: Value | None) -> Value | None:
    """Drops one iterator, the first of the result."""
    iterators = iterators_of(op)
    if not _units(op.acc) or [iterators[2][0]] in iterators:
        return None
    dropped = iterators[2][0]

    def without(value: Value, axis: int) -> Value:
        if any(dim != vector.UNIT_DIM for dim in vector.dims_of(value.type)[:axis]):
            order = [axis, *[i for i in range(value.type.rank) if i != axis]]
            value = rw.fold(vector.Transpose(value, order))
        return extract(rw, value, 0)

    operands = [
        without(value, each.index(dropped)) if dropped in each else value
        for value, each in zip(op.operands, iterators)
    ]
    others = [[i for i in each if i != dropped] for each in iterators]
    mask = mask and without(mask, dropped)
    return broadcast(
        rw, vector.masked(rw, contraction_over(op, operands, others), mask).result, op.type
    )
