"""Lowers contiguous transfers to loads and stores."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.ir import MemRefType, Type, VectorType
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import base_size, broadcast

overhang_masks = PatternSet()


def transfer_lowerings(max_rank: int = 1) -> PatternSet:
    """The patterns for transfers that stay in bounds, of vectors up to that rank."""

    def lower(op: vector.TransferRead | vector.TransferWrite, rw: Rewriter) -> Replacement:
        if op.vector_type.rank > max_rank:
            return None
        return _load(op, rw) if isinstance(op, vector.TransferRead) else _store(op)

    lowerings = PatternSet()
    lowerings.add(vector.Transfer, lower)
    return lowerings


def _is_plain_access(op: vector.Transfer, moved: Type) -> bool:
    """Whether a load or store of the type `moved` can do the work of `op`."""
    base = op.base.type
    if op.masking_op is not None or op.may_overhang:
        return False
    if op.mask is not None and moved.rank != 1:
        return False
    if not isinstance(base, MemRefType) or not vector.has_unit_last_stride(base):
        return False
    element = base.element_type
    return element is (moved if isinstance(element, VectorType) else moved.element_type)


def _load(op: vector.TransferRead, rw: Rewriter) -> Replacement:
    map = op.permutation_map
    repeated = map.broadcast_dims if op.transfer_rank == op.type.rank else []
    dims = [vector.UNIT_DIM if i in repeated else d for i, d in enumerate(vector.dims_of(op.type))]
    loaded = vector.vector_of(dims, op.type.element_type)
    if not map.is_minor_identity_with_broadcasting or not _is_plain_access(op, loaded):
        return None
    if op.mask is None:
        row = rw.emit(vector.Load(op.base, op.indices, type=loaded))
    else:
        padding = broadcast(rw, op.padding, loaded)
        row = rw.emit(vector.MaskedLoad(op.base, op.indices, op.mask, padding))
    return broadcast(rw, row, op.type) if repeated else row


def _store(op: vector.TransferWrite) -> Replacement:
    if not op.permutation_map.is_minor_identity or not _is_plain_access(op, op.vector_type):
        return None
    if op.mask is None:
        return vector.Store(op.value_to_store, op.base, op.indices)
    return vector.MaskedStore(op.base, op.indices, op.mask, op.value_to_store)


@overhang_masks.on(vector.TransferRead, vector.TransferWrite)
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
