"""The ops that move elements without changing them."""

from __future__ import annotations

from math import prod

from pyopt.define import attribute, attrs, operand, result, variadic
from pyopt.dialects import tensor
from pyopt.dialects.tosa import checks, types
from pyopt.dialects.tosa.checks import Shape, differ, integers, known, shape_of, sizes
from pyopt.dialects.tosa.ops.base import Functional, KeepsShape
from pyopt.dialects.tosa.ops.reductions import verify_axis
from pyopt.dialects.tosa.ops.shapes import TakesShapes, length_of
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.shapes import ReifiesShapes
from pyopt.ir import DYNAMIC, Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class _Rearrangement(Functional):
    input: Value = operand(types.array, name="input1")
    result: Value = result(types.array, name="output")

    @property
    def changes_rank(self) -> bool:
        source = self.input.type
        return source.has_rank and self.type.has_rank and source.rank != self.type.rank

    def verify_types(self) -> None:
        checks.verify_same_elements(self, self.input.type, self.type)


class Concat(Functional, name="tosa.concat"):
    """Joins tensors along `axis`."""

    inputs: Sequence[Value] = variadic(types.array, name="input1")
    axis: int = attribute(attrs.i32)
    result: Value = result(types.array, name="output")

    def infer_shapes(self) -> Sequence[Shape]:
        shapes = [type.shape for type in self.operand_types if type.has_rank]
        if not shapes:
            return [None]
        shape = [known(*column) for column in zip(*shapes)]
        parts = [sizes(value, len(shape))[self.axis] for value in self.inputs]
        shape[self.axis] = DYNAMIC if DYNAMIC in parts else sum(parts)
        return [shape]

    def verify_types(self) -> None:
        if not self.inputs:
            raise self.error("expect at least one input")
        for type in self.operand_types:
            checks.verify_same_elements(self, type, self.type)
        ranked = [(i, type.shape) for i, type in enumerate(self.operand_types) if type.has_rank]
        if ranked:
            self._verify_shapes(ranked)
        checks.verify_inferred(self, self.infer_shapes()[0], self.inputs[0].type.element_type)

    def _verify_shapes(self, ranked: Sequence[tuple[int, Sequence[int]]]) -> None:
        first, axis = ranked[0][1], self.axis
        if not 0 <= axis < len(first):
            raise self.error(
                "expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), "
                f"got {axis}"
            )
        for index, shape in ranked:
            if len(shape) != len(first):
                raise self.error(
                    f"expect all operands to have the same rank, but got {len(first)} vs "
                    f"{len(shape)} on operands 0 and {index}"
                )
            for dim, (size, due) in enumerate(zip(shape, first)):
                if dim != axis and differ(size, due):
                    raise self.error(
                        "expect all operand shapes to have the same sizes on non-axis dimensions, "
                        f"but got {size} vs {due} at index {dim} on operands 0 and {index}"
                    )
        if self.type.has_rank and self.type.rank != len(first):
            raise self.error(
                f"expect output rank to match inputs rank, got {self.type.rank} vs {len(first)}"
            )
        total, given = (self.infer_shapes()[0] or first)[axis], sizes(self.result, len(first))[axis]
        if differ(total, given):
            raise self.error(
                "requires sum of axis dimensions of input1 equal to output axis dimension, got "
                f"{total} and {given}"
            )


