"""The ops that make and take apart shapes."""

from __future__ import annotations

from pyopt.define import (
    AttrConstraint,
    Op,
    TypeConstraint,
    attribute,
    attrs,
    operand,
    optional_attribute,
    region,
    result,
    results,
    variadic,
)
from pyopt.define.types import any_of, any_shaped, any_type, container_of, index
from pyopt.dialects.shape.types import (
    Propagating,
    ShapeType,
    SizeType,
    any_shape,
    any_size,
    extent_tensor,
    extents_type,
    shape_or_size,
    shape_type,
    value_shape,
)
from pyopt.hints import Sequence
from pyopt.ir import (
    CAST,
    COMMUTATIVE,
    CONSTANT,
    DYNAMIC,
    INDEX,
    PURE,
    RETURN_LIKE,
    TERMINATOR,
    Attribute,
    BaseTensorType,
    DenseElementsAttr,
    IntegerType,
    Region,
    ShapedType,
    TensorType,
    Type,
    Value,
)

_CONVERSION = "$input attr-dict `:` type($input) `->` type($result)"
_BINARY = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)"
_shaped_value = any_of(any_shaped, value_shape)
_integer_list = TypeConstraint(
    "1D tensor of integer or index values",
    lambda t: t.rank == 1 and (t.element_type is INDEX or isinstance(t.element_type, IntegerType)),
    TensorType,
)
_extents = AttrConstraint(
    "index elements attribute", DenseElementsAttr, lambda a: a.type.element_type is INDEX
)


def extents_attribute(sizes: Sequence[int]) -> DenseElementsAttr:
    return DenseElementsAttr.from_values(extents_type(len(sizes)), sizes)


class ConstShape(Op, name="shape.const_shape", traits=PURE | CONSTANT):
    """A constant shape."""

    shape: DenseElementsAttr = attribute(_extents)
    result: Value = result(any_shape)
    syntax = "attr-dict custom<extents>($shape) `:` type($result)"

    def constant_value(self) -> Attribute:
        return self.shape

    def infer_types(self) -> list[Type]:
        return [self.shape.type]

    def verify_types(self) -> None:
        if self.type not in (self.shape.type, ShapeType()):
            raise self.error(
                f"inferred type(s) '{self.shape.type}' are incompatible with return type(s) of "
                f"operation '{self.type}'"
            )


class ShapeOf(Propagating, name="shape.shape_of", traits=PURE):
    """The shape of a value."""

    input: Value = operand(_shaped_value, name="arg")
    result: Value = result(any_shape)
    syntax = _CONVERSION

    def infer_types(self) -> list[Type]:
        type = self.input.type
        if not isinstance(type, ShapedType):
            return [ShapeType()]
        return [extents_type(type.rank if type.has_rank else DYNAMIC)]


class FromExtents(Op, name="shape.from_extents", traits=PURE):
    """The shape that has these sizes."""

    extents: Sequence[Value] = variadic(any_size)
    result: Value = result(shape_type, name="shape")
    syntax = "$extents attr-dict `:` type($extents)"


class FromExtentTensor(Op, name="shape.from_extent_tensor", traits=PURE):
    """A tensor of sizes as a shape."""

    input: Value = operand(extent_tensor)
    result: Value = result(shape_type)
    syntax = "$input attr-dict `:` type($input)"


class ToExtentTensor(Op, name="shape.to_extent_tensor", traits=PURE | CAST):
    """A shape as a tensor of sizes."""

    input: Value = operand(any_shape)
    result: Value = result(container_of(BaseTensorType, "tensor", index))
    syntax = _CONVERSION


class ValueAsShape(Op, name="shape.value_as_shape", traits=PURE):
    """The shape whose sizes are the elements of a value."""

    input: Value = operand(any_of(_integer_list, value_shape), name="arg")
    result: Value = result(any_shape)
    syntax = _CONVERSION


class WithShape(Op, name="shape.with_shape", traits=PURE):
    """Pairs a value with its shape."""

    value: Value = operand(_shaped_value, name="operand")
    shape: Value = operand(any_shape)
    result: Value = result(value_shape)
    syntax = "$value `,` $shape attr-dict `:` type($value) `,` type($shape)"


class ValueOf(Op, name="shape.value_of", traits=PURE):
    """The value of such a pair."""

    input: Value = operand(value_shape, name="arg")
    result: Value = result(any_shaped)
    syntax = "$input attr-dict `:` type($result)"


