"""Lowers transfers of at most one contiguous row to loads and stores."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.ir import MemRefType, Type, VectorType
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import base_size, broadcast

transfer_lowerings = PatternSet()


def _is_plain_access(op: vector.Transfer, moved: Type) -> bool:
    """Whether a load or store of the type `moved` can do the work of `op`."""
    base = op.base.type
    if op.masking_op is not None or op.may_overhang or moved.rank > 1:
        return False
    if op.mask is not None and not moved.rank:
        return False
    if not isinstance(base, MemRefType) or not vector.has_unit_last_stride(base):
        return False
    element = base.element_type
    return element is (moved if isinstance(element, VectorType) else moved.element_type)


@transfer_lowerings.on(vector.TransferRead)
def lower_read(op: vector.TransferRead, rw: Rewriter) -> Replacement:
    map = op.permutation_map
    is_splat = bool(map.broadcast_dims) and op.type.rank == 1
    loaded = VectorType([1], op.type.element_type) if is_splat else op.type
    if not map.is_minor_identity_with_broadcasting or not _is_plain_access(op, loaded):
        return None
    if op.mask is None:
        row = rw.emit(vector.Load(op.base, op.indices, type=loaded))
    else:
        padding = broadcast(rw, op.padding, loaded)
        row = rw.emit(vector.MaskedLoad(op.base, op.indices, op.mask, padding))
    return broadcast(rw, row, op.type) if is_splat else row


@transfer_lowerings.on(vector.TransferWrite)
def lower_write(op: vector.TransferWrite, rw: Rewriter) -> Replacement:
    if not op.permutation_map.is_minor_identity or not _is_plain_access(op, op.vector_type):
        return None
    if op.mask is None:
        return vector.Store(op.value_to_store, op.base, op.indices)
    return vector.MaskedStore(op.base, op.indices, op.mask, op.value_to_store)


@transfer_lowerings.on(vector.TransferRead, vector.TransferWrite)
def mask_overhang(op: vector.Transfer, rw: Rewriter) -> Replacement:
    """Masks off the lanes of a row that are past the end, after which it is in bounds."""
    axes = op.permutation_map.dim_positions
    if not op.may_overhang or op.vector_type.rank > 1 or not axes or op.masking_op is not None:
        return None
    room = rw.emit(arith.SubI(base_size(rw, op, axes[0]), op.indices[axes[0]]))
    mask = rw.emit(vector.CreateMask([room], type=op.expected_mask_type))
    op.mask = mask if op.mask is None else rw.emit(arith.AndI(mask, op.mask))
    op.in_bounds = [True]
    return op
