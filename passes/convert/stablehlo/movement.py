"""Constants, and the ops that move elements."""

from __future__ import annotations

from itertools import pairwise
from math import prod

from pyopt.dialects import arith, stablehlo, tensor
from pyopt.hints import Sequence
from pyopt.interfaces.reshapes import collapsing_groups
from pyopt.ir import I32, I64, AffineMap, ComplexType, IntegerType, OpTable, TensorType, Type, Value
from pyopt.ir.affine import AffineConstant, dim_exprs
from pyopt.passes.convert.stablehlo.elements import Element, signless
from pyopt.passes.convert.stablehlo.lowering import Lowering, Rule, signless_elements
from pyopt.transforms.arrays.positions import Position, generate, read
from pyopt.transforms.building import tensors
from pyopt.transforms.building.emitter import Number

movement: OpTable[Rule] = OpTable()


def reshaped(new: Lowering, source: Value, shape: Sequence[int]) -> Value:
    old, type = source.type.shape, TensorType(shape, source.type.element_type)
    if old == type.shape:
        return source
    if new.is_uniform(source):
        return new.full(shape, new.scalar(source).value)
    if (groups := collapsing_groups(old, shape)) is not None:
        return new(tensor.CollapseShape.of(source, groups, type))
    if (groups := collapsing_groups(shape, old)) is not None:
        return new(tensor.ExpandShape.of(source, groups, shape, type))
    return reshaped(new, reshaped(new, source, _coarsest(old, shape)), shape)


