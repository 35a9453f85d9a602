"""Merges the slices of tensors into the transfers and slices beside them."""

from __future__ import annotations

from pyopt.dialects import tensor, vector
from pyopt.interfaces.mixed import as_mixed
from pyopt.interfaces.slices import without_dims
from pyopt.ir import AffineMap
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.slices import indices_in_whole

subset_folds = PatternSet()


def _map_in_whole(op: vector.Transfer, slice: tensor.TensorSlice) -> AffineMap | None:
    """The permutation map of a transfer that skips `slice`, if it can."""
    if op.may_overhang or op.mask is not None or not slice.has_unit_strides:
        return None
    return op.permutation_map.expand_dims_to_rank(slice.whole.type.rank, slice.dropped_dims)


@subset_folds.on(vector.TransferRead)
def read_whole(op: vector.TransferRead, rw: Rewriter) -> Replacement:
    """read(extract_slice(x))  ->  read(x)"""
    slice = op.base.producer
    if not isinstance(slice, tensor.ExtractSlice) or (map := _map_in_whole(op, slice)) is None:
        return None
    with rw.before(op.masking_op or op):
        indices = indices_in_whole(rw, slice, op.indices)
    return op.of(op.type, slice.source, indices, op.padding, map, in_bounds=op.in_bounds)


@subset_folds.on(tensor.InsertSlice)
def write_whole(op: tensor.InsertSlice, rw: Rewriter) -> Replacement:
    """insert_slice(write(v, x), y)  ->  write(v, y), if the write covers x."""
    write = op.source.producer
    if not isinstance(write, vector.TransferWrite) or write.vector_type.shape != write.type.shape:
        return None
    if (map := _map_in_whole(write, op)) is None:
        return None
    indices = indices_in_whole(rw, op, write.indices)
    return write.of(write.value_to_store, op.dest, indices, map, in_bounds=write.in_bounds)


@subset_folds.on(tensor.SliceInsertion)
def merge_insertions(op: tensor.SliceInsertion, rw: Rewriter) -> Replacement:
    """insert_slice(insert_slice(x, y), z)  ->  insert_slice(x, z), if x covers y."""
    inner = op.source.producer
    if not isinstance(inner, tensor.InsertSlice):
        return None
    if not (op.has_unit_strides and inner.has_unit_strides):
        return None
    if without_dims(op.mixed_sizes, op.dropped_dims) != inner.mixed_sizes:
        return None
    combiner = op.parent_op if isinstance(op, tensor.ParallelInsertSlice) else None
    with rw.before(combiner or op):
        offsets = [as_mixed(index) for index in indices_in_whole(rw, op, inner.mixed_offsets)]
    return op.of(inner.source, op.dest, offsets, op.mixed_sizes, op.mixed_strides)
