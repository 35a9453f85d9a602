"""Ops that give the same memory under another type: casts, subviews and promises."""

from __future__ import annotations

from pyopt.define import Same, attribute, attrs, operand, result, results, variadic
from pyopt.define.types import any_memref, i8, index, ranked_memref, strided_memref
from pyopt.dialects.memref.constraints import (
    flat_memref_of,
    verify_same_memory,
)
from pyopt.dialects.memref.layouts import (
    can_cast,
    dropped_unit_dims,
    only_forgets,
    subview_type,
)
from pyopt.dialects.memref.ops.queries import best_known
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces import views
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.shapes import ReifiesShapes, verify_dynamic_sizes
from pyopt.interfaces.slices import (
    SLICE_SYNTAX,
    Slice,
    rank_reduction,
    reduction_mismatch,
    without_dims,
)
from pyopt.ir import CAST, DYNAMIC, PURE, BaseMemRefType, MemRefType, Type, Value
from pyopt.ir.types import layout_of

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

_SAME_MEMREF = Same(ranked_memref)
_POSITIVE = attrs.i32.where("whose value is positive", lambda value: value > 0)


class _Conversion(views.View, traits=PURE | CAST):
    source: Value = operand(any_memref)
    dest: Value = result(any_memref)
    syntax = "$source attr-dict `:` type($source) `to` type($dest)"

    def _accepts(self, source: BaseMemRefType, dest: BaseMemRefType) -> bool:
        raise NotImplementedError

    def verify_types(self) -> None:
        source, dest = self.source.type, self.type
        assert isinstance(source, BaseMemRefType)
        assert isinstance(dest, BaseMemRefType)
        if not self._accepts(source, dest):
            raise self.error(
                f"operand type '{source}' and result type '{dest}' are cast incompatible"
            )


class Cast(_Conversion, name="memref.cast"):
    """Forgets or asserts the rank, or static sizes, strides and offsets."""

    dest: Value = result(any_memref, hint="cast")

    @property
    def only_forgets(self) -> bool:
        """Whether the source is ranked and at least as static, so that a user may take it."""
        return only_forgets(self.source.type, self.type)

    def _accepts(self, source: BaseMemRefType, dest: BaseMemRefType) -> bool:
        return can_cast(source, dest)


class MemorySpaceCast(_Conversion, name="memref.memory_space_cast"):
    """The same buffer, addressed through another memory space."""

    dest: Value = result(any_memref, hint="memspacecast")

    def _accepts(self, source: BaseMemRefType, dest: BaseMemRefType) -> bool:
        if source.has_rank != dest.has_rank or source.element_type is not dest.element_type:
            return False
        return source.shape == dest.shape and source.layout is dest.layout


class AssumeAlignment(views.View, ReifiesShapes, name="memref.assume_alignment", traits=PURE):
    """Promises that the first element lies at a multiple of `alignment` bytes."""

    memref: Value = operand(_SAME_MEMREF)
    alignment: int = attribute(_POSITIVE)
    result: Value = result(_SAME_MEMREF, hint="assume_align")
    syntax = "$memref `,` $alignment attr-dict `:` type($memref)"

    def reify_shapes(self, b: Builder) -> list[list[Mixed]] | None:
        from pyopt.dialects.memref.building import mixed_sizes  # which imports these ops

        return [mixed_sizes(b, self.memref)] if self.type.has_rank else None

    def verify_types(self) -> None:
        if self.alignment.bit_count() != 1:
            raise self.error("alignment must be power of 2")


class DistinctObjects(views.DistinctViews, name="memref.distinct_objects", traits=PURE):
    """Promises that no two of the memrefs overlap."""

    memrefs: Sequence[Value] = variadic(ranked_memref)
    outputs: Sequence[Value] = results(ranked_memref)
    syntax = "$memrefs attr-dict `:` type($memrefs)"

    def infer_types(self) -> list[Type]:
        return self.operand_types

    def verify(self) -> None:
        if self.operand_types != self.types:
            raise self.error("operand types and result types must match")
        if not self.uses:
            raise self.error("expected at least one operand")


class View(views.View, name="memref.view", traits=PURE):
    """Part of a buffer of bytes, as a contiguous buffer of any shape and element type."""

    source: Value = operand(flat_memref_of(i8))
    byte_shift: Value = operand(index)
    sizes: Sequence[Value] = variadic(index, default=())
    result: Value = result(ranked_memref, hint="view")
    syntax = """$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict
        `:` type($source) `to` type(results)"""

    def verify_types(self) -> None:
        for role, value in (("base", self.source), ("result", self.result)):
            if not value.memref_type.has_identity_layout:
                raise self.plain_error(f"unsupported map for {role} memref type '{value.type}'")
        verify_same_memory(self, "base memref", "view", elements=False)
        verify_dynamic_sizes(self, self.sizes)


