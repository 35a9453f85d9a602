"""Ops that read and replace a box within a vector."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, attribute, attrs, operand, result
from pyopt.dialects.vector.constraints import same, shaped_vector, verify_same_elements
from pyopt.dialects.vector.shapes import dims_of
from pyopt.hints import Sequence
from pyopt.ir import PURE, Type, Value, VectorType

_row = TypeConstraint(" of ranks 1", lambda type: type.rank == 1, VectorType)
_scalable_row = TypeConstraint(" of ranks 1", lambda type: type.scalable == (True,), VectorType)
_DEST = same(shaped_vector, "dest, result")
_SCALABLE_DEST = same(_scalable_row, "dest, result")


class ExtractStridedSlice(Op, name="vector.extract_strided_slice", traits=PURE):
    """The box of `sizes` at `offsets` in the leading dimensions. Every stride is 1."""

    source: Value = operand(shaped_vector)
    offsets: Sequence[int] = attribute(attrs.i64_array)
    sizes: Sequence[int] = attribute(attrs.i64_array)
    strides: Sequence[int] = attribute(attrs.i64_array)
    result: Value = result(shaped_vector)
    syntax = "$source attr-dict `:` type($source) `to` type(results)"

    @staticmethod
    def at(source: Value, offsets: Sequence[int], sizes: Sequence[int]) -> ExtractStridedSlice:
        return ExtractStridedSlice(source, offsets, sizes, [1] * len(sizes))

    @property
    def full_offsets(self) -> list[int]:
        """An offset for every dimension."""
        return [*self.offsets, *[0] * (self.type.rank - len(self.offsets))]

    def infer_types(self) -> list[Type]:
        source = self.source.vector_type
        return [source.with_shape([*self.sizes, *source.shape[len(self.sizes) :]])]

    def verify_types(self) -> None:
        verify_same_elements(self, self.source, "operand")
        shape, offsets, sizes = self.source.type.shape, self.offsets, self.sizes
        if not len(offsets) == len(sizes) == len(self.strides):
            raise self.error("expected offsets, sizes and strides attributes of same size")
        if len(offsets) > len(shape):
            raise self.error("expected offsets attribute of rank no greater than vector rank")
        _verify_confined(self, "offsets", offsets, shape, 0)
        _verify_confined(self, "sizes", sizes, shape, 1)
        _verify_unit_strides(self)
        ends = [offset + size for offset, size in zip(offsets, sizes)]
        _verify_confined(self, "sum(offsets, sizes)", ends, shape, 1)
        (due,) = self.infer_types()
        if self.type is not due:
            raise self.error(f"expected result type to be '{due}'")
        for axis, (size, (base, scalable)) in enumerate(zip(sizes, dims_of(self.source.type))):
            if scalable and size != base:
                raise self.error(_partial_scalable_dim(axis, size, base))


class InsertStridedSlice(Op, name="vector.insert_strided_slice", traits=PURE):
    """A vector with a box in its trailing dimensions replaced. Every stride is 1."""

    value_to_store: Value = operand(shaped_vector, name="valueToStore")
    dest: Value = operand(_DEST)
    offsets: Sequence[int] = attribute(attrs.i64_array)
    strides: Sequence[int] = attribute(attrs.i64_array)
    result: Value = result(_DEST)
    syntax = "$value_to_store `,` $dest attr-dict `:` type($value_to_store) `into` type($dest)"

    @staticmethod
    def at(value: Value, dest: Value, offsets: Sequence[int]) -> InsertStridedSlice:
        return InsertStridedSlice(value, dest, offsets, [1] * value.type.rank)

    def verify_types(self) -> None:
        verify_same_elements(self, self.value_to_store, "operand #0")
        source, dest = self.value_to_store.type, self.type
        if len(self.offsets) != dest.rank:
            raise self.error("expected offsets of same size as destination vector rank")
        if len(self.strides) != source.rank:
            raise self.error("expected strides of same size as source vector rank")
        added = dest.rank - source.rank
        if added < 0:
            raise self.error("expected source rank to be no greater than destination rank")
        _verify_confined(self, "offsets", self.offsets, dest.shape, 0)
        _verify_unit_strides(self)
        ends = [start + size for start, size in zip(self.offsets, (1,) * added + source.shape)]
        _verify_confined(self, "sum(offsets, source vector shape)", ends, dest.shape, 1)
        pairs = zip(dims_of(source), dims_of(dest)[added:])
        for axis, ((size, scalable), (base, is_base_scalable)) in enumerate(pairs):
            if scalable != is_base_scalable:
                raise self.error(f"mismatching scalable flags (at source vector idx={axis})")
            if scalable and size != base:
                raise self.error(_partial_scalable_dim(axis, size, base))


def _verify_confined(
    op: Op, name: str, numbers: Sequence[int], shape: Sequence[int], first: int
) -> None:
    """Checks that each number is one of as many as its dimension is long, counted from `first`."""
    for axis, (number, size) in enumerate(zip(numbers, shape)):
        if not first <= number < first + size:
            raise op.error(
                f"expected {name} dimension {axis} to be confined to [{first}, {first + size})"
            )


def _verify_unit_strides(op: ExtractStridedSlice | InsertStridedSlice) -> None:
    if any(stride != 1 for stride in op.strides):
        raise op.error("expected strides to be confined to [1, 2)")


def _partial_scalable_dim(axis: int, size: int, base: int) -> str:
    return (
        f"expected size at idx={axis} to match the corresponding base size from the input vector "
        f"({size} vs {base})"
    )


class ScalableExtract(Op, name="vector.scalable.extract", traits=PURE):
    """A run of elements of a scalable vector."""

    source: Value = operand(_scalable_row)
    pos: int = attribute(attrs.i64)
    result: Value = result(_row)
    syntax = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)"

    def verify_types(self) -> None:
        _verify_run(self, self.result, "source, result", "result")


class ScalableInsert(Op, name="vector.scalable.insert", traits=PURE):
    """A scalable vector with a run of elements replaced."""

    value_to_store: Value = operand(_row, name="valueToStore")
    dest: Value = operand(_SCALABLE_DEST)
    pos: int = attribute(attrs.i64)
    result: Value = result(_SCALABLE_DEST)
    syntax = """$value_to_store `,` $dest `[` $pos `]` attr-dict
        `:` type($value_to_store) `into` type($dest)"""

    def verify_types(self) -> None:
        _verify_run(self, self.value_to_store, "valueToStore, dest", "source")


def _verify_run(op: ScalableExtract | ScalableInsert, run: Value, names: str, role: str) -> None:
    if op.operands[0].type.element_type is not op.type.element_type:
        raise op.error(f"failed to verify that all of {{{names}}} have same element type")
    if op.pos % run.type.num_elements:
        raise op.error(f"failed to verify that position is a multiple of the {role} length.")
