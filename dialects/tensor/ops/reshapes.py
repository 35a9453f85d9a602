"""Ops that give a tensor's elements another shape."""

from __future__ import annotations

from math import prod

from pyopt.define import Op, TypeConstraint, attribute, attrs, operand, result, variadic
from pyopt.define.types import any_tensor, index, signless_integer_or_index
from pyopt.dialects import arith
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.tensor.ops.sizes import dim, mixed_sizes
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces import reshapes
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.reshapes import Groups, collapsed_shape, reassociation_attr
from pyopt.interfaces.shapes import ReifiesShapes
from pyopt.ir import DYNAMIC, PURE, BaseTensorType, TensorType, Type, Value
from pyopt.ir.affine.map import symbol_exprs

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

_size_list = TypeConstraint(
    "1D tensor of signless integer or index values",
    lambda type: type.rank == 1 and signless_integer_or_index.accepts(type.element_type),
    BaseTensorType,
)


class Reshape(Op, name="tensor.reshape", traits=PURE):
    """The same elements in a shape that is given as a tensor."""

    source: Value = operand(any_tensor)
    shape: Value = operand(_size_list)
    result: Value = result(any_tensor, hint="reshape")
    syntax = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"

    def verify_types(self) -> None:
        source, type, (length,) = self.source.type, self.type, self.shape.type.shape
        if source.element_type is not type.element_type:
            raise self.error(
                "element types of source and destination tensor types should be the same"
            )
        if not type.has_rank:
            return
        are_static = source.has_static_shape and type.has_static_shape
        if are_static and source.num_elements != type.num_elements:
            raise self.error(
                "source and destination tensor should have the same number of elements"
            )
        if length == DYNAMIC:
            raise self.error(
                "cannot use shape operand with dynamic length to reshape to statically-ranked "
                "tensor type"
            )
        if length != type.rank:
            raise self.error("length of shape operand differs from the result's tensor rank")


class ExpandShape(reshapes.Expansion, ReifiesShapes, name="tensor.expand_shape", traits=PURE):
    """Splits each dimension into a group of dimensions."""

    src: Value = operand(any_tensor)
    reassociation: Groups = attribute(reassociation_attr)
    output_shape: Sequence[Value] = variadic(index)
    static_output_shape: Sequence[int] = attribute(attrs.dense_i64_array)
    result: Value = result(any_tensor, hint="expanded")
    syntax = """$src $reassociation `output_shape`
        custom<index_list>($output_shape, $static_output_shape) attr-dict
        `:` type($src) `into` type($result)"""

    def verify_types(self) -> None:
        numbers, rank = self.static_output_shape, self.type.rank
        if len(numbers) != rank:
            raise self.error(
                f"expected number of static shape dims to be equal to the output rank ({rank}) "
                f"but found {len(numbers)} inputs instead"
            )
        if len(self.output_shape) != numbers.count(DYNAMIC):
            raise self.error(
                "mismatch in dynamic dims in output_shape and static_output_shape: "
                f"static_output_shape has {numbers.count(DYNAMIC)} dynamic dims while "
                f"output_shape has {len(self.output_shape)} values"
            )
        _verify_groups(self, self.type, self.src.type)

    def reify_shapes(self, b: Builder) -> list[list[Mixed]]:
        return [self.mixed_output_shape]


class CollapseShape(reshapes.Collapse, ReifiesShapes, name="tensor.collapse_shape", traits=PURE):
    """Merges each group of dimensions into one."""

    src: Value = operand(any_tensor)
    reassociation: Groups = attribute(reassociation_attr)
    result: Value = result(any_tensor, hint="collapsed")
    syntax = "$src $reassociation attr-dict `:` type($src) `into` type($result)"

    def infer_types(self) -> list[Type]:
        source = self.src.tensor_type
        return [source.with_shape(collapsed_shape(source.shape, self.reassociation))]

    def verify_types(self) -> None:
        if not all(self.reassociation):
            raise self.error("reassociation indices must not be empty")
        _verify_groups(self, self.src.type, self.type)

    def reify_shapes(self, b: Builder) -> list[list[Mixed]]:
        sizes: list[Mixed] = list(self.type.shape)
        for position, group in enumerate(self.reassociation):
            if sizes[position] == DYNAMIC:
                first, *others = symbol_exprs(len(group))
                factors = [dim(b, self.src, member) for member in group]
                sizes[position] = composed_apply(b, prod(others, start=first), factors)
        return [sizes]


def _verify_groups(op: reshapes.Reshape, expanded: Type, collapsed: Type) -> None:
    groups = op.groups
    if not (expanded.has_rank and collapsed.has_rank):
        raise op.error("expected ranked tensors")
    if expanded.rank < collapsed.rank:
        raise op.error(
            f"expected the expanded type, '{expanded}' to have a higher (or same) rank than the "
            f"collapsed type, '{collapsed}'."
        )
    if collapsed.rank != len(groups):
        raise op.error(
            f"expected collapsed rank ({collapsed.rank}) to equal the number of reassociation "
            f"maps ({len(groups)})."
        )
    rank = max([member for group in groups for member in group], default=0) + 1
    if groups and rank != expanded.rank:
        raise op.error(
            f"expected reassociation map #0 to have size equal to the expanded rank "
            f"({expanded.rank}), but it is  {rank}."
        )
    start = 0
    for position, group in enumerate(groups):
        if not group or list(group) != list(range(start, start + len(group))):
            raise op.error(f"expected reassociation map #{position} to be valid and contiguous.")
        start += len(group)
    shape = collapsed_shape(expanded.shape, groups)
    for position, (size, due) in enumerate(zip(collapsed.shape, shape)):
        if size != due:
            demand = (
                "dynamic since one or more of the corresponding dimensions in the expanded type "
                "is dynamic"
                if due == DYNAMIC
                else f"static value of {due}"
            )
            raise op.error(f"expected dimension {position} of collapsed type to be {demand}")
    if collapsed.element_type is not expanded.element_type:
        expected = TensorType(shape, expanded.element_type)
        raise op.error(f"expected collapsed type to be '{expected}', but got '{collapsed}'")


def expanded_sizes(b: Builder, source: Value, groups: Groups, type: Type) -> list[Mixed] | None:
    """The output shape that expands `source` to `type`; None if a group has two dynamic sizes."""
    sizes: list[Mixed] = list(type.shape)
    for total, group in zip(mixed_sizes(b, source), groups):
        unknown = [member for member in group if type.shape[member] == DYNAMIC]
        if len(unknown) > 1:
            return None
        if unknown:
            known = prod([type.shape[member] for member in group if member not in unknown])
            sizes[unknown[0]] = b.fold(arith.DivSI(arith.value_of(b, total), arith.index(b, known)))
    return sizes