class _Window(Slice, views.View, traits=PURE):
    source: Value = operand(any_memref)
    offsets: Sequence[Value] = variadic(index)
    sizes: Sequence[Value] = variadic(index)
    strides: Sequence[Value] = variadic(index)
    static_offsets: Sequence[int] = attribute(attrs.dense_i64_array)
    static_sizes: Sequence[int] = attribute(attrs.dense_i64_array)
    static_strides: Sequence[int] = attribute(attrs.dense_i64_array)


class ReinterpretCast(_Window, name="memref.reinterpret_cast"):
    """The memory behind `source` with a new offset, sizes and strides; its own are ignored."""

    result: Value = result(strided_memref, hint="reinterpret_cast")
    syntax = """$source `to` `offset` `` `:` custom<index_list>($offsets, $static_offsets)
        `` `,` `sizes` `` `:` custom<index_list>($sizes, $static_sizes)
        `` `,` `strides` `` `:` custom<index_list>($strides, $static_strides)
        attr-dict `:` type($source) `to` type($result)"""

    def list_lengths(self) -> tuple[int, int, int]:
        return 1, self.type.rank, self.type.rank

    def known_metadata(self) -> list[Mixed]:
        """The offset, sizes and strides in one list, as numbers where they are known."""
        strides, offset = layout_of(self.result.memref_type)
        given = self.mixed_offsets + self.mixed_sizes + self.mixed_strides
        return best_known(given, [offset, *self.type.shape, *strides])

    def verify_types(self) -> None:
        verify_same_memory(self, "source", "result")
        strides, offset = layout_of(self.result.memref_type)
        self._verify_list("size", self.static_sizes, self.type.shape)
        self._verify_list("offset", self.static_offsets, [offset])
        self._verify_list("stride", self.static_strides, strides)

    def _verify_list(self, noun: str, given: Sequence[int], in_type: Sequence[int]) -> None:
        for dim, (due, found) in enumerate(zip(given, in_type)):
            if found not in (DYNAMIC, due):
                place = "" if noun == "offset" else f" in dim = {dim}"
                raise self.plain_error(
                    f"expected result type with {noun} = {'dynamic' if due == DYNAMIC else due} "
                    f"instead of {found}{place}"
                )


class SubView(_Window, name="memref.subview"):
    """A strided box within `source`. Its type may leave out dimensions of size 1."""

    source: Value = operand(ranked_memref)
    result: Value = result(ranked_memref, hint="subview")
    syntax = f"$source `` {SLICE_SYNTAX} attr-dict `:` type($source) `to` type($result)"

    @property
    def full_type(self) -> MemRefType:
        """The type that the result would have if it dropped no dimension."""
        lists = self.static_offsets, self.static_sizes, self.static_strides
        return subview_type(self.source.memref_type, *lists)

    @property
    def dropped_dims(self) -> set[int]:
        """The dimensions of the source that the result leaves out."""
        sizes, type = self.static_sizes, self.result.memref_type
        for strided in (self.source.memref_type, self.full_type):
            dropped = dropped_unit_dims(sizes, layout_of(strided)[0], type)
            if dropped is not None and without_dims(sizes, dropped) == list(type.shape):
                return dropped
        return rank_reduction(sizes, type.shape) or set()  # equal strides cannot tell

    def verify_types(self) -> None:
        source, type = self.source.memref_type, self.result.memref_type
        verify_same_memory(self, "base memref", "subview", elements=False)
        if source.strides_and_offset() is None:
            raise self.plain_error(f"base type '{source}' is not strided")
        full = self.full_type
        if type is not full:
            self._verify_reduction(full, type)
        self.verify_bounds(source.shape)

    def _verify_reduction(self, full: MemRefType, type: MemRefType) -> None:
        match reduction_mismatch(full, type) or _layout_mismatch(full, type):
            case "":
                return
            case "rank":
                due = "rank to be smaller or equal to the source rank"
            case "element type":
                due = f"element type to be '{full.element_type}'"
            case part:
                due = f"type to be '{full}' or a rank-reduced version. (mismatch of result {part})"
        raise self.plain_error(f"expected result {due}, but got '{type}'")


def _layout_mismatch(full: MemRefType, reduced: MemRefType) -> str:
    strides, offset = layout_of(full)
    layout = reduced.strides_and_offset()
    if layout is None or layout[1] != offset:
        return "layout"
    dropped = dropped_unit_dims(full.shape, strides, reduced)
    return "layout" if dropped is None or without_dims(strides, dropped) != list(layout[0]) else ""