class _OfShapes(Op, traits=PURE | COMMUTATIVE):
    shapes: Sequence[Value] = variadic(any_shape)
    result: Value = result(any_shape)
    syntax = "$shapes attr-dict `:` type($shapes) `->` type($result)"


class Broadcast(_OfShapes, Propagating, name="shape.broadcast"):
    """The shape to which all of some shapes can be broadcast."""

    message: str | None = optional_attribute(attrs.string, name="error")


class AnyOf(_OfShapes, name="shape.any"):
    """Any one of some shapes."""


class Concat(Op, name="shape.concat", traits=PURE):
    """The sizes of one shape, and then those of another."""

    lhs: Value = operand(any_shape)
    rhs: Value = operand(any_shape)
    result: Value = result(any_shape)
    syntax = _BINARY


class SplitAt(Op, name="shape.split_at", traits=PURE):
    """The sizes before a position, and the rest. A negative position counts from the end."""

    shape: Value = operand(any_shape, name="operand")
    position: Value = operand(any_size, name="index")
    head: Value = result(any_shape, hint="head")
    tail: Value = result(any_shape, hint="tail")


class _Extremum(Op, traits=PURE | COMMUTATIVE):
    lhs: Value = operand(shape_or_size)
    rhs: Value = operand(shape_or_size)
    result: Value = result(shape_or_size)
    syntax = _BINARY


class Max(_Extremum, name="shape.max"):
    """The greater of two sizes, or of each pair in two shapes."""


class Min(_Extremum, name="shape.min"):
    """The lesser of two sizes, or of each pair in two shapes."""


_anything = any_of(any_size, any_shape, summary="any shape or size")


class Meet(Op, name="shape.meet", traits=COMMUTATIVE):
    """What two equal shapes or sizes are, or an error if they differ."""

    lhs: Value = operand(_anything, name="arg0")
    rhs: Value = operand(_anything, name="arg1")
    message: str | None = optional_attribute(attrs.string, name="error")
    result: Value = result(_anything)
    syntax = _BINARY.replace("attr-dict", "(`,` `error` `=` $message^)? attr-dict")

    def verify_types(self) -> None:
        if any_size.accepts(self.lhs.type) != any_size.accepts(self.rhs.type):
            raise self.plain_error("requires all sizes or shapes")


class DebugPrint(Op, name="shape.debug_print"):
    """Prints a shape or size, and gives it back."""

    input: Value = operand(shape_or_size)
    result: Value = result(shape_or_size, name="output")


class Reduce(Op, name="shape.reduce"):
    """Runs its region for each position and size of a shape, carrying values."""

    shape: Value = operand(any_shape)
    inits: Sequence[Value] = variadic(any_type, name="initVals")
    outputs: Sequence[Value] = results(any_type, name="result")
    body: Region = region(name="region", blocks=1)
    implicit_terminator = "shape.yield"

    @property
    def size_type(self) -> Type:
        return SizeType() if isinstance(self.shape.type, ShapeType) else INDEX

    def infer_types(self) -> list[Type]:
        return self.operand_types[1:]

    def after_construction(self) -> None:
        self.body.add_block([INDEX, self.size_type, *self.types], self.location)

    def verify(self) -> None:
        given = self.body.entry.argument_types
        if len(given) != len(self.inits) + 2:
            raise self.error(f"ReduceOp body is expected to have {len(self.inits) + 2} arguments")
        if given[0] is not INDEX:
            raise self.error("argument 0 of ReduceOp body is expected to be of IndexType")
        if given[1] is not self.size_type:
            kinds = ("IndexType", "an extent tensor")
            kinds = kinds if self.size_type is INDEX else ("SizeType", "a ShapeType")
            raise self.error(
                f"argument 1 of ReduceOp body is expected to be of {kinds[0]} if the ReduceOp "
                f"operates on {kinds[1]}"
            )
        for position, init in enumerate(self.inits):
            if given[position + 2] is not init.type:
                raise self.error(
                    f"type mismatch between argument {position + 2} of ReduceOp body and initial "
                    f"value {position}"
                )


class Yield(Op, name="shape.yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Ends a step of a reduction."""

    values: Sequence[Value] = variadic(any_type, name="operands", default=())
    syntax = "attr-dict ($values^ `:` type($values))?"
    parents = ("shape.reduce", "shape.function_library")

    def verify(self) -> None:
        due = self.parent_op.types if self.parent_op else []
        if len(due) != len(self.uses):
            raise self.error("number of operands does not match number of results of its parent")
        if due != self.operand_types:
            raise self.error("types mismatch between yield op and its parent")
