"""Ops that apply a region to elements, which it sees as tensors of rank 0."""

from __future__ import annotations

from pyopt.define import (
    attribute,
    attrs,
    operand,
    optional_attribute,
    region,
    result,
    results,
    variadic,
)
from pyopt.dialects.stablehlo.ops.base import Shaped, numbers, pairs, scalars_of
from pyopt.dialects.stablehlo.ops.movement import dilated
from pyopt.hints import Sequence
from pyopt.ir import I1, Region, TensorType, Value

TRUTH = TensorType([], I1)


class Window:
    """How a window slides along each dimension, over an input that is spread out and padded."""

    def __init__(
        self,
        sizes: Sequence[int],
        strides: Sequence[int] | None,
        padding: Sequence[tuple[int, int]] | None,
        spread: Sequence[int] | None = None,
        dilations: Sequence[int] | None = None,
    ) -> None:
        ones = [1] * len(sizes)
        self.sizes = sizes
        self.strides = strides or ones
        self.padding = padding or [(0, 0)] * len(sizes)
        self.spread = spread or ones
        self.dilations = dilations or ones

    def positions(self, op: Shaped, shape: Sequence[int]) -> list[int]:
        """How many there are along each dimension of `shape`."""
        op.require_count(len(shape), **vars(self))
        steps = [*self.strides, *self.spread, *self.dilations]
        op.require(min(steps, default=1) > 0, "positive strides and dilations")
        counts = []
        for dim, (low, high) in enumerate(self.padding):
            room = low + dilated(shape[dim], self.spread[dim]) + high
            reach = dilated(self.sizes[dim], self.dilations[dim])
            counts.append(0 if room < max(reach, 1) else (room - reach) // self.strides[dim] + 1)
        return counts


class Reduction(Shaped):
    inputs: Sequence[Value] = variadic(numbers)
    inits: Sequence[Value] = variadic(numbers, name="init_values")
    outputs: Sequence[Value] = results(numbers)
    equal_sizes = True

    def verify_regions(self) -> None:
        self.require_count(len(self.inputs), init_values=self.inits, results=self.outputs)
        self.require_types([x.type for x in self.inits], scalars_of(self.inputs), "initial values")
        scalars = scalars_of(self.outputs)
        self.require_region(self.regions[0], scalars * 2, scalars)


class Reduce(Reduction, name="stablehlo.reduce"):
    """Combines the elements along some dimensions, in any order."""

    dimensions: Sequence[int] = attribute(attrs.dense_i64_array)
    body: Region = region(blocks=1)

    def result_shape(self) -> Sequence[int]:
        shape = self.common_shape(self.inputs)
        self.require_dims(self.dimensions, len(shape), "dimensions")
        return [size for dim, size in enumerate(shape) if dim not in self.dimensions]


class ReduceWindow(Reduction, name="stablehlo.reduce_window"):
    """Combines the elements under each position of a window, as in pooling."""

    window_dimensions: Sequence[int] = attribute(attrs.dense_i64_array)
    window_strides: Sequence[int] | None = optional_attribute(attrs.dense_i64_array)
    base_dilations: Sequence[int] | None = optional_attribute(attrs.dense_i64_array)
    window_dilations: Sequence[int] | None = optional_attribute(attrs.dense_i64_array)
    padding: Sequence[tuple[int, int]] | None = optional_attribute(pairs)
    body: Region = region(blocks=1)

    @property
    def window(self) -> Window:
        dilations = self.base_dilations, self.window_dilations
        return Window(self.window_dimensions, self.window_strides, self.padding, *dilations)

    def result_shape(self) -> Sequence[int]:
        self.require(min(self.window_dimensions, default=1) > 0, "a window that is not empty")
        return self.window.positions(self, self.common_shape(self.inputs))


class SelectAndScatter(Shaped, name="stablehlo.select_and_scatter"):
    """Sends each element of `source` to the one that `select` prefers in its window."""

    input: Value = operand(numbers, name="operand")
    source: Value = operand(numbers)
    init: Value = operand(numbers, name="init_value")
    window_dimensions: Sequence[int] | None = optional_attribute(attrs.dense_i64_array)
    window_strides: Sequence[int] | None = optional_attribute(attrs.dense_i64_array)
    padding: Sequence[tuple[int, int]] | None = optional_attribute(pairs)
    select: Region = region(blocks=1)
    scatter: Region = region(blocks=1)
    result: Value = result(numbers)

    @property
    def window(self) -> Window:
        return Window(self.window_dimensions or (), self.window_strides, self.padding)

    def result_shape(self) -> Sequence[int]:
        self.require(min(self.window.sizes, default=1) > 0, "a window that is not empty")
        due = tuple(self.window.positions(self, self.input.type.shape))
        self.require(self.source.type.shape == due, "an element of the source for each window")
        return self.input.type.shape

    def verify_regions(self) -> None:
        element, total = scalars_of([self.input, self.result])
        self.require_types([self.init.type], [element], "an initial value")
        self.require_same_elements(self.input, self.source)
        self.require_region(self.select, [element] * 2, [TRUTH])
        self.require_region(self.scatter, [total] * 2, [total])


class Sort(Shaped, name="stablehlo.sort"):
    """Sorts tensors together along one dimension. The region says if one element comes first."""

    inputs: Sequence[Value] = variadic(numbers)
    dimension: int = optional_attribute(attrs.i64, default=-1)
    is_stable: bool = optional_attribute(attrs.boolean, default=False)
    comparator: Region = region(blocks=1)
    outputs: Sequence[Value] = results(numbers)

    def result_shape(self) -> Sequence[int]:
        shape = self.common_shape(self.inputs)
        self.require(-len(shape) <= self.dimension < len(shape), "a dimension of its operands")
        return shape

    def verify_regions(self) -> None:
        scalars = scalars_of(self.inputs)
        self.require_types(scalars_of(self.outputs), scalars, "results")
        self.require_region(self.comparator, [type for type in scalars for _ in "ab"], [TRUTH])


class Map(Shaped, name="stablehlo.map"):
    """Applies a region at each position."""

    inputs: Sequence[Value] = variadic(numbers)
    dimensions: Sequence[int] = attribute(attrs.dense_i64_array)
    body: Region = region(name="computation", blocks=1)
    result: Value = result(numbers)

    def verify_regions(self) -> None:
        self.require_region(self.body, scalars_of(self.inputs), scalars_of(self.results))