class Pad(TakesShapes, _Rearrangement, name="tosa.pad"):
    """Surrounds a tensor with one number. `padding` is before and after each dimension in turn."""

    padding: Value = operand(types.any_shape)
    pad_const: Value = operand(types.one_number)

    def infer_shapes(self) -> Sequence[Shape]:
        rank = length_of(self.padding) // 2
        padding = integers(self.padding) or [-1] * 2 * rank
        columns = zip(sizes(self.input, rank), padding[::2], padding[1::2])
        return [[DYNAMIC if min(column) < 0 else sum(column) for column in columns]]

    def verify(self) -> None:
        checks.verify_same_elements(self, self.pad_const.type, self.type)
        source, padding = self.input.type, integers(self.padding)
        if self.changes_rank:
            raise self.error(
                f"expect same input and output tensor rank, but got inputRank: {source.rank}, "
                f"outputRank: {self.type.rank}"
            )
        if source.has_rank and length_of(self.padding) != 2 * source.rank:
            raise self.error(
                f"padding tensor must have {source.rank} * 2 = {2 * source.rank} elements, but got "
                f"{length_of(self.padding)}"
            )
        if padding is None:
            return
        columns = zip(source.shape, padding[::2], padding[1::2], self.type.shape)
        for dim, (size, low, high, given) in enumerate(columns):
            if min(low, high) < -1:
                raise self.error(
                    f"invalid padding values at dimension {dim}: values must be non-negative or -1 "
                    f"for dynamic padding, got [{low}, {high}]"
                )
            if DYNAMIC not in (size, given) and given != size + low + high:
                raise self.error(
                    f"mismatch in output shape at dimension {dim}: expected {size} + {low} + "
                    f"{high} = {size + low + high}, but got {given}"
                )


class Reshape(TakesShapes, name="tosa.reshape"):
    """The same elements in row-major order. One size may be -1, for whatever is left."""

    input: Value = operand(types.numbers, name="input1")
    shape: Value = operand(types.any_shape)
    result: Value = result(types.numbers, name="output")

    def infer_shapes(self) -> Sequence[Shape]:
        shape, source = integers(self.shape), self.input.type
        if shape is None:
            return [[DYNAMIC] * length_of(self.shape)]
        given = prod([size for size in shape if size > 0])
        rest = source.num_elements // given if source.has_static_shape else DYNAMIC
        return [[rest if size < 0 else size for size in shape]]

    def verify(self) -> None:
        checks.verify_same_elements(self, self.input.type, self.type)
        shape = integers(self.shape)
        if shape is not None and shape.count(-1) > 1:
            raise self.error("expected at most one target dimension to be -1")
        if shape is not None and self.type.has_rank:
            self._verify_shape(shape)
        checks.verify_inferred(self, self.infer_shapes()[0], self.input.type.element_type, False)

    def _verify_shape(self, shape: list[int]) -> None:
        source, target = self.input.type, self.type
        if len(shape) != target.rank:
            raise self.error("new shape does not match result rank")
        for size, given in zip(shape, target.shape):
            if size != -1 and differ(size, given):
                raise self.error("new shape is inconsistent with result shape")
            if size < -1 and size != DYNAMIC:
                raise self.error(f"new shape has invalid tensor dimension size {size}")
        if not source.has_static_shape:
            return
        count, due = source.num_elements, prod([size for size in shape if size > 0])
        if target.has_static_shape and target.num_elements != count:
            raise self.error(f"cannot reshape {count} elements into {target.num_elements}")
        if due > count or (due < count and min(shape, default=1) > 0):
            raise self.error(f"cannot reshape {count} elements into {due}")


class Reverse(KeepsShape, _Rearrangement, name="tosa.reverse"):
    """Reverses the order along `axis`."""

    axis: int = attribute(attrs.i32)

    def verify_types(self) -> None:
        if self.axis < 0:
            raise self.error("expected non-negative reverse axis")
        verify_axis(self, self.axis, "reverse")