def _coarsest(a: Sequence[int], b: Sequence[int]) -> list[int]:
    """The shape with most dimensions that both collapse to."""
    ends = [{prod(shape[:dim]) for dim in range(len(shape) + 1)} for shape in (a, b)]
    shared = sorted(ends[0] & ends[1])
    return [end // start for start, end in pairwise(shared)]


def sliced(
    new: Lowering,
    source: Value,
    starts: Sequence[int],
    shape: Sequence[int],
    strides: Sequence[int] = (),
) -> Value:
    if source.type.shape == tuple(shape):
        return source
    return new(tensor.ExtractSlice.of(source, starts, shape, strides or [1] * len(shape)))


def padded(
    new: Lowering,
    source: Value,
    filler: Value,
    padding: Sequence[tuple[int, int]],
    spread: Sequence[int],
) -> Value:
    """`source` with its elements `spread` apart, and with more or fewer at the ends."""
    shape = source.type.shape
    lows, highs = ([max(pair[side], 0) for pair in padding] for side in (0, 1))
    reach = list(map(stablehlo.dilated, shape, spread))
    whole = [sum(parts) for parts in zip(lows, reach, highs)]
    if 0 in shape:
        source = new.full(whole, filler)
    elif tuple(reach) != shape:
        source = new(tensor.InsertSlice.of(source, new.full(whole, filler), lows, shape, spread))
    elif tuple(whole) != shape:
        source = new(tensor.Pad.of(source, lows, highs, filler))
    starts = [max(-low, 0) for low, _ in padding]
    return sliced(new, source, starts, [n + sum(pair) for n, pair in zip(reach, padding)])


def flipped(new: Lowering, source: Value, dims: Sequence[int]) -> Value:
    shape = source.type.shape

    def element(at: Position) -> Value:
        return read(new, source, [shape[d] - 1 - i if d in dims else i for d, i in enumerate(at)])

    is_same = all(shape[dim] == 1 for dim in dims)
    return source if is_same else generate(new, shape, source.type.element_type, element)


def counter(new: Lowering, index: Number, element: Type) -> Element:
    return Element(new.b, new.value(index)).convert(I64).to(element)


@movement.on(stablehlo.Constant)
def lower_constant(op: stablehlo.Constant, new: Lowering) -> Value:
    return arith.constant(new.b, signless_elements(op.value))


@movement.on(stablehlo.Counting)
def lower_iota(op: stablehlo.Counting, new: Lowering) -> Value:
    type = op.type.element_type
    shape = op.type.shape
    return generate(
        new, shape, signless(type), lambda at: counter(new, at[op.dimension], type).value
    )


@movement.on(stablehlo.GetDimensionSize)
def lower_size(op: stablehlo.GetDimensionSize, new: Lowering) -> Value:
    return new.full((), new.constant(op.input.type.shape[op.dimension], I32))


@movement.on(stablehlo.Reshaping)
def lower_reshape(op: stablehlo.Reshaping, new: Lowering) -> Value:
    return reshaped(new, new[op.input], op.type.shape)


def _copied(new: Lowering, source: Value, dims: Sequence[int], shape: Sequence[int]) -> Value:
    """A tensor of `shape` in which `dims` are those of `source`, unless it is repeated there."""
    if new.is_uniform(source):
        return new.full(shape, new.scalar(source).value)
    if source.type.num_elements == prod(shape) and list(dims) == sorted(dims):
        return reshaped(new, source, shape)
    loops, origin = dim_exprs(len(shape)), AffineConstant(0)
    read_at = [loops[d] if n == shape[d] else origin for n, d in zip(source.type.shape, dims)]
    return tensors.gathered(new.b, (source, AffineMap(len(shape), 0, read_at)), shape)


@movement.on(stablehlo.Broadcasting)
def lower_broadcast(op: stablehlo.Broadcasting, new: Lowering) -> Value:
    return _copied(new, new[op.input], op.dimensions, op.type.shape)


@movement.on(stablehlo.Transpose)
def lower_transpose(op: stablehlo.Transpose, new: Lowering) -> Value:
    dims = [op.permutation.index(dim) for dim in range(op.type.rank)]
    return _copied(new, new[op.input], dims, op.type.shape)


@movement.on(stablehlo.Reverse)
def lower_reverse(op: stablehlo.Reverse, new: Lowering) -> Value:
    return flipped(new, new[op.input], op.dimensions)


@movement.on(stablehlo.Slice)
def lower_slice(op: stablehlo.Slice, new: Lowering) -> Value:
    return sliced(new, new[op.input], op.starts, op.type.shape, op.strides)


@movement.on(stablehlo.Pad)
def lower_pad(op: stablehlo.Pad, new: Lowering) -> Value:
    filler, spread = new.scalar(op.padding_value).value, [gap + 1 for gap in op.interior]
    return padded(new, new[op.input], filler, list(zip(op.low, op.high)), spread)


@movement.on(stablehlo.Concatenate)
def lower_concatenate(op: stablehlo.Concatenate, new: Lowering) -> Value:
    parts = [new[value] for value in op.inputs if value.type.num_elements]
    return new(tensor.Concat(op.dimension, parts, type=signless(op.type)))


def _to_bits(x: Element) -> Element:
    if x.is_complex:
        return _joined([_to_bits(x.real), _to_bits(x.imag)])
    return x.bitcast() if x.is_float else x


def _joined(pieces: Sequence[Element]) -> Element:
    width = pieces[0].element.width
    whole, *others = [piece.resize(IntegerType(width * len(pieces))) for piece in pieces]
    for index, piece in enumerate(others, 1):
        whole |= piece << index * width
    return whole


def _from_bits(bits: Element, element: Type) -> Element:
    """The low bits."""
    if isinstance(element, ComplexType):
        part = element.part_type
        return _from_bits(bits, part).with_imag(_from_bits(bits >> part.width, part))
    bits = bits.resize(IntegerType(element.width))
    return bits if bits.element is element else bits.bitcast(element)


@movement.on(stablehlo.BitcastConvert)
def lower_bitcast(op: stablehlo.BitcastConvert, new: Lowering) -> Value:
    source, element = op.input, signless(op.type.element_type)
    if source.type.rank == op.type.rank:
        return new.mapped([source], op.type, lambda x: _from_bits(_to_bits(x), element).value)

    def join(at: Position) -> Value:
        pieces = [new.scalar(source, [*at, piece]) for piece in range(source.type.shape[-1])]
        return _from_bits(_joined([_to_bits(piece) for piece in pieces]), element).value

    def split(at: Position) -> Value:
        bits = _to_bits(new.scalar(source, at[:-1]))
        shift = counter(new, at[-1] * (bits.element.width // op.type.shape[-1]), bits.element)
        return _from_bits(bits >> shift, element).value

    return generate(new, op.type.shape, element, join if source.type.rank > op.type.rank else split)
