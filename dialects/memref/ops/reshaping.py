"""Ops that give the same elements in other dimensions."""

from __future__ import annotations

from math import prod

from pyopt.define import Op, attribute, attrs, operand, result, variadic
from pyopt.define.types import any_memref, any_of, index, signless_integer, strided_memref
from pyopt.dialects.memref.constraints import flat_memref_of
from pyopt.dialects.memref.layouts import (
    collapsed_type,
    expanded_type,
    transposed_type,
    with_canonical_layout,
)
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces import reshapes, views
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.reshapes import Groups, reassociation_attr
from pyopt.interfaces.shapes import ReifiesShapes
from pyopt.ir import DYNAMIC, PURE, READ, SPECULATABLE, AffineMap, MemRefType, Type, Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class Reshape(views.View, name="memref.reshape", traits=SPECULATABLE):
    """A contiguous buffer with the sizes that are stored in `shape`."""

    source: Value = operand(any_memref)
    shape: Value = operand(flat_memref_of(any_of(signless_integer, index)), effects=READ)
    result: Value = result(any_memref, hint="reshape")
    syntax = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"

    def verify_types(self) -> None:
        if self.source.type.element_type is not self.type.element_type:
            raise self.error(
                "element types of source and destination memref types should be the same"
            )
        for role, type in (("source", self.source.type), ("result", self.type)):
            if isinstance(type, MemRefType) and not type.has_identity_layout:
                raise self.error(f"{role} memref type should have identity affine map")
        if not self.type.has_rank:
            return
        (length,) = self.shape.type.shape
        if length == DYNAMIC:
            raise self.error(
                "cannot use shape operand with dynamic length to reshape to statically-ranked "
                "memref type"
            )
        if length != self.type.rank:
            raise self.error("length of shape operand differs from the result's memref rank")


class _Regrouping(views.View, traits=PURE):
    src: Value = operand(strided_memref)
    reassociation: Groups = attribute(reassociation_attr)

    def _wrong_direction(self, noun: str, relation: str) -> Exception:
        before, after = self.src.type.rank, self.type.rank
        return self.error(
            f"has source rank {before} and result rank {after}. This is not {noun} "
            f"({before} {relation} {after})."
        )

    def _verify_groups(self, collapsed: Sequence[int], expanded: Sequence[int]) -> None:
        groups, count = self.reassociation, 0
        if len(groups) != len(collapsed):
            raise self.error(
                f"invalid number of reassociation groups: found {len(groups)}, "
                f"expected {len(collapsed)}"
            )
        for position, (group, size) in enumerate(zip(groups, collapsed)):
            for dim in group:
                if dim != count:
                    raise self.error("reassociation indices must be contiguous")
                if dim >= len(expanded):
                    raise self.error(f"reassociation index {dim} is out of bounds")
                count += 1
            sizes = [expanded[dim] for dim in group]
            if (size == DYNAMIC) != (DYNAMIC in sizes):
                raise self.error(
                    f"collapsed dim ({position}) must be dynamic if and only if reassociation "
                    "group is dynamic"
                )
            if size not in (DYNAMIC, prod(sizes)):
                raise self.error(
                    f"collapsed dim size ({size}) must equal reassociation group size "
                    f"({prod(sizes)})"
                )
        if not collapsed and any(size != 1 for size in expanded):
            raise self.error("rank 0 memrefs can only be extended/collapsed with/from ones")
        if collapsed and count != len(expanded):
            raise self.error(
                f"expanded rank ({len(expanded)}) inconsistent with number of reassociation "
                f"indices ({count})"
            )


class ExpandShape(_Regrouping, reshapes.Expansion, ReifiesShapes, name="memref.expand_shape"):
    """Splits each dimension into a group of dimensions."""

    output_shape: Sequence[Value] = variadic(index)
    static_output_shape: Sequence[int] = attribute(attrs.dense_i64_array)
    result: Value = result(strided_memref, hint="expand_shape")
    syntax = """$src $reassociation `output_shape`
        custom<index_list>($output_shape, $static_output_shape) attr-dict
        `:` type($src) `into` type($result)"""

    def reify_shapes(self, b: Builder) -> Sequence[Sequence[Mixed]]:
        return [self.mixed_output_shape]

    def verify_types(self) -> None:
        source, type, sizes = self.src.memref_type, self.type, self.static_output_shape
        if source.rank > type.rank:
            raise self._wrong_direction("an expansion", ">")
        self._verify_groups(source.shape, type.shape)
        due = expanded_type(source, type.shape, self.reassociation)
        if type is not due:
            raise self.error(f"expected expanded type to be '{due}' but found '{type}'")
        if len(sizes) != type.rank:
            raise self.error(
                "expected number of static shape bounds to be equal to the output rank "
                f"({type.rank}) but found {len(sizes)} inputs instead"
            )
        if sizes.count(DYNAMIC) != len(self.output_shape):
            raise self.error(
                "mismatch in dynamic dims in output_shape and static_output_shape: "
                f"static_output_shape has {sizes.count(DYNAMIC)} dynamic dims while output_shape "
                f"has {len(self.output_shape)} values"
            )
        for dim, size in enumerate(type.shape):
            if size not in (DYNAMIC, sizes[dim]):
                raise self.error(f"invalid output shape provided at pos {dim}")


class CollapseShape(_Regrouping, reshapes.Collapse, name="memref.collapse_shape"):
    """Merges each group of dimensions, which must be contiguous in memory, into one."""

    result: Value = result(strided_memref, hint="collapse_shape")
    syntax = "$src $reassociation attr-dict `:` type($src) `into` type($result)"

    def verify_types(self) -> None:
        source, type = self.src.memref_type, self.type
        if source.rank < type.rank:
            raise self._wrong_direction("a collapse", "<")
        self._verify_groups(type.shape, source.shape)
        due = collapsed_type(source, self.reassociation)
        if due is None:
            raise self.error("invalid source layout map or collapsing non-contiguous dims")
        if type is not due:
            raise self.error(f"expected collapsed type to be '{due}' but found '{type}'")


class Transpose(Op, name="memref.transpose", traits=PURE):
    """The same elements with the dimensions in another order."""

    source: Value = operand(strided_memref, name="in")
    permutation: AffineMap = attribute(attrs.affine_map)
    result: Value = result(strided_memref, hint="transpose")

    def infer_types(self) -> list[Type]:
        return [transposed_type(self.source.memref_type, self.permutation)]

    def verify_types(self) -> None:
        if not self.permutation.is_permutation:
            raise self.error("expected a permutation map")
        if self.permutation.num_dims != self.source.type.rank:
            raise self.error("expected a permutation map of same rank as the input")
        due = with_canonical_layout(transposed_type(self.source.memref_type, self.permutation))
        if with_canonical_layout(self.result.memref_type) is not due:
            raise self.error(
                f"result type '{self.type}' is not equivalent to the canonical transposed input "
                f"type '{due}'"
            )
