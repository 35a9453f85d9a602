"""Ops that make tensors, or move their elements without computing."""

from __future__ import annotations

from math import prod

from pyopt.define import attribute, attrs, operand, optional_attribute, result, variadic
from pyopt.dialects.stablehlo.ops.base import (
    SIGNATURE,
    Checked,
    Preserving,
    Shaped,
    integers,
    numbers,
)
from pyopt.dialects.stablehlo.ops.elementwise import real_type
from pyopt.hints import Sequence
from pyopt.ir import CONSTANT, I32, PURE, ElementsAttr, IntegerType, Type, Value, pure


class Constant(Checked, name="stablehlo.constant", traits=PURE | CONSTANT):
    """A tensor that is known."""

    value: ElementsAttr = attribute(attrs.elements)
    result: Value = result(numbers, name="output")

    def verify_types(self) -> None:
        self.require_types(self.types, [self.value.type], "a result")

    @pure
    def result_names(self) -> Sequence[str | None]:
        return ["c" if isinstance(self.type.element_type, IntegerType) else "cst"]


class Counting(Shaped):
    dimension: int = attribute(attrs.i64, name="iota_dimension")
    result: Value = result(numbers, name="output")

    def result_shape(self) -> Sequence[int]:
        self.require_dims([self.dimension], self.type.rank, "iota_dimension")
        return self.type.shape


class Iota(Counting, name="stablehlo.iota"):
    """Counts from 0 along one dimension."""

    syntax = "`dim` `=` $dimension attr-dict `:` type($result)"


class DynamicIota(Counting, name="stablehlo.dynamic_iota"):
    """As `iota`, with the shape as an operand."""

    output_shape: Value = operand(integers)
    syntax = "$output_shape `,` `dim` `=` $dimension" + SIGNATURE


class GetDimensionSize(Shaped, name="stablehlo.get_dimension_size"):
    """The size of one dimension."""

    input: Value = operand(numbers, name="operand")
    dimension: int = attribute(attrs.i64)
    result: Value = result(integers)
    syntax = "$input `,` `dim` `=` $dimension" + SIGNATURE

    def result_shape(self) -> Sequence[int]:
        self.require_dims([self.dimension], self.input.type.rank, "dimension")
        self.require_types([self.type.element_type], [I32], "elements")
        return ()


def _bits(type: Type) -> int:
    part = real_type(type)
    return part.width if part is type.element_type else 2 * part.width


