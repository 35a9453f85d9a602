"""Structured ops whose maps follow from a list of dimensions: map, reduce, transpose, broadcast."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, region, results, variadic
from pyopt.define.types import any_of, any_tensor, ranked_memref, ranked_tensor
from pyopt.dialects.linalg.ops.structured import Structured, Yield
from pyopt.hints import Iterable, Sequence
from pyopt.ir import AffineMap, Region, Value

_array = any_of(ranked_memref, ranked_tensor)
_increasing = attrs.dense_i64_array.where(
    "should be in increasing order", lambda dims: list(dims) == sorted(set(dims))
)


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def inverted(permutation: Sequence[int]) -> list[int]:
    """The permutation that undoes `permutation`."""
    return sorted(range(len(permutation)), key=permutation.__getitem__)


class Map(Structured, name="linalg.map"):
    """Applies its body to the elements at each position of inputs of one shape."""

    inputs: Sequence[Value] = variadic(_array)
    init: Value = operand(_array)
    result_tensors: Sequence[Value] = results(any_tensor, name="result", hint="mapped")
    region: Region = region(name="mapper", blocks=1)
    init_field = "init"

    @property
    def maps(self) -> Sequence[AffineMap]:
        return [AffineMap.identity(self.init.type.rank)] * len(self.uses)

    def argument_names(self, region: Region) -> Sequence[str]:
        return ["in"] * len(self.inputs) + ["init"]

    def verify(self) -> None:
        arguments, shape = self.body.arguments, self.init.type.shape
        if len(arguments) != len(self.uses):
            raise self.error(
                "expects number of operands to match the arity of mapper, but got: "
                f"{len(self.uses)} and {len(arguments)}"
            )
        for input, argument in zip(self.inputs, arguments):
            if argument.type is not input.type.element_type:
                raise self.error(
                    f"expected element type of input '{input.type.element_type}' to match bbArg "
                    f"type '{argument.type}'"
                )
        for input in self.inputs:
            if input.type.shape != shape:
                raise self.error(
                    f"expected shape of input ({_listed(input.type.shape)}) to match shape of "
                    f"output ({_listed(shape)})"
                )


class Reduce(Structured, name="linalg.reduce"):
    """Folds `dimensions` of its inputs into its inits."""

    equal_sizes = True
    inputs: Sequence[Value] = variadic(_array)
    inits: Sequence[Value] = variadic(_array)
    dimensions: Sequence[int] = attribute(_increasing)
    result_tensors: Sequence[Value] = results(any_tensor, hint="reduced")
    region: Region = region(name="combiner", blocks=1)
    init_field = "inits"

    @property
    def maps(self) -> Sequence[AffineMap]:
        whole, count = AffineMap.identity(self.uses[0].value.type.rank), len(self.uses) // 2
        return [whole] * count + [whole.drop_results(self.dimensions)] * count

    def argument_names(self, region: Region) -> Sequence[str]:
        return ["in"] * len(self.inputs) + ["init"] * len(self.inits)

    def verify(self) -> None:
        if not self.uses or len(self.uses) % 2:
            raise self.error("expected equal, non-zero numbers of inputs and outputs")
        groups = [("input", self.inputs), ("output", self.inits)]
        for role, values in groups:
            for index, value in enumerate(values):
                if value.type.shape != values[0].type.shape:
                    raise self.error(
                        f"expects all {role}s to have the same shapes. Shape at {role}-index "
                        f"{index} is not equal to the shape at {role}-index 0."
                    )
        self._verify_shapes(self.inputs[0].type.shape, self.inits[0].type.shape)
        if len(self.body.arguments) != len(self.uses):
            raise self.error("mismatching number of operands and block arguments")
        arguments = iter(self.body.arguments)
        for role, values in groups:
            for value, argument in zip(values, arguments):
                if value.type.element_type is not argument.type:
                    raise self.error(
                        f"{role} element type '{value.type.element_type}' does not match "
                        f"corresponding block argument type '{argument.type}'"
                    )

    def _verify_shapes(self, input: Sequence[int], init: Sequence[int]) -> None:
        if any(not 0 <= dim < len(input) for dim in self.dimensions):
            raise self.error(
                f"dimensions for reduction should be in the range [0, {len(input) - 1}]."
            )
        kept = [size for dim, size in enumerate(input) if dim not in self.dimensions]
        if len(kept) != len(init):
            raise self.error(
                f"number of dimensions after reduction {len(kept)} doesn't match the init rank "
                f"{len(init)}"
            )
        if kept != list(init):
            raise self.error(
                f"init dimensions [{_listed(init)}] doesn't match input dimensions after "
                f"reduction [{_listed(kept)}]"
            )


class Rearrangement(Structured):
    """Copies the elements of its input to other positions. It is constructed with its body."""

    input: Value = operand(_array)
    init: Value = operand(_array)
    init_field = "init"

    def after_construction(self) -> None:
        body = self.add_body()
        body.append(Yield(body.arguments[:1]))


class Transpose(Rearrangement, name="linalg.transpose"):
    """Dimension i of the init is dimension `permutation[i]` of the input."""

    permutation: Sequence[int] = attribute(attrs.dense_i64_array)
    result_tensors: Sequence[Value] = results(any_tensor, name="result", hint="transposed")
    region: Region = region(blocks=1)

    @property
    def maps(self) -> Sequence[AffineMap]:
        order = inverted(self.permutation)
        return [AffineMap.permutation(order), AffineMap.identity(len(order))]

    def verify_types(self) -> None:
        permutation, input, init = self.permutation, self.input.type.shape, self.init.type.shape
        if sorted(permutation) != list(range(len(permutation))):
            raise self.error("permutation is not valid")
        if len(input) != len(init):
            raise self.error(f"input rank {len(input)} does not match init rank {len(init)}")
        if len(permutation) != len(input):
            raise self.error(
                f"size of permutation {len(permutation)} does not match the argument rank "
                f"{len(input)}"
            )
        for dim, source in enumerate(permutation):
            if init[dim] != input[source]:
                raise self.error(
                    f"dim(result, {dim}) = {init[dim]} doesn't match "
                    f"dim(input, permutation[{dim}]) = {input[source]}"
                )


class Broadcast(Rearrangement, name="linalg.broadcast"):
    """Repeats its input along `dimensions` of the init."""

    dimensions: Sequence[int] = attribute(attrs.dense_i64_array)
    result_tensors: Sequence[Value] = results(any_tensor, name="result", hint="broadcasted")
    region: Region = region(blocks=1)

    @property
    def maps(self) -> Sequence[AffineMap]:
        whole = AffineMap.identity(self.init.type.rank)
        return [whole.drop_results(self.dimensions), whole]

    def verify_types(self) -> None:
        added, input, init = self.dimensions, self.input.type.shape, self.init.type.shape
        if len(input) + len(added) != len(init):
            raise self.error(
                "input rank plus added dimensions does not match init rank. input rank: "
                f"{len(input)}, dimensions size: {len(added)}, init rank: {len(init)}"
            )
        for index, dim in enumerate(added):
            if not 0 <= dim < len(init):
                raise self.error(
                    f"dimension {index} is out of range. expected range: [0, {len(init) - 1}], "
                    f"got: {dim}"
                )
        for index, (size, dim) in enumerate(zip(input, self.maps[0].dim_positions)):
            if size != init[dim]:
                raise self.error(
                    f"input dim {index} should match init dim {dim}. input: {size}, "
                    f"init: {init[dim]}"
                )
