"""Turns a memref.copy into transfers, or merges it into those that it stages."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, memref, vector
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, WRITE, MemRefType, Operation, Value
from pyopt.ir.effects import all_effects
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import broadcast, extract, poison
from pyopt.transforms.linalg.vectorize.request import fixed_dims

copy_vectorizations = PatternSet()


@copy_vectorizations.on(memref.Copy)
def copy_through_vector(op: memref.Copy, rw: Rewriter) -> Replacement:
    for type in op.operand_types:
        if not isinstance(type, MemRefType) or DYNAMIC in type.shape or 0 in type.shape:
            return None
    shape, element = op.source.type.shape, op.source.type.element_type
    if not element.is_vector_element():
        return None
    type, start = vector.vector_of(fixed_dims(shape), element), [arith.index(rw, 0)] * len(shape)
    value = rw.emit(vector.TransferRead.of(type, op.source, start, poison(rw, element)))
    value = value if shape else broadcast(rw, extract(rw, value), type)
    return vector.TransferWrite.of(value, op.target, start)


def _staging(op: vector.Transfer) -> tuple[memref.Copy, list[Operation]] | None:
    """The copy to or from a corner of the scratch buffer of `op`, and the buffer's other users."""
    if op.is_masked or not isinstance(op.base.producer, memref.View | memref.Alloc):
        return None
    corners = [user for user in op.base.users if isinstance(user, memref.SubView)]
    if len(corners) != 1 or not corners[0].result.has_one_use:
        return None
    corner, (copy,) = corners[0], corners[0].users
    if not corner.has_zero_offsets or not corner.has_unit_strides:
        return None
    if corner.type.rank != op.base.type.rank or len(op.dims_by_axis) != op.base.type.rank:
        return None
    is_read = isinstance(op, vector.TransferRead)
    if not isinstance(copy, memref.Copy) or copy.operands[is_read] is not corner.result:
        return None
    others = [user for user in op.base.users if user not in (op, corner)]
    return copy, [user for user in others if not isinstance(user, memref.Dealloc)]


def _effects_between(first: Operation, last: Operation) -> Sequence[int] | None:
    """Their kinds; None if they are not known, or `last` does not follow `first` in its block."""
    kinds, op = [], first.next
    while op is not last:
        if op is None or (effects := all_effects(op)) is None:
            return None
        kinds += [effect.kind for effect in effects]
        op = op.next
    return kinds


def _is_filled_by(op: Operation, padding: Value, copy: Operation) -> bool:
    is_earlier = op.block is copy.block and op.is_before(copy)
    return isinstance(op, linalg.Fill) and op.inputs[0] is padding and is_earlier


@copy_vectorizations.on(vector.TransferRead, benefit=2)
def read_before_staging(op: vector.TransferRead, rw: Rewriter) -> Replacement:
    """fill(buffer, padding); copy(x, buffer[:n]); read(buffer)  ->  read(x)"""
    if (staging := _staging(op)) is None:
        return None
    copy, fills = staging
    kinds = _effects_between(copy, op)
    if (
        kinds is None
        or WRITE in kinds
        or not all(_is_filled_by(f, op.padding, copy) for f in fills)
    ):
        return None
    read = op.of(op.type, copy.source, op.indices, op.padding, op.permutation_map)
    for each in [*fills, copy]:
        rw.erase(each)
    return read


@copy_vectorizations.on(vector.TransferWrite, benefit=2)
def write_past_staging(op: vector.TransferWrite, rw: Rewriter) -> Replacement:
    """write(v, buffer); copy(buffer[:n], x)  ->  write(v, x)"""
    staging = _staging(op)
    if staging is None or staging[1] or _effects_between(op, staging[0]) is None:
        return None
    copy = staging[0]
    with rw.before(copy):
        rw.replace(copy, op.of(op.value_to_store, copy.target, op.indices, op.permutation_map))
    return []