class BitcastConvert(Shaped, name="stablehlo.bitcast_convert"):
    """The same bits in another type. The narrower type has one more dimension, low bits first."""

    input: Value = operand(numbers, name="operand")
    result: Value = result(numbers)
    syntax = "$input" + SIGNATURE

    def result_shape(self) -> Sequence[int]:
        shape, source, target = self.input.type.shape, _bits(self.input.type), _bits(self.type)
        narrow, wide = sorted([source, target])
        self.require(narrow and wide % narrow == 0, "one width to be a multiple of the other")
        if source >= target:
            return shape if source == target else [*shape, wide // narrow]
        self.require(shape[-1:] == (wide // narrow,), f"a last dimension of {wide // narrow}")
        return shape[:-1]


class Movement(Preserving):
    input: Value = operand(numbers, name="operand")
    result: Value = result(numbers)


class Broadcasting(Movement):
    dimensions: Sequence[int] = attribute(attrs.dense_i64_array, name="broadcast_dimensions")

    def result_shape(self) -> Sequence[int]:
        self.require_count(self.input.type.rank, broadcast_dimensions=self.dimensions)
        self.require_dims(self.dimensions, self.type.rank, "broadcast_dimensions")
        for size, dim in zip(self.input.type.shape, self.dimensions):
            self.require(size in (1, self.type.shape[dim]), f"size {size} in dimension {dim}")
        return self.type.shape


class BroadcastInDim(Broadcasting, name="stablehlo.broadcast_in_dim"):
    """Repeats a tensor. `dims` says which dimension of the result each of its own becomes."""

    syntax = "$input `,` `dims` `=` $dimensions" + SIGNATURE


class DynamicBroadcastInDim(Broadcasting, name="stablehlo.dynamic_broadcast_in_dim"):
    """As `broadcast_in_dim`, with the shape as an operand."""

    output_dimensions: Value = operand(integers)
    known_expanding_dimensions: Sequence[int] | None = optional_attribute(attrs.dense_i64_array)
    known_nonexpanding_dimensions: Sequence[int] | None = optional_attribute(attrs.dense_i64_array)
    syntax = "$input `,` $output_dimensions `,` `dims` `=` $dimensions" + SIGNATURE


class Reshaping(Movement):
    def result_shape(self) -> Sequence[int]:
        count = prod(self.input.type.shape)
        self.require(prod(self.type.shape) == count, f"a result of {count} elements")
        return self.type.shape


class Reshape(Reshaping, name="stablehlo.reshape"):
    """The same elements, in row-major order, in another shape."""

    syntax = "$input" + SIGNATURE


class DynamicReshape(Reshaping, name="stablehlo.dynamic_reshape"):
    """As `reshape`, with the shape as an operand."""

    output_shape: Value = operand(integers)
    syntax = "$input `,` $output_shape" + SIGNATURE


class Transpose(Movement, name="stablehlo.transpose"):
    """Reorders dimensions: the result's are those of the operand that `dims` lists."""

    permutation: Sequence[int] = attribute(attrs.dense_i64_array)
    syntax = "$input `,` `dims` `=` $permutation" + SIGNATURE

    def result_shape(self) -> Sequence[int]:
        self.require_count(self.input.type.rank, permutation=self.permutation)
        self.require_dims(self.permutation, self.input.type.rank, "permutation")
        return [self.input.type.shape[dim] for dim in self.permutation]


class Reverse(Movement, name="stablehlo.reverse"):
    """Turns some dimensions back to front."""

    dimensions: Sequence[int] = attribute(attrs.dense_i64_array)
    syntax = (
        "$input `,` `dims` `=` $dimensions attr-dict `:` "
        "custom<unary_types>(type($input), type($result))"
    )

    def result_shape(self) -> Sequence[int]:
        self.require_dims(self.dimensions, self.input.type.rank, "dimensions")
        return self.input.type.shape


class Slice(Movement, name="stablehlo.slice"):
    """A range of each dimension."""

    starts: Sequence[int] = attribute(attrs.dense_i64_array, name="start_indices")
    limits: Sequence[int] = attribute(attrs.dense_i64_array, name="limit_indices")
    strides: Sequence[int] = attribute(attrs.dense_i64_array)
    syntax = "$input custom<ranges>($starts, $limits, $strides)" + SIGNATURE

    def result_shape(self) -> Sequence[int]:
        shape, starts, limits = self.input.type.shape, self.starts, self.limits
        self.require_count(
            len(shape), start_indices=starts, limit_indices=limits, strides=self.strides
        )
        for size, start, limit, stride in zip(shape, starts, limits, self.strides):
            is_within = 0 <= start <= limit <= size and stride > 0
            self.require(is_within, f"a range within 0:{size}, not {start}:{limit}:{stride}")
        return [len(range(*bounds)) for bounds in zip(starts, limits, self.strides)]


def dilated(size: int, factor: int) -> int:
    """How far `size` elements reach if they are `factor` apart."""
    return size and (size - 1) * factor + 1


class Pad(Movement, name="stablehlo.pad"):
    """Puts a value before, after and between the elements. A negative amount crops."""

    padding_value: Value = operand(numbers)
    low: Sequence[int] = attribute(attrs.dense_i64_array, name="edge_padding_low")
    high: Sequence[int] = attribute(attrs.dense_i64_array, name="edge_padding_high")
    interior: Sequence[int] = attribute(attrs.dense_i64_array, name="interior_padding")
    syntax = (
        "$input `,` $padding_value `,` `low` `=` $low `,` `high` `=` $high `,` "
        "`interior` `=` $interior" + SIGNATURE
    )

    def result_shape(self) -> Sequence[int]:
        shape = self.input.type.shape
        self.require_same_elements(self.input, self.padding_value)
        self.require(not self.padding_value.type.rank, "a padding value of rank 0")
        self.require_count(len(shape), low=self.low, high=self.high, interior=self.interior)
        self.require(min(self.interior, default=0) >= 0, "interior padding that is not negative")
        amounts = zip(shape, self.low, self.high, self.interior)
        return [low + dilated(size, gap + 1) + high for size, low, high, gap in amounts]


class Concatenate(Preserving, name="stablehlo.concatenate"):
    """Joins tensors along one dimension."""

    inputs: Sequence[Value] = variadic(numbers)
    dimension: int = attribute(attrs.i64)
    result: Value = result(numbers)
    syntax = "custom<leading>($inputs) `dim` `=` $dimension" + SIGNATURE

    def result_shape(self) -> Sequence[int]:
        dim, shapes = self.dimension, [value.type.shape for value in self.inputs]
        self.require_same_elements(*self.inputs, self.result)
        self.require_dims([dim], min(map(len, shapes), default=0), "dimension")
        others = {shape[:dim] + shape[dim + 1 :] for shape in shapes}
        self.require(len(others) == 1, f"operands that differ only in dimension {dim}")
        return [*shapes[0][:dim], sum(shape[dim] for shape in shapes), *shapes[0][dim + 1 :]]
