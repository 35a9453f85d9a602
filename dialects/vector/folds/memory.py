"""Folds of loads, stores and transfers."""

from __future__ import annotations

from pyopt.dialects import memref, tensor
from pyopt.dialects.vector.matching import uniform_mask
from pyopt.dialects.vector.ops import (
    Load,
    MaskedLoad,
    MaskedStore,
    Store,
    Transfer,
    TransferRead,
    TransferWrite,
)
from pyopt.dialects.vector.overlap import are_disjoint, is_same_box, reads_back
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import TensorType, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Folded, folds


@folds.on(Load, Store, MaskedLoad, MaskedStore)
def fold_memref_cast(op: Load | Store | MaskedLoad | MaskedStore | Transfer) -> Folded:
    if not _is_made_by(op.base, "memref.cast"):
        return None
    return memref.fold_casts(op)


def _fold_tensor_cast(op: TransferRead) -> Folded:
    if not _is_made_by(op.base, "tensor.cast"):
        return None
    base = tensor.uncast(op.base)
    if base is op.base:
        return None
    op.base = base
    return op


def _is_made_by(value: Value, name: str) -> bool:
    return value.producer is not None and value.producer.name == name


@folds.on(TransferRead)
def fold_transfer_read(op: TransferRead) -> Folded:
    return _written_vector(op) or _fold_in_place(op) or _fold_tensor_cast(op)


@folds.on(TransferWrite)
def fold_transfer_write(op: TransferWrite) -> Folded:
    return _unchanged_tensor(op) or _fold_in_place(op)


def _fold_in_place(op: Transfer) -> Folded:
    if op.may_overhang and (in_bounds := _known_in_bounds(op)) != list(op.in_bounds):
        op.in_bounds = in_bounds
        return op
    if op.mask is not None and uniform_mask(op.mask):
        op.mask = None
        return op
    return fold_memref_cast(op)


def _known_in_bounds(op: Transfer) -> list[bool]:
    """A broadcast dimension counts as in bounds once all the others are."""
    in_bounds, dims = list(op.in_bounds), op.dims_by_axis
    others = []
    for number, expr in enumerate(op.permutation_map.results):
        if isinstance(expr, AffineDim):
            axis = expr.position
            start, (size, scalable) = constant_int(op.indices[axis]), dims[axis]
            if start is not None and not scalable and 0 <= start <= op.base.type.shape[axis] - size:
                in_bounds[number] = True
            others.append(in_bounds[number])
    return [True] * len(in_bounds) if all(others) else in_bounds


def _written_vector(op: TransferRead) -> Value | None:
    """The vector that was written where `op` reads, past writes to other places."""
    write = op.base.producer
    while isinstance(write, TransferWrite):
        if reads_back(write, op):
            return write.value_to_store
        if not are_disjoint(write, op):
            break
        write = write.base.producer
    return None


def _unchanged_tensor(op: TransferWrite) -> Value | None:
    """The tensor that the vector was read from, if writing it makes that tensor again."""
    read = op.value_to_store.producer
    if not isinstance(op.base.type, TensorType) or not isinstance(read, TransferRead):
        return None
    if read.mask is not None or op.mask is not None:
        return None
    if read.base is op.base and is_same_box(read, op):
        return read.base
    is_copy = read.base.type is op.base.type and _is_whole(read) and _is_whole(op)
    return read.base if is_copy else None


def _is_whole(op: Transfer) -> bool:
    """Whether the vector is all of the base, in the same order."""
    return (
        op.transfer_rank > 0
        and op.vector_type.shape == op.base.type.shape
        and op.permutation_map.is_minor_identity
        and not (op.may_overhang or op.is_masked)
        and all(index.const == 0 for index in op.indices)
    )
