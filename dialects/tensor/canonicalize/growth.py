"""Patterns for concat and pad."""

from __future__ import annotations

from pyopt.dialects.affine.compose import folded_apply
from pyopt.dialects.tensor.ops import (
    Cast,
    Concat,
    ExtractSlice,
    Pad,
    padded_type,
    preserves_static_information,
    uncast,
)
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.interfaces.slices import static_numbers
from pyopt.ir import DYNAMIC, Type, Value
from pyopt.ir.affine.map import dim_exprs
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(Concat)
def drop_lone_concat(op: Concat, rw: Rewriter) -> Replacement:
    """concat(x)  ->  cast(x)"""
    return Cast(op.inputs[0], type=op.type) if len(op.uses) == 1 else None


@patterns.on(Concat)
def refine_concat_inputs(op: Concat, rw: Rewriter) -> Replacement:
    """A size that one input knows is the size of all, other than along the concatenation."""
    shape = list(op.inferred_type.shape)
    changed = False
    for use in op.uses:
        type = use.value.tensor_type
        shape[op.dim] = type.shape[op.dim]
        if type.with_shape(shape) is not type:
            use.set(rw.emit(Cast(use.value, type=type.with_shape(shape))))
            changed = True
    return op if changed else None


@patterns.on(Concat)
def refine_concat_result(op: Concat, rw: Rewriter) -> Replacement:
    """Gives the result the sizes that follow from the inputs, and casts it back."""
    type = op.result.tensor_type.with_shape(op.inferred_type.shape)
    if preserves_static_information(type, op.type):
        return None
    return Cast(rw.emit(Concat(op.dim, op.inputs, type=type)), type=op.type)


def _repad(
    op: Pad, rw: Rewriter, source: Value, low: Sequence[Mixed], high: Sequence[Mixed], type: Type
) -> Value:
    """Inserts a pad that takes over the body and attributes of `op`."""
    pad = Pad.of(source, low, high, nofold=op.nofold, type=type)
    for name, attribute in op.discardable_attrs.items():
        pad.set_attr(name, attribute)
    pad.body.take_blocks(op.body)
    return rw.emit(pad)


@patterns.on(Pad)
def drop_zero_pad(op: Pad, rw: Rewriter) -> Replacement:
    """pad(x, 0, 0)  ->  cast(x)"""
    if op.nofold or op.padded_dims or not Cast.can_cast(op.source.type, op.type):
        return None
    return Cast(op.source, type=op.type)


@patterns.on(Pad)
def pad_before_cast(op: Pad, rw: Rewriter) -> Replacement:
    """pad(cast(x))  ->  cast(pad(x))"""
    source = uncast(op.source)
    if source is op.source:
        return None
    type = padded_type(source.type, op.static_low, op.static_high, op.type.shape)
    if type is op.type:
        op.source = source
        return op
    if not Cast.can_cast(type, op.type):
        return None
    return Cast(rw.insert_like(op, op.operands, [type]).result, type=op.type)


@patterns.on(Pad)
def absorb_refining_cast(op: Pad, rw: Rewriter) -> Replacement:
    """cast(pad(x))  ->  pad(x), where the cast is the only user and reveals sizes."""
    cast = op.users[0] if op.result.has_one_use else None
    if not isinstance(cast, Cast) or not cast.only_refines:
        return None
    padded = rw.insert_like(op, op.operands, [cast.type]).result
    rw.replace(op, padded)
    rw.replace(cast, padded)
    return op


@patterns.on(Pad)
def merge_orthogonal_pads(op: Pad, rw: Rewriter) -> Replacement:
    """pad(slice(pad(slice(x))))  ->  pad(slice(x)), where they pad the ends of other dimensions."""
    match op.source.producer:
        case ExtractSlice(source=Value(producer=Pad() as first)) as second_slice:
            first_slice = first.source.producer
        case _:
            return None
    if not isinstance(first_slice, ExtractSlice) or not _can_merge(first, op):
        return None
    if first_slice.source.type.rank != op.type.rank:
        return None
    if not (first_slice.has_unit_strides and second_slice.has_unit_strides):
        return None
    offsets, sizes, strides = second_slice.mixed_lists
    high: list[Mixed] = [0] * op.type.rank
    first_dims, second_dims = first.padded_dims, op.padded_dims
    for dim, offset in enumerate(first_slice.mixed_offsets):
        if dim not in second_dims and constant_int(offsets[dim]) == 0:
            offsets[dim] = offset
        elif dim in first_dims or constant_int(offset) != 0:
            return None
        if dim in second_dims:
            high[dim] = op.mixed_high[dim]
        elif dim in first_dims:
            if constant_int(sizes[dim]) != first.type.shape[dim]:
                return None
            sizes[dim], high[dim] = first_slice.mixed_sizes[dim], first.mixed_high[dim]
    part = rw.emit(ExtractSlice.of(first_slice.source, offsets, sizes, strides))
    return _repad(op, rw, part, op.mixed_low, high, op.type)


def _can_merge(first: Pad, second: Pad) -> bool:
    """Whether both add one constant at the ends of different dimensions."""
    constants = [value and value.constant for value in (first.uniform_value, second.uniform_value)]
    return (
        not first.nofold
        and first.has_zero_low
        and second.has_zero_low
        and constants[0] is not None
        and constants[0] is constants[1]
        and first.padded_dims.isdisjoint(second.padded_dims)
    )


@patterns.on(Pad)
def make_padding_static(op: Pad, rw: Rewriter) -> Replacement:
    """Constant operands become numbers if that reveals a size, and a cast restores the type."""
    low, high = op.mixed_low, op.mixed_high
    type = padded_type(op.source.type, static_numbers(low), static_numbers(high), op.type.shape)
    if type.shape == op.type.shape or not Cast.can_cast(type, op.type):
        return None
    if any(DYNAMIC < size < 0 for size in type.shape):
        return None
    return Cast(_repad(op, rw, op.source, low, high, type), type=op.type)


@patterns.on(Pad)
def merge_pads(op: Pad, rw: Rewriter) -> Replacement:
    """pad(pad(x))  ->  pad(x), where both add the same value."""
    inner = op.source.producer
    if not isinstance(inner, Pad) or op.nofold or inner.nofold:
        return None
    if op.uniform_value is None or op.uniform_value is not inner.uniform_value:
        return None
    d0, d1 = dim_exprs(2)
    high = [folded_apply(rw, d0 + d1, pair) for pair in zip(op.mixed_high, inner.mixed_high)]
    low = [folded_apply(rw, d0 + d1, pair) for pair in zip(op.mixed_low, inner.mixed_low)]
    return _repad(op, rw, inner.source, low, high, op.type)
