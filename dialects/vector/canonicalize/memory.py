"""Patterns for loads, stores and transfers."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.dialects.vector.constants import dense_of
from pyopt.dialects.vector.matching import uniform_mask
from pyopt.dialects.vector.ops import (
    Broadcast,
    Gather,
    Load,
    MaskedLoad,
    MaskedStore,
    PartialLoad,
    PartialStore,
    Scatter,
    Step,
    Store,
    TransferRead,
    TransferWrite,
    Transpose,
    has_unit_last_stride,
)
from pyopt.dialects.vector.overlap import are_disjoint, overwrites
from pyopt.dialects.vector.shapes import UNIT_DIM, dims_of, vector_of
from pyopt.hints import TYPE_CHECKING
from pyopt.interfaces.mixed import same_mixed
from pyopt.ir import MemRefType, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Replacement, Rewriter, patterns

if TYPE_CHECKING:
    from pyopt.dialects import tensor

# Masks that are all set or all clear


@patterns.on(PartialLoad, Gather)
def load_nothing(op: PartialLoad | Gather, rw: Rewriter) -> Replacement:
    return op.pass_thru if uniform_mask(op.mask) is False else None


@patterns.on(PartialStore, Scatter)
def store_nothing(op: PartialStore | Scatter, rw: Rewriter) -> Replacement:
    if uniform_mask(op.mask) is not False or op.types not in ([], [op.base.type]):
        return None
    return [op.base] if op.results else []


@patterns.on(PartialLoad)
def load_everything(op: PartialLoad, rw: Rewriter) -> Replacement:
    if not uniform_mask(op.mask) or not _fits_plain_access(op.base, op.result):
        return None
    return Load(op.base, op.indices, type=op.type)


@patterns.on(PartialStore)
def store_everything(op: PartialStore, rw: Rewriter) -> Replacement:
    if not uniform_mask(op.mask) or not _fits_plain_access(op.base, op.value_to_store):
        return None
    return Store(op.value_to_store, op.base, op.indices)


def _fits_plain_access(base: Value, vector: Value) -> bool:
    type = base.type
    if not isinstance(type, MemRefType) or type.rank < vector.type.rank:
        return False
    return set(dims_of(vector.type)) == {UNIT_DIM} or has_unit_last_stride(type)


# Consecutive lanes


@patterns.on(Gather)
def gather_consecutive(op: Gather, rw: Rewriter) -> Replacement:
    """gather(0, 1, 2, ...)  ->  maskedload"""
    if op.masking_op or not _is_consecutive(op):
        return None
    return MaskedLoad(op.base, op.offsets, op.mask, op.pass_thru)


@patterns.on(Scatter)
def scatter_consecutive(op: Scatter, rw: Rewriter) -> Replacement:
    """scatter(0, 1, 2, ...)  ->  maskedstore"""
    if op.results or not _is_consecutive(op):
        return None
    return MaskedStore(op.base, op.offsets, op.mask, op.value_to_store)


def _is_consecutive(op: Gather | Scatter) -> bool:
    type = op.indices.vector_type
    if not isinstance(op.base.type, MemRefType) or type.scalable != (False,):
        return False
    if not has_unit_last_stride(op.base.type):
        return False
    if isinstance(op.indices.producer, Step):
        return True
    dense = dense_of(op.indices)
    return dense is not None and all(dense.element(i) == i for i in range(type.num_elements))


# Transfers on tensors


@patterns.on(TransferRead)
def rearrange_written_vector(op: TransferRead, rw: Rewriter) -> Replacement:
    """read(write(x))  ->  transpose(broadcast(x)), if both touch the same elements."""
    write = op.base.producer
    if not isinstance(write, TransferWrite) or list(write.indices) != list(op.indices):
        return None
    if any(side.is_masked or side.may_overhang for side in (op, write)):
        return None
    written, read = write.dims_by_axis, op.dims_by_axis
    if {**dict.fromkeys(read, UNIT_DIM), **written} != read:
        return None
    element = op.type.element_type
    if not element is write.vector_type.element_type is op.base.type.element_type:
        return None
    # The broadcast puts the dimensions that were not written first.
    axes = [e.position if isinstance(e, AffineDim) else None for e in op.permutation_map.results]
    order = [number for number, axis in enumerate(axes) if axis not in written]
    order += [axes.index(axis) for axis in write.permutation_map.dim_positions]
    dims = dims_of(op.type)
    wide = Broadcast(write.value_to_store, type=vector_of([dims[n] for n in order], element))
    return Transpose(rw.emit(wide), [order.index(number) for number in range(len(order))])


@patterns.on(TransferWrite)
def skip_overwritten_write(op: TransferWrite, rw: Rewriter) -> Replacement:
    """write(y, write(x, t))  ->  write(y, t), also past writes to other places."""
    later = op
    while isinstance(earlier := later.base.producer, TransferWrite):
        if overwrites(op, earlier):
            later.base = earlier.base
            rw.modified(later)
            return op
        if not are_disjoint(earlier, op) or not later.base.has_one_use:
            break
        later = earlier
    return None


@patterns.on("tensor.insert_slice")
def write_into_destination_slice(op: tensor.InsertSlice, rw: Rewriter) -> Replacement:
    """insert_slice(extract_slice(write(x, t)), d)  ->  insert_slice(write(x, extract_slice(d)), d)

    The write covers all of t, and afterwards it can be bufferized in place.
    """
    part = op.source.producer
    if not isinstance(part, tensor.ExtractSlice) or not part.result.has_one_use:
        return None
    write = part.source.producer
    if not isinstance(write, TransferWrite) or not part.source.has_one_use:
        return None
    if not (op.has_unit_strides and part.has_unit_strides and part.has_zero_offsets):
        return None
    sizes = op.mixed_sizes
    if len(sizes) != len(part.mixed_sizes) or not all(map(same_mixed, sizes, part.mixed_sizes)):
        return None
    whole = write.base.type
    if not op.source.type.rank == write.transfer_rank == whole.rank or write.mask is not None:
        return None
    if tuple(write.accessed_shape) != whole.shape or any(i.const != 0 for i in write.indices):
        return None
    place = rw.emit(tensor.ExtractSlice.of(op.dest, *op.mixed_lists, type=op.source.type))
    op.source = rw.emit(
        TransferWrite.of(write.value_to_store, place, write.indices, write.permutation_map)
    )
    return op