class Slice(TakesShapes, _Rearrangement, name="tosa.slice"):
    """A box of elements. A size of -1 reaches to the end."""

    start: Value = operand(types.any_shape)
    size: Value = operand(types.any_shape)

    def infer_shapes(self) -> Sequence[Shape]:
        starts, counts = integers(self.start), integers(self.size)
        shape = [DYNAMIC] * length_of(self.size)
        for dim, (whole, start, count) in enumerate(
            zip(self.input.type.shape, starts or (), counts or ())
        ):
            if count > 0 and start >= 0 and (whole == DYNAMIC or start + count <= whole):
                shape[dim] = count
            elif count == -1 and 0 <= start < whole:
                shape[dim] = whole - start
        if counts is not None and not self.input.type.has_rank:
            shape = [DYNAMIC if count < 0 else count for count in counts]
        return [shape]

    def verify_types(self) -> None:
        source = self.input.type
        if self.changes_rank:
            raise self.error(
                f"expect input1 and output to have the same ranks, got {source.rank} and "
                f"{self.type.rank}"
            )
        for name, shape in (("start", self.start), ("size", self.size)):
            if source.has_rank and length_of(shape) != source.rank:
                raise self.error(f"length of {name} is not equal to rank of input shape")


class Tile(TakesShapes, _Rearrangement, name="tosa.tile"):
    """Repeats a tensor along each dimension."""

    multiples: Value = operand(types.any_shape)

    def infer_shapes(self) -> Sequence[Shape]:
        rank = length_of(self.multiples)
        columns = zip(sizes(self.input, rank), integers(self.multiples) or [-1] * rank)
        return [[DYNAMIC if min(column) < 0 else prod(column) for column in columns]]

    def verify(self) -> None:
        source, length = self.input.type, length_of(self.multiples)
        if source.has_rank and source.rank != length:
            raise self.error(f"expect 'multiples' to have rank {source.rank} but got {length}.")
        if self.changes_rank:
            raise self.error("expect same input and output tensor rank.")
        if self.type.has_rank and self.type.rank != length:
            raise self.error(
                f"expect 'multiples' array to have length {self.type.rank} but got {length}."
            )
        if any(count <= 0 and count != -1 for count in integers(self.multiples) or ()):
            raise self.error("expect element of 'multiples' to be positive integer or -1.")


class Transpose(Functional, ReifiesShapes, name="tosa.transpose"):
    """Dimension i of the result is dimension `perms[i]` of the input."""

    input: Value = operand(types.array, name="input1")
    perms: Sequence[int] = attribute(attrs.dense_i32_array)
    result: Value = result(types.array, name="output")

    def infer_shapes(self) -> Sequence[Shape]:
        shape = shape_of(self.input)
        return [shape and [shape[dim] for dim in self.perms]]

    def reify_shapes(self, b: Builder) -> Sequence[Sequence[Mixed]] | None:
        if not self.input.type.has_rank:
            return None
        return [[tensor.mixed_size(b, self.input, dim) for dim in self.perms]]

    def verify_types(self) -> None:
        source, target, perms = self.input.type, self.type, self.perms
        if source.element_type is not target.element_type:
            raise self.error("failed to verify that all of {input1, output} have same element type")
        if source.has_rank and len(perms) != source.rank:
            raise self.error(
                f"expected perms attribute to have size {source.rank} (input rank) but got size "
                f"{len(perms)}"
            )
        if source.has_rank and target.has_rank and source.rank != target.rank:
            raise self.error("expected input tensor rank to equal result tensor rank")
        if target.has_rank and len(perms) != target.rank:
            raise self.error(
                f"expected perms attribute to have size {target.rank} (output rank) but got size "
                f"{len(perms)}"
            )
        if sorted(perms) != list(range(len(perms))):
            raise self.error("expected valid permutation indices")
        counts = [type.num_elements for type in (source, target) if type.has_static_shape]
        if len(set(counts)) > 1:
            raise self.error(
                "expected input1 and output to have same numbers of elements, got "
                f"{counts[0]} and {counts[1]}"
            )
        for dim, (due, size) in enumerate(zip(self.infer_shapes()[0] or (), target.shape)):
            if differ(due, size):
                raise self.error(
                    f"expected output tensor dim {dim} to match input dim {perms[dim]} with value "
                    f"of {due}"
                )
