"""Ops that read and write a part of a tensor."""

from __future__ import annotations

from pyopt.define import Derived, attribute, attrs, operand, result, variadic
from pyopt.define.types import index, ranked_tensor
from pyopt.dialects.tensor.ops.sizes import mixed_sizes
from pyopt.hints import TYPE_CHECKING, Self, Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.loops import ParallelUpdate
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.shapes import ReifiesShapes
from pyopt.interfaces.slices import (
    SLICE_SYNTAX,
    Slice,
    reduction_mismatch,
    slice_fields,
    static_numbers,
    without_dims,
)
from pyopt.ir import PURE, TensorType, Type, Value
from pyopt.syntax.printer import diagnostic_text

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class TensorSlice(Slice):
    """A slice `part` of the tensor `whole`. The part may leave out dimensions of size 1."""

    @property
    def whole(self) -> Value:
        raise NotImplementedError

    @property
    def part(self) -> Value:
        raise NotImplementedError

    def list_lengths(self) -> tuple[int, int, int]:
        rank = self.whole.type.rank
        return rank, rank, rank

    @property
    def dropped_dims(self) -> set[int]:
        """The dimensions of the whole that the part leaves out; the first, given a choice."""
        kept = list(self.part.type.shape)
        dropped = set()
        for dim, size in reversed(list(enumerate(self.mixed_sizes))):
            if kept and (size != 1 or kept[-1] == 1):
                kept.pop()
            else:
                dropped.add(dim)
        return dropped

    def verify_types(self) -> None:
        full = slice_type(self.whole, self.mixed_sizes)
        match reduction_mismatch(full, self.part.type):
            case "rank":
                raise self.plain_error("expected rank to be smaller or equal to the other rank. ")
            case "sizes":
                raise self.plain_error(
                    f"expected type to be '{full}' or a rank-reduced version. (size mismatch) "
                )
            case "element type":
                raise self.plain_error(f"expected element type to be '{full.element_type}'")
        self.verify_bounds(self.whole.type.shape)


def slice_type(whole: Value, sizes: Sequence[Mixed]) -> TensorType:
    return whole.tensor_type.with_shape(static_numbers(sizes))


class ExtractSlice(TensorSlice, ReifiesShapes, name="tensor.extract_slice", traits=PURE):
    """A part of the source."""

    source: Value = operand(ranked_tensor)
    offsets: Sequence[Value] = variadic(index)
    sizes: Sequence[Value] = variadic(index)
    strides: Sequence[Value] = variadic(index)
    static_offsets: Sequence[int] = attribute(attrs.dense_i64_array)
    static_sizes: Sequence[int] = attribute(attrs.dense_i64_array)
    static_strides: Sequence[int] = attribute(attrs.dense_i64_array)
    result: Value = result(ranked_tensor, hint="extracted_slice")
    syntax = f"$source `` {SLICE_SYNTAX} attr-dict `:` type($source) `to` type($result)"

    @staticmethod
    def of(
        source: Value,
        offsets: Sequence[Mixed],
        sizes: Sequence[Mixed],
        strides: Sequence[Mixed],
        type: Type | None = None,
    ) -> ExtractSlice:
        """Without a `type`, the result keeps every dimension."""
        fields = slice_fields(offsets, sizes, strides)
        return ExtractSlice(source, *fields, type=type or slice_type(source, sizes))

    @property
    def whole(self) -> Value:
        return self.source

    @property
    def part(self) -> Value:
        return self.result

    def reify_shapes(self, b: Builder) -> list[list[Mixed]]:
        return [without_dims(self.mixed_sizes, self.dropped_dims)]


class SliceInsertion(TensorSlice):
    """An op that puts its source in a part of its destination."""

    source: Value = operand(ranked_tensor)
    dest: Value = operand(ranked_tensor)
    offsets: Sequence[Value] = variadic(index)
    sizes: Sequence[Value] = variadic(index)
    strides: Sequence[Value] = variadic(index)
    static_offsets: Sequence[int] = attribute(attrs.dense_i64_array)
    static_sizes: Sequence[int] = attribute(attrs.dense_i64_array)
    static_strides: Sequence[int] = attribute(attrs.dense_i64_array)
    syntax = f"""$source `into` $dest `` {SLICE_SYNTAX} attr-dict
        `:` type($source) `into` type($dest)"""

    @classmethod
    def of(
        cls,
        source: Value,
        dest: Value,
        offsets: Sequence[Mixed],
        sizes: Sequence[Mixed],
        strides: Sequence[Mixed],
    ) -> Self:
        return cls(source, dest, *slice_fields(offsets, sizes, strides))

    @property
    def whole(self) -> Value:
        return self.dest

    @property
    def part(self) -> Value:
        return self.source


class InsertSlice(
    SliceInsertion, DestinationStyle, ReifiesShapes, name="tensor.insert_slice", traits=PURE
):
    """The destination with a part replaced by the source."""

    result: Value = result(
        Derived(
            ranked_tensor, "dest", lambda type: type, "expected result type to match dest type"
        ),
        hint="inserted_slice",
    )
    absorbs_casts = False

    def reify_shapes(self, b: Builder) -> list[list[Mixed]]:
        return [mixed_sizes(b, self.dest)]


class ParallelInsertSlice(SliceInsertion, ParallelUpdate, name="tensor.parallel_insert_slice"):
    """One iteration's part of a tensor that a parallel loop makes."""

    def verify(self) -> None:
        parent = self.parent_op
        if parent is not None and parent.name != "scf.forall.in_parallel":
            raise self.plain_error(
                f"expected InParallelOpInterface parent, got:{diagnostic_text(parent)}"
            )
