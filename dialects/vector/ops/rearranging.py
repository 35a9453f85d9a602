"""Ops that give the elements of vectors another order, shape or type."""

from __future__ import annotations

from pyopt.define import Derived, Op, attribute, attrs, operand, result
from pyopt.define.types import any_vector
from pyopt.dialects.vector.constraints import (
    fixed_vector,
    same,
    shaped_vector,
    verify_same_elements,
)
from pyopt.dialects.vector.ops.elements import POISON_INDEX
from pyopt.dialects.vector.shapes import dims_of, vector_of
from pyopt.hints import Sequence
from pyopt.ir import INFERRED_TYPES, PURE, Type, Value, VectorType

_INTERLEAVED = same(any_vector, "lhs, rhs")
_HALF = same(shaped_vector, "res1, res2")


class ShapeCast(Op, name="vector.shape_cast", traits=PURE):
    """The same elements in the same row-major order, in another shape."""

    source: Value = operand(any_vector)
    result: Value = result(any_vector)
    syntax = "$source attr-dict `:` type($source) `to` type($result)"

    def verify_types(self) -> None:
        source, type = self.source.vector_type, self.result.vector_type
        if source.element_type is not type.element_type:
            raise self.error("has different source and result element types")
        for what, before, after in (
            ("elements", source.num_elements, type.num_elements),
            ("scalable dims", sum(source.scalable), sum(type.scalable)),
        ):
            if before != after:
                raise self.error(
                    f"has different number of {what} at source ({before}) and result ({after})"
                )


class BitCast(Op, name="vector.bitcast", traits=PURE):
    """The same bits as elements of another type; only the last dimension may change."""

    source: Value = operand(any_vector)
    result: Value = result(any_vector)
    syntax = "$source attr-dict `:` type($source) `to` type($result)"

    def verify_types(self) -> None:
        source, type = self.source.type, self.type
        if source.rank != type.rank:
            raise self.error("failed to verify that all of {source, result} have same rank")
        for axis in range(source.rank - 1):
            if source.shape[axis] != type.shape[axis]:
                raise self.error(f"dimension size mismatch at: {axis}")
        if row_bits(source) != row_bits(type):
            what = "minor 1-D vectors" if type.rank else "0-D vector element types"
            raise self.error(f"source/result bitwidth of the {what} must be equal")


def row_bits(type: Type) -> int:
    """The width of a scalar, or of one row along the last dimension of a vector."""
    # Only pointers have no width of their own.
    return (type.element_type.width or 64) * (type.shape[-1] if type.shape else 1)


class Transpose(Op, name="vector.transpose", traits=PURE):
    """A vector whose dimension `i` is dimension `permutation[i]` of the operand."""

    vector: Value = operand(any_vector)
    permutation: Sequence[int] = attribute(attrs.dense_i64_array)
    result: Value = result(any_vector)
    syntax = "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)"

    def infer_types(self) -> list[Type]:
        dims = dims_of(self.vector.type)
        return [vector_of([dims[axis] for axis in self.permutation], self.vector.type.element_type)]

    def verify_types(self) -> None:
        verify_same_elements(self, self.vector, "operand")
        source, rank = self.vector.type, self.type.rank
        if source.rank != rank:
            raise self.error(f"vector result rank mismatch: {rank}")
        if len(self.permutation) != rank:
            raise self.error(f"transposition length mismatch: {len(self.permutation)}")
        for index, axis in enumerate(self.permutation):
            if not 0 <= axis < rank:
                raise self.error(f"transposition index out of range: {axis}")
            if axis in self.permutation[:index]:
                raise self.error(f"duplicate position index: {axis}")
            if self.type.shape[index] != source.shape[axis]:
                raise self.error(f"dimension size mismatch at: {axis}")


class Shuffle(Op, name="vector.shuffle", traits=PURE | INFERRED_TYPES):
    """The rows that `mask` picks from those of `v1` followed by those of `v2`."""

    v1: Value = operand(fixed_vector)
    v2: Value = operand(fixed_vector)
    mask: Sequence[int] = attribute(attrs.dense_i64_array)
    vector: Value = result(shaped_vector)
    syntax = "operands $mask attr-dict `:` type(operands)"

    def infer_types(self) -> list[Type]:
        return [VectorType([len(self.mask), *self.v1.type.shape[1:]], self.v1.type.element_type)]

    def verify_types(self) -> None:
        verify_same_elements(self, self.v1, "first operand v1")
        verify_same_elements(self, self.v2, "second operand v2")
        first, second, shape = self.v1.type.shape, self.v2.type.shape, self.type.shape
        if len(first) != len(second) or len(shape) != max(len(first), 1):
            raise self.error("rank mismatch")
        if not first[1:] == second[1:] == shape[1:]:
            raise self.error("dimension mismatch")
        if not self.mask:
            raise self.error("invalid mask length")
        if len(self.mask) != shape[0]:
            raise self.error("mask length mismatch")
        rows = first[0] + second[0] if first else 2
        for number, row in enumerate(self.mask, 1):
            if not POISON_INDEX <= row < rows:
                raise self.error(f"mask index #{number} out of range")


def _doubled(type: VectorType) -> Type:
    return type.with_shape([*type.shape[:-1], 2 * type.shape[-1]] if type.shape else [2])


def _halved(type: VectorType) -> Type:
    return type.with_shape([*type.shape[:-1], type.shape[-1] // 2 or 1])


class Interleave(Op, name="vector.interleave", traits=PURE):
    """The elements of two vectors in turn, along the last dimension."""

    lhs: Value = operand(_INTERLEAVED)
    rhs: Value = operand(_INTERLEAVED)
    result: Value = result(
        Derived(
            shaped_vector, "lhs", _doubled, "type of 'result' is double the width of the inputs"
        )
    )
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)"


class Deinterleave(Op, name="vector.deinterleave", traits=PURE):
    """The even and the odd elements along the last dimension."""

    source: Value = operand(shaped_vector)
    res1: Value = result(_HALF, hint="res1")
    res2: Value = result(_HALF, hint="res2")
    syntax = "$source attr-dict `:` type($source) `->` type($res1)"

    def infer_types(self) -> list[Type]:
        return [_halved(self.source.vector_type)] * 2

    def verify_types(self) -> None:
        failure = "failed to verify that the trailing dimension of the"
        if self.source.type.shape[-1] % 2:
            raise self.error(f"{failure} source vector has an even number of elements")
        if self.types != self.infer_types():
            raise self.error(f"{failure} results is half the width of source trailing dimension")
