"""Ops that make tensors, and that read and write their elements."""

from __future__ import annotations

from pyopt.define import (
    Derived,
    Op,
    TypeConstraint,
    attribute,
    attrs,
    flag,
    operand,
    region,
    result,
    variadic,
)
from pyopt.define.types import (
    any_type,
    container_of,
    index,
    ranked_tensor,
    signless_integer_or_index,
)
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.mixed import Mixed, merge_mixed, split_mixed
from pyopt.interfaces.shapes import ReifiesShapes, verify_dynamic_sizes
from pyopt.ir import (
    INDEX,
    PURE,
    RECURSIVE_EFFECTS,
    RETURN_LIKE,
    TERMINATOR,
    Attribute,
    Region,
    TensorType,
    Type,
    Value,
)

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

static_tensor = TypeConstraint(
    "statically shaped tensor of any type values", lambda type: type.has_static_shape, TensorType
)
_coordinates = container_of(TensorType, "ranked tensor", signless_integer_or_index)


def _element_of(field: str, summary: str) -> Derived:
    return Derived(any_type, field, lambda type: type.element_type, summary)


class Sized(ReifiesShapes):
    """An op that makes a tensor from nothing but has an operand for each dynamic size."""

    @property
    def size_operands(self) -> Sequence[Value]:
        return self.operands

    @property
    def mixed_sizes(self) -> list[Mixed]:
        return merge_mixed(self.type.shape, self.size_operands)

    def reify_shapes(self, b: Builder) -> list[list[Mixed]]:
        return [self.mixed_sizes]

    def verify_types(self) -> None:
        verify_dynamic_sizes(self, self.size_operands)


class Empty(Sized, name="tensor.empty", traits=PURE):
    """A tensor whose contents are unspecified: only its shape matters."""

    dynamic_sizes: Sequence[Value] = variadic(index, default=())
    result: Value = result(ranked_tensor)
    syntax = "`(` $dynamic_sizes `)` attr-dict `:` type($result)"

    @staticmethod
    def of(sizes: Sequence[Mixed], element: Type, encoding: Attribute | None = None) -> Empty:
        shape, values = split_mixed(sizes)
        return Empty(values, type=TensorType(shape, element, encoding))


class Splat(Sized, name="tensor.splat", traits=PURE):
    """A tensor whose elements are all one value."""

    input: Value = operand(_element_of("aggregate", "operand type matches element type of result"))
    dynamic_sizes: Sequence[Value] = variadic(index, default=())
    aggregate: Value = result(ranked_tensor, hint="splat")
    syntax = "$input (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($aggregate)"

    @property
    def size_operands(self) -> Sequence[Value]:
        return self.dynamic_sizes


class Generate(Sized, name="tensor.generate", traits=RECURSIVE_EFFECTS):
    """A tensor whose elements the body computes from their indices."""

    dynamic_extents: Sequence[Value] = variadic(index, default=())
    result: Value = result(ranked_tensor, hint="generated")
    body: Region = region(blocks=1)
    syntax = "$dynamic_extents $body attr-dict `:` type($result)"
    implicit_terminator = "tensor.yield"

    def after_construction(self) -> None:
        self.body.add_block([INDEX] * self.type.rank)

    def verify_regions(self) -> None:
        block = self.body.entry
        if any(type is not INDEX for type in block.argument_types):
            raise self.plain_error("all body arguments must be index")
        if len(block.arguments) != self.type.rank:
            raise self.plain_error("must have one body argument per input dimension")
        if block.terminator.operand_types != [self.type.element_type]:
            raise self.error(
                "body must be terminated with a `yield` operation of the tensor element type"
            )


