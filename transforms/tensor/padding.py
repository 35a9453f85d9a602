"""Making a `tensor.pad`, and reusing the border of one in another."""

from __future__ import annotations

from pyopt.dialects import affine, linalg, memref, tensor
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, split_mixed
from pyopt.ir import TensorType, Type, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder
from pyopt.transforms.building import tensors
from pyopt.transforms.building.emitter import Emitter, Number


def padding_value(b: Builder, pad: tensor.Pad) -> Value:
    """The `uniform_value` of `pad`, available outside its body."""
    value = pad.uniform_value
    assert value is not None
    constant = value.producer
    return b.clone(constant).result if constant and pad.encloses(constant) else value


def pad_to(
    b: Builder, source: Value, sizes: Sequence[Mixed | None], value: Value, nofold: bool = False
) -> tensor.Pad:
    """Pads the end of each dimension up to its size. One without a size stays as it is."""
    high: list[Mixed] = [0] * len(sizes)
    for dim, size in enumerate(sizes):
        if size is not None:
            operands = [size, tensor.mixed_size(b, source, dim)]
            high[dim] = affine.folded_apply(b, AffineDim(0) - AffineDim(1), operands)
    type = type_with_sizes(source, sizes)
    return b.insert(tensor.Pad.of(source, [0] * len(high), high, value, nofold=nofold, type=type))


def frame(b: Builder, pad: tensor.Pad, lengths: Sequence[Mixed], value: Value) -> Value:
    """Room for the result of `pad`, whose source has these `lengths`. Only its border is filled."""
    e, steps = Emitter(b), [1] * len(lengths)
    inner, lows, highs = ([*map(e.number, x)] for x in (lengths, pad.mixed_low, pad.mixed_high))
    sizes = [length + (low + high) for length, low, high in zip(inner, lows, highs)]
    whole = tensors.empty(b, _mixed(sizes), value.type)
    offsets: list[Number] = [0] * len(sizes)
    for dim, (length, low, high) in enumerate(zip(inner, lows, highs)):
        for offset, margin in (0, low), (length + low, high):
            if margin != 0:
                offsets[dim], sizes[dim] = offset, margin
                part = _mixed(offsets), _mixed(sizes), steps
                side = b.emit(tensor.ExtractSlice.of(whole, *part))
                filled = b.emit(linalg.Fill([value], [side]))
                whole = b.emit(tensor.InsertSlice.of(filled, whole, *part))
        offsets[dim], sizes[dim] = low, length
    return whole


def _mixed(numbers: Sequence[Number]) -> list[Mixed]:
    return [number if isinstance(number, int) else number.value for number in numbers]


def type_with_sizes(source: Value, sizes: Sequence[Mixed | None]) -> TensorType:
    mixed = [old if new is None else new for old, new in zip(source.type.shape, sizes)]
    return TensorType(split_mixed(mixed)[0], source.type.element_type)


def corner(
    b: Builder, source: Value, sizes: Sequence[Mixed], type: Type | None = None
) -> tensor.ExtractSlice:
    """The first `sizes` elements along each dimension, which is what was there before padding."""
    return b.insert(tensor.ExtractSlice.of(source, [0] * len(sizes), sizes, [1] * len(sizes), type))


def into_corner(b: Builder, source: Value, dest: Value, sizes: Sequence[Mixed]) -> Value:
    return b.emit(tensor.InsertSlice.of(source, dest, [0] * len(sizes), sizes, [1] * len(sizes)))


def is_corner(slice: tensor.ExtractSlice | memref.SubView) -> bool:
    steps = zip(slice.static_offsets, slice.static_strides)
    return not slice.dropped_dims and all(step == (0, 1) for step in steps)
