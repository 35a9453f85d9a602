"""Takes the permutations and leading broadcasts out of transfers, into ops of their own."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.hints import Sequence
from pyopt.ir import AffineMap, Value
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import broadcast, row_type, transpose

permutation_lowerings = PatternSet()


def _sorting(keys: Sequence[int]) -> list[int]:
    """The places of `keys` in rising order. For a permutation, that is its inverse."""
    return sorted(range(len(keys)), key=keys.__getitem__)


def _is_plain(op: vector.Transfer) -> bool:
    return op.masking_op is None and op.transfer_rank == op.vector_type.rank > 0


def _memory_order(op: vector.TransferRead) -> list[int] | None:
    """The dimensions of the vector in the order in which to read them, if there is a better one."""
    map = op.permutation_map
    permutation = map.minor_identity_permutation
    if permutation is not None:
        return _sorting(permutation)
    # A mask is in the order of the base, and can only be split along with a vector in that order.
    if op.mask is None or map.dim_positions == sorted(map.dim_positions):
        return None
    broadcasts = map.broadcast_dims
    return _sorting([-1 if i in broadcasts else map.dim_position(i) for i in range(op.type.rank)])


@permutation_lowerings.on(vector.TransferRead)
def transpose_after_read(op: vector.TransferRead, rw: Rewriter) -> Replacement:
    order = _memory_order(op) if _is_plain(op) else None
    if order is None or order == sorted(order):
        return None
    dims = vector.dims_of(op.type)
    type = vector.vector_of([dims[i] for i in order], op.type.element_type)
    map, in_bounds = op.permutation_map.submap(order), [op.in_bounds[i] for i in order]
    read = vector.TransferRead.of(type, op.base, op.indices, op.padding, map, op.mask, in_bounds)
    return transpose(rw, rw.emit(read), _sorting(order))


@permutation_lowerings.on(vector.TransferRead)
def broadcast_after_read(op: vector.TransferRead, rw: Rewriter) -> Replacement:
    map, count = op.permutation_map, 0
    while count in map.broadcast_dims:
        count += 1
    map = map.with_results(map.results[count:])
    if not count or not _is_plain(op) or not map.is_minor_identity_with_broadcasting:
        return None
    type, in_bounds = row_type(op.type, count), op.in_bounds[count:]
    read = vector.TransferRead.of(type, op.base, op.indices, op.padding, map, op.mask, in_bounds)
    return broadcast(rw, rw.emit(read), op.type)


@permutation_lowerings.on(vector.TransferWrite)
def transpose_before_write(op: vector.TransferWrite, rw: Rewriter) -> Replacement:
    map = op.permutation_map
    if not _is_plain(op) or map.is_minor_identity or map.minor_identity_permutation is None:
        return None
    order = _sorting(map.dim_positions)
    value, in_bounds = transpose(rw, op.value_to_store, order), [op.in_bounds[i] for i in order]
    return vector.TransferWrite.of(value, op.base, op.indices, None, op.mask, in_bounds)


@permutation_lowerings.on(vector.TransferWrite)
def write_skipped_dims(op: vector.TransferWrite, rw: Rewriter) -> Replacement:
    """Gives the vector a unit dimension for each inner one of the base that the map skips."""
    axes, rank = op.permutation_map.dim_positions, op.base.type.rank
    skipped = [axis for axis in range(min(axes, default=rank), rank) if axis not in axes]
    if not skipped or not _is_plain(op):
        return None
    value, mask = _add_unit_dims(rw, op.value_to_store, len(skipped)), op.mask
    if mask is not None:
        mask = _add_unit_dims(rw, mask, len(skipped))
        mask = transpose(rw, mask, _sorting(skipped + sorted(axes)))
    map = AffineMap.projection(rank, skipped + axes)
    in_bounds = [*[True] * len(skipped), *op.in_bounds]
    return vector.TransferWrite.of(value, op.base, op.indices, map, mask, in_bounds)


def _add_unit_dims(b: Builder, value: Value, count: int) -> Value:
    dims = [vector.UNIT_DIM] * count + vector.dims_of(value.type)
    return broadcast(b, value, vector.vector_of(dims, value.type.element_type))
