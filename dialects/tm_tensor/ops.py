"""Scans, scatters, sorts and attention. Each result starts as one of the `outs`."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, region, results, variadic
from pyopt.define.types import any_type, ranked_tensor
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import (
    DYNAMIC,
    I1,
    PURE,
    RECURSIVE_EFFECTS,
    TERMINATOR,
    FloatType,
    IntegerType,
    Region,
    Type,
    Value,
)

_OPERANDS = (
    "(`ins` `(` $inputs^ `:` type($inputs) `)`)? `outs` `(` $outputs `:` type($outputs) `)` "
)
_RESULTS = "(`->` type($updated)^)?"


class Yield(Op, name="tm_tensor.yield", traits=PURE | TERMINATOR):
    """Gives the result of a region."""

    values: Sequence[Value] = variadic(any_type, name="operands")
    syntax = "attr-dict ($values^ `:` type($values))?"


class Updating(Op, traits=RECURSIVE_EFFECTS):
    inputs: Sequence[Value] = variadic(ranked_tensor)
    outputs: Sequence[Value] = variadic(ranked_tensor)
    updated: Sequence[Value] = results(ranked_tensor, name="results")
    counts: ClassVar[Sequence[tuple[int, int]]] = ()
    """How many inputs and outputs there may be, if that is limited."""

    def verify_types(self) -> None:
        given = len(self.inputs), len(self.outputs)
        due = " or ".join(
            f"{inputs} inputs and {outputs} outputs" for inputs, outputs in self.counts
        )
        self.require(not self.counts or given in self.counts, due)
        self.require(self.types == [x.type for x in self.outputs], "a result like each output")

    def require(self, holds: object, complaint: str) -> None:
        if not holds:
            raise self.error(f"expected {complaint}")

    def require_shape(self, given: Sequence[int], due: Sequence[int], name: str) -> None:
        fits = all(a == b or DYNAMIC in (a, b) for a, b in zip(given, due))
        self.require(fits and len(given) == len(due), f"{name} of a shape that fits the others")

    def require_region(self, takes: Sequence[Type], gives: Type) -> None:
        block = self.regions[0].entry
        self.require(
            block.argument_types == list(takes)
            and isinstance(block.last, Yield)
            and block.last.operand_types == [gives],
            f"a region that takes ({', '.join(map(str, takes))}) and yields {gives}",
        )


class AlongDimension(Updating):
    dimension: int = attribute(attrs.i64)
    body: Region = region(name="region", blocks=1)

    def verify_types(self) -> None:
        rank = self.operand_types[0].rank if self.uses else 0
        self.require(0 <= self.dimension < rank, f"a dimension from 0 to below {rank}")

    def others(self, value: Value) -> list[int]:
        """The sizes of the other dimensions."""
        return [size for dim, size in enumerate(value.type.shape) if dim != self.dimension]


class Scan(AlongDimension, name="tm_tensor.scan"):
    """Running totals, and the last of them. Unless `inclusive`, they start from the accumulator."""

    inclusive: bool = attribute(attrs.boolean, kw_only=True)
    counts = ((1, 2),)
    syntax = (
        "`dimension` `(` $dimension `)` `inclusive` `(` $inclusive `)` attr-dict "
        f"{_OPERANDS} $body {_RESULTS}"
    )

    def verify_regions(self) -> None:
        input, output, accumulator = self.operands
        element = input.type.element_type
        self.require({x.element_type for x in self.types} == {element}, "one element type")
        self.require_shape(output.type.shape, input.type.shape, "an output")
        self.require_shape(accumulator.type.shape, self.others(input), "an accumulator")
        self.require_region([element] * 2, element)


class Sort(AlongDimension, name="tm_tensor.sort"):
    """Sorts tensors together. The region says whether two elements may stay in their order."""

    syntax = f"attr-dict `dimension` `(` $dimension `)` {_OPERANDS} $body {_RESULTS}"

    def verify_regions(self) -> None:
        self.require(not self.inputs, "no inputs")
        for type in self.types:
            self.require_shape(type.shape, self.types[0].shape, "outputs")
        self.require_region([type.element_type for type in self.types for _ in "ab"], I1)


class TopK(AlongDimension, name="tm_tensor.topk"):
    """The first elements in the region's order, of the input and the output, with their indices."""

    counts = ((1, 2), (2, 2))
    syntax = f"attr-dict `dimension` `(` $dimension `)` {_OPERANDS} $body {_RESULTS}"

    def verify_regions(self) -> None:
        values, indices = self.outputs
        for input, output in zip(self.inputs, self.outputs):
            self.require(input.type.element_type is output.type.element_type, "equal element types")
            self.require_shape(input.type.shape, self.inputs[0].type.shape, "inputs")
        self.require(isinstance(indices.type.element_type, IntegerType), "integer indices")
        self.require(values.type.rank == self.inputs[0].type.rank, "operands of one rank")
        self.require_shape(indices.type.shape, values.type.shape, "outputs")
        self.require_shape(self.others(values), self.others(self.inputs[0]), "outputs")
        self.require_region([values.type.element_type] * 2, I1)


class Scatter(Updating, name="tm_tensor.scatter"):
    """Combines each slice of the first input with the output, where a row of the second says."""

    dimension_map: Sequence[int] = attribute(attrs.dense_i64_array)
    unique_indices: bool = attribute(attrs.boolean, default=True)
    body: Region = region(name="region", blocks=1)
    counts = ((2, 1),)
    syntax = f"attr-dict `unique_indices` `(` $unique_indices `)` {_OPERANDS} $body {_RESULTS}"

    def verify_regions(self) -> None:
        (updates, indices, target), dims = self.operand_types, self.dimension_map
        self.require(isinstance(indices.element_type, IntegerType), "integer indices")
        self.require(0 < updates.rank <= target.rank + 1, "slices that fit in the output")
        self.require_shape(indices.shape, [updates.shape[0], len(dims)], "indices")
        are_valid = len(set(dims)) == len(dims) and all(0 <= dim < target.rank for dim in dims)
        self.require(are_valid, "a dimension_map of distinct dimensions of the output")
        for size, whole in zip(reversed(updates.shape[1:]), reversed(target.shape)):
            self.require(whole == DYNAMIC or size <= whole, "slices that fit in the output")
        self.require_region([updates.element_type, target.element_type], target.element_type)


class Attention(Updating, name="tm_tensor.attention"):
    """softmax(query * transpose(key) / sqrt(depth) + mask) * value. A mask may also be bools."""

    counts = ((3, 1), (4, 1))
    syntax = f"attr-dict {_OPERANDS} {_RESULTS}"

    def verify_types(self) -> None:
        query, key, value, *masks = [input.type for input in self.inputs]
        element = self.type.element_type
        self.require({x.rank for x in self.operand_types} == {max(query.rank, 2)}, "matrices")
        is_uniform = {x.element_type for x in (query, key, value)} == {element}
        self.require(is_uniform and isinstance(element, FloatType), "floats of one type")
        *batch, queries, depth = query.shape
        keys, width = value.shape[-2:]
        self.require_shape(key.shape, [*batch, keys, depth], "a key")
        self.require_shape(value.shape[:-2], batch, "a value")
        self.require_shape(self.type.shape, [*batch, queries, width], "an output")
        for mask in masks:
            self.require(mask.element_type in (I1, element), "a mask of bools or of those floats")
            self.require_shape(mask.shape, [*batch, queries, keys], "a mask")
