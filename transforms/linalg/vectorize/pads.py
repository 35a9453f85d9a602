"""Merges a tensor.pad into its users, since a transfer that overhangs pads too."""

from __future__ import annotations

from pyopt.dialects import affine, arith, tensor, vector
from pyopt.interfaces.mixed import Mixed, same_mixed
from pyopt.ir import DYNAMIC, Operation, Value
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.linalg.vectorize.request import fixed_dims
from pyopt.transforms.tensor.padding import padding_value

pad_vectorizations = PatternSet()


def _users(op: tensor.Pad) -> list[Operation]:
    """Those that could overhang the source instead."""
    is_plain = op.has_zero_low and op.uniform_value is not None
    return list(dict.fromkeys(op.users)) if is_plain else []


@pad_vectorizations.on(tensor.Pad, benefit=2)
def read_unpadded(op: tensor.Pad, rw: Rewriter) -> Replacement:
    """read(pad(x, p))  ->  read(x), padded with p"""
    reads = [user for user in _users(op) if isinstance(user, vector.TransferRead)]
    reads = [read for read in reads if not read.may_overhang and not read.is_masked]
    # A transfer does not check the indices of the dimensions that it does not run along.
    reads = [read for read in reads if op.padded_dims <= read.dims_by_axis.keys()]
    for read in reads:
        read.base, read.padding = op.source, padding_value(rw, op)
        read.in_bounds = [False] * read.transfer_rank
        rw.modified(read)
    return op if reads else None


@pad_vectorizations.on(tensor.Pad, benefit=2)
def write_unpadded(op: tensor.Pad, rw: Rewriter) -> Replacement:
    """write(v, pad(x))[:size(x)]  ->  write(v, x)"""
    for write in _users(op):
        if not isinstance(write, vector.TransferWrite) or not write.result.has_one_use:
            continue
        (trim,) = write.users
        if not write.transfer_rank or not op.padded_dims <= write.dims_by_axis.keys():
            continue
        if isinstance(trim, tensor.ExtractSlice) and _undoes_padding(trim, op.source):
            value, map = write.value_to_store, write.permutation_map
            with rw.before(write):
                new = rw.emit(write.of(value, op.source, write.indices, map, write.mask))
                rw.replace(trim, tensor.cast_to(rw, new, trim.type))
            rw.erase(write)
            return op
    return None


def _undoes_padding(trim: tensor.ExtractSlice, source: Value) -> bool:
    if not trim.has_zero_offsets or not trim.has_unit_strides or trim.dropped_dims:
        return False
    if isinstance(source.producer, tensor.Cast) and _undoes_padding(trim, source.producer.source):
        return True
    if source.type.shape != trim.type.shape:
        return False
    if DYNAMIC not in source.type.shape:
        return True
    origin = source.producer
    if not isinstance(origin, tensor.ExtractSlice) or origin.dropped_dims:
        return False
    return all(map(_is_same_size, origin.mixed_sizes, trim.mixed_sizes))


def _is_same_size(first: Mixed, second: Mixed) -> bool:
    if same_mixed(first, second):
        return True
    one, other = [size.producer if isinstance(size, Value) else None for size in (first, second)]
    if not isinstance(one, affine.Min) or not isinstance(other, affine.Min):
        return False
    return one.map == other.map and one.operands == other.operands


@pad_vectorizations.on(tensor.Pad, benefit=2)
def insert_unpadded(op: tensor.Pad, rw: Rewriter) -> Replacement:
    """insert_slice(pad(x, p), y)  ->  write(read(x), y), padded with p"""
    shape, element = op.type.shape, op.type.element_type
    if DYNAMIC in shape or 0 in shape or not element.is_vector_element():
        return None
    for user in _users(op):
        if not isinstance(user, tensor.InsertSlice) or user.dest is op.result:
            continue
        if user.has_unit_strides and user.static_sizes[user.type.rank - len(shape) :] == shape:
            padding, type = padding_value(rw, op), vector.vector_of(fixed_dims(shape), element)
            rw.before(user)
            origin = [arith.index(rw, 0)] * len(shape)
            value = rw.emit(vector.TransferRead.of(type, op.source, origin, padding))
            start = [arith.value_of(rw, offset) for offset in user.mixed_offsets]
            inside = [True] * len(shape)
            rw.replace(user, vector.TransferWrite.of(value, user.dest, start, in_bounds=inside))
            return op
    return None
