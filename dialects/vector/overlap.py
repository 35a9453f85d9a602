"""How the boxes of two transfers on one tensor or memref relate."""

from __future__ import annotations

from pyopt.dialects.vector.ops import Transfer, TransferRead, TransferWrite
from pyopt.interfaces.mixed import constant_int
from pyopt.rewrite.folding import constant_attr


def is_same_box(first: Transfer, second: Transfer) -> bool:
    """Whether each lane of both vectors is at the same element."""
    return (
        first.vector_type is second.vector_type
        and first.permutation_map == second.permutation_map
        and list(first.indices) == list(second.indices)
    )


def are_disjoint(first: Transfer, second: Transfer) -> bool:
    """Whether constant indices show that two transfers of one vector type share no element."""
    if first.vector_type is not second.vector_type:
        return False
    unbounded = _scalable_axes(first) | _scalable_axes(second)
    extents = zip(first.indices, first.accessed_shape, second.indices, second.accessed_shape)
    for axis, (index, size, other_index, other_size) in enumerate(extents):
        start, other = constant_int(index), constant_int(other_index)
        if start is None or other is None or axis in unbounded:
            continue
        if start + size <= other or other + other_size <= start:
            return True
    return False


def _scalable_axes(op: Transfer) -> set[int]:
    """The dimensions of the base that a scalable dimension of the vector runs along."""
    return {axis for axis, (_, scalable) in op.dims_by_axis.items() if scalable}


def reads_back(write: TransferWrite, read: TransferRead) -> bool:
    """Whether `read` yields just the vector that `write` stored."""
    if write.may_overhang or write.masking_op or not is_same_box(write, read):
        return False
    if not read.is_masked:
        return write.mask is None
    # The lanes that are masked off get the padding, which a splat of the padding has there too.
    splat = write.value_to_store.const
    return (
        write.mask in (None, read.mask)
        and splat is not None
        and write.vector_type.element_type is read.padding.type
        and constant_attr(splat, read.padding.type) is read.padding.constant
        and (read.masking_op is None or read.masking_op.passthru is None)
    )


def overwrites(write: TransferWrite, earlier: TransferWrite) -> bool:
    """Whether `write` stores to every element that `earlier` does."""
    return is_same_box(write, earlier) and write.mask is earlier.mask and not write.masking_op