class Yield(Op, name="tensor.yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Gives one element to the enclosing op."""

    value: Value = operand(any_type)
    syntax = "$value attr-dict `:` type($value)"
    parents = ("tensor.generate", "tensor.pad")


class FromElements(Op, name="tensor.from_elements", traits=PURE):
    """A tensor of the given elements, in row-major order."""

    elements: Sequence[Value] = variadic(any_type)
    result: Value = result(static_tensor, hint="from_elements")

    def infer_types(self) -> list[Type]:
        return [TensorType([len(self.uses)], self.uses[0].value.type)]

    def verify_types(self) -> None:
        element = self.type.element_type
        if len(self.uses) != self.type.num_elements or set(self.operand_types) - {element}:
            raise self.error("failed to verify that operand types match result element type")


class Extract(Op, name="tensor.extract", traits=PURE):
    """One element."""

    tensor: Value = operand(ranked_tensor)
    indices: Sequence[Value] = variadic(index, default=())
    result: Value = result(
        _element_of("tensor", "result type matches element type of tensor"), hint="extracted"
    )
    syntax = "$tensor `[` $indices `]` attr-dict `:` type($tensor)"

    def verify_types(self) -> None:
        if len(self.uses) - 1 != self.tensor.type.rank:
            raise self.error("incorrect number of indices for extract_element")


class Insert(DestinationStyle, name="tensor.insert", traits=PURE):
    """A tensor with one element replaced."""

    scalar: Value = operand(_element_of("dest", "scalar type matches element type of dest"))
    dest: Value = operand(ranked_tensor)
    indices: Sequence[Value] = variadic(index, default=())
    result: Value = result(
        Derived(ranked_tensor, "dest", lambda type: type, "result type matches type of dest"),
        hint="inserted",
    )
    syntax = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)"

    def verify_types(self) -> None:
        if len(self.uses) - 2 != self.dest.type.rank:
            raise self.error("incorrect number of indices")


class Gather(Op, name="tensor.gather", traits=PURE):
    """The slices of the source at a list of coordinates along `gather_dims`."""

    source: Value = operand(ranked_tensor)
    indices: Value = operand(_coordinates)
    gather_dims: Sequence[int] = attribute(attrs.dense_i64_array)
    unique: bool = flag()
    result: Value = result(ranked_tensor, hint="gather")
    syntax = """$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)?
        attr-dict `:` functional-type(operands, results)"""

    def verify(self) -> None:
        _verify_dims(self, self.gather_dims, self.source, "gather", "source")
        _verify_slices(self, self.gather_dims, self.source, self.result, "result")


class Scatter(Op, name="tensor.scatter", traits=PURE):
    """The destination with slices replaced at a list of coordinates along `scatter_dims`."""

    source: Value = operand(ranked_tensor)
    dest: Value = operand(ranked_tensor)
    indices: Value = operand(_coordinates)
    scatter_dims: Sequence[int] = attribute(attrs.dense_i64_array)
    unique: bool = flag()
    result: Value = result(ranked_tensor, hint="scatter")
    syntax = """$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)`
        (`unique` $unique^)? attr-dict `:` functional-type(operands, results)"""

    def verify(self) -> None:
        _verify_dims(self, self.scatter_dims, self.dest, "scatter", "dest")
        if not self.unique:
            raise self.error("requires 'unique' attribute to be set")
        _verify_slices(self, self.scatter_dims, self.dest, self.source, "source")


def _verify_dims(
    op: Gather | Scatter, dims: Sequence[int], whole: Value, kind: str, role: str
) -> None:
    rank = whole.type.rank
    if not dims:
        raise op.error(f"{kind}_dims must be non-empty")
    if len(dims) > rank:
        raise op.error(f"{kind}_dims overflow {role} rank")
    if op.indices.type.shape[-1:] != (len(dims),):
        raise op.error(f"{kind}_dims length must match the size of last dimension of indices")
    for dim in dims:
        if dim < 0:
            raise op.error(f"{kind}_dims value must be non-negative")
        if dim >= rank:
            raise op.error(f"{kind}_dims value must be smaller than {role} rank")
    if list(dims) != sorted(set(dims)):
        raise op.error(f"{kind}_dims values must be strictly increasing")


def _verify_slices(
    op: Gather | Scatter, dims: Sequence[int], whole: Value, slices: Value, role: str
) -> None:
    """Checks that `slices` holds one slice of `whole` for each coordinate."""
    batch, sizes = op.indices.type.shape[:-1], list(enumerate(whole.type.shape))
    full = whole.tensor_type.with_shape([*batch, *[1 if d in dims else n for d, n in sizes]])
    reduced = whole.tensor_type.with_shape([*batch, *[n for d, n in sizes if d not in dims]])
    if slices.type not in (full, reduced):
        raise op.error(
            f"{role} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' "
            f"(got: '{slices.type}')"
        )
