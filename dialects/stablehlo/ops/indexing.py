"""Ops that read or write at positions which are known only at run time."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional_attribute, region, results, variadic
from pyopt.dialects.stablehlo.attributes import (
    GatherDimensions,
    ScatterDimensions,
    WindowDimensions,
)
from pyopt.dialects.stablehlo.ops.base import SIGNATURE, Shaped, integers, numbers, scalars_of
from pyopt.dialects.stablehlo.ops.movement import Movement
from pyopt.hints import Sequence
from pyopt.ir import Region, Value


class Indexing(Shaped):
    def require_fit(self, sizes: Sequence[int]) -> None:
        shape = self.operand_types[0].shape
        self.require_count(len(shape), slice_sizes=sizes)
        fits = all(0 <= size <= whole for size, whole in zip(sizes, shape))
        self.require(fits, "slices that are no larger than the operand")

    def require_starts(self, starts: Sequence[Value]) -> None:
        self.require_count(self.operand_types[0].rank, start_indices=starts)
        self.require(not any(start.type.rank for start in starts), "start indices of rank 0")

    def batch_shape(self, dims: WindowDimensions, indices: Value) -> list[int]:
        """The shape of `indices` without the dimension of its vectors."""
        shape, given = self.operand_types[0].shape, indices.type.shape
        self.require_dims([dims.vector_dim], len(given) + 1, "index_vector_dim")
        batch = [size for dim, size in enumerate(given) if dim != dims.vector_dim]
        self.require_count([*given, 1][dims.vector_dim], index_map=dims.indexed)
        self.require_dims([*dims.indexed, *dims.operand_batch], len(shape), "indexed dimensions")
        self.require_dims([*dims.collapsed, *dims.operand_batch], len(shape), "dropped dimensions")
        self.require_dims(dims.indices_batch, len(given), "batching dimensions")
        self.require(
            [shape[dim] for dim in dims.operand_batch] == [given[dim] for dim in dims.indices_batch]
            and dims.vector_dim not in dims.indices_batch,
            "batching dimensions of equal sizes",
        )
        self.require_count(len(dims.spanned(len(shape))), window_dimensions=dims.window)
        self.require_dims(dims.window, len(batch) + len(dims.window), "window dimensions")
        self.require(sorted(dims.window) == list(dims.window), "window dimensions in order")
        return batch


class DynamicSlice(Movement, Indexing, name="stablehlo.dynamic_slice"):
    """A block of given sizes. Its start moves as far as it must for the block to lie inside."""

    starts: Sequence[Value] = variadic(integers, name="start_indices")
    slice_sizes: Sequence[int] = attribute(attrs.dense_i64_array)
    syntax = "$input `,` custom<leading>($starts) `sizes` `=` $slice_sizes" + SIGNATURE

    def result_shape(self) -> Sequence[int]:
        self.require_starts(self.starts)
        self.require_fit(self.slice_sizes)
        return self.slice_sizes


class DynamicUpdateSlice(Movement, Indexing, name="stablehlo.dynamic_update_slice"):
    """Replaces a block. Its start moves as far as it must for the block to lie inside."""

    update: Value = operand(numbers)
    starts: Sequence[Value] = variadic(integers, name="start_indices")
    syntax = "operands" + SIGNATURE

    def result_shape(self) -> Sequence[int]:
        self.require_same_elements(self.input, self.update)
        self.require_starts(self.starts)
        self.require_fit(self.update.type.shape)
        return self.input.type.shape


class Gather(Movement, Indexing, name="stablehlo.gather"):
    """A `dynamic_slice` for each vector of indices."""

    indices: Value = operand(integers, name="start_indices")
    dims: GatherDimensions = attribute(
        GatherDimensions.constraint("dimensions of a gather"), name="dimension_numbers"
    )
    slice_sizes: Sequence[int] = attribute(attrs.dense_i64_array)
    indices_are_sorted: bool = optional_attribute(attrs.boolean, default=False)

    def result_shape(self) -> Sequence[int]:
        dims, sizes = self.dims, self.slice_sizes
        self.require_fit(sizes)
        shape = self.batch_shape(dims, self.indices)
        for dim, spanned in zip(dims.window, dims.spanned(len(sizes))):
            shape.insert(dim, sizes[spanned])
        for dim in (*dims.collapsed, *dims.operand_batch):
            self.require(sizes[dim] == 1 or 0 in shape, f"slices of size 1 in dimension {dim}")
        return shape


class Scatter(Indexing, name="stablehlo.scatter"):
    """Combines a window with its update for each vector of indices, unless it lies outside."""

    inputs: Sequence[Value] = variadic(numbers)
    indices: Value = operand(integers, name="scatter_indices")
    updates: Sequence[Value] = variadic(numbers)
    dims: ScatterDimensions = attribute(
        ScatterDimensions.constraint("dimensions of a scatter"), name="scatter_dimension_numbers"
    )
    indices_are_sorted: bool = optional_attribute(attrs.boolean, default=False)
    unique_indices: bool = optional_attribute(attrs.boolean, default=False)
    body: Region = region(name="update_computation", blocks=1)
    outputs: Sequence[Value] = results(numbers)
    equal_sizes = True

    def result_shape(self) -> Sequence[int]:
        shape, updates = self.common_shape(self.inputs), self.common_shape(self.updates)
        self.require_count(len(self.inputs), updates=self.updates, results=self.outputs)
        self.require_types(scalars_of(self.updates), scalars_of(self.inputs), "updates")
        batch, window = self.batch_shape(self.dims, self.indices), self.dims.window
        self.require(
            len(updates) == len(batch) + len(window)
            and [size for dim, size in enumerate(updates) if dim not in window] == batch,
            "an update for each vector of indices",
        )
        spans = zip(window, self.dims.spanned(len(shape)))
        fits = all(updates[dim] <= shape[spanned] for dim, spanned in spans)
        self.require(fits, "windows that are no larger than the operand")
        return shape

    def verify_regions(self) -> None:
        scalars = scalars_of(self.outputs)
        self.require_region(self.body, scalars * 2, scalars)
