"""The ops that compute shapes."""

from __future__ import annotations

from pyopt.define import AttrConstraint, attribute, attrs, operand, result, variadic
from pyopt.dialects.tosa import types
from pyopt.dialects.tosa.ops.base import Functional
from pyopt.dialects.tosa.types import ShapeType
from pyopt.hints import Sequence
from pyopt.ir import CONSTANT, INDEX, Attribute, DenseElementsAttr, Value

index_elements = AttrConstraint(
    "index elements attribute", DenseElementsAttr, lambda dense: dense.type.element_type is INDEX
)


def length_of(shape: Value) -> int:
    assert isinstance(shape.type, ShapeType)
    return shape.type.length


class TakesShapes(Functional):
    """An op whose shapes must come from the ops below."""

    def verify(self) -> None:
        for value in self.operands:
            if isinstance(value.type, ShapeType) and not isinstance(value.producer, ShapeOperator):
                raise self.error("shape operand is not compile time resolvable")


class ShapeOperator(TakesShapes):
    """An op that makes a shape."""

    result: Value = result(types.any_shape, name="output")


class ConstShape(ShapeOperator, name="tosa.const_shape", traits=CONSTANT):
    """A constant shape."""

    values: DenseElementsAttr = attribute(index_elements)

    def constant_value(self) -> Attribute:
        return self.values

    def verify_types(self) -> None:
        if self.values.type.rank != 1:
            raise self.error("expect elements in attribute values with rank 1")
        count, length = self.values.type.num_elements, length_of(self.result)
        if count != length and (count, length) != (1, 0):
            raise self.error(
                f"expect number of elements in attribute values ({count}) to be equal to the rank "
                f"({length}) for the result shape type"
            )


class Dim(ShapeOperator, name="tosa.dim"):
    """The size of one dimension of a tensor."""

    input: Value = operand(types.array, name="input1")
    axis: int = attribute(attrs.i32)

    def verify_types(self) -> None:
        if length_of(self.result) != 1:
            raise self.error(f"expect output shape type to contain one element, got '{self.type}'")
        type = self.input.type
        if type.has_rank and not 0 <= self.axis < type.rank:
            raise self.error(f"expect axis to be in the range [0, {type.rank}), got {self.axis}")


class ConcatShape(ShapeOperator, name="tosa.concat_shape"):
    """The sizes of several shapes, one after another."""

    inputs: Sequence[Value] = variadic(types.any_shape, name="input")

    def verify_types(self) -> None:
        total = sum(map(length_of, self.inputs))
        if total != length_of(self.result):
            raise self.error(
                "requires output shape rank to be equal to the sum of the input shape ranks "
                f"({total}), got {length_of(self.result)}"
            )


class SliceShape(ShapeOperator, name="tosa.slice_shape"):
    """`size` sizes, from position `start` on."""

    input: Value = operand(types.any_shape)
    start: Value = operand(types.one_i32)
    size: Value = operand(types.one_i32)

    def verify(self) -> None:
        start, size = self.start.const, self.size.const
        if isinstance(start, int) and start < 0:
            raise self.error(f"expected non-negative start index, got {start}")
        if not isinstance(size, int):
            return
        if size <= 0:
            raise self.error(f"expected positive size, got {size}")
        if size != length_of(self.result):
            raise self.error(
                "expected output type size to be equal to size attribute, got "
                f"{length_of(self.result)} vs {size}"
            )
        if isinstance(start, int) and start + size > length_of(self.input):
            raise self.error(
                "expected start + size to be less than or equal to input shape rank "
                f"({length_of(self.input)}), got {start + size}"
            )


class SizeBySize(ShapeOperator):
    """Arithmetic on the sizes at each position."""

    def verify_types(self) -> None:
        if len(set(self.operand_types)) > 1:
            raise self.error("operands don't have matching ranks")
        if self.operand_types[0] is not self.type:
            raise self.error("result shape has different rank than operands")


class _OfOneShape(SizeBySize):
    input: Value = operand(types.any_shape)


class _OfTwoShapes(SizeBySize):
    lhs: Value = operand(types.any_shape, name="input1")
    rhs: Value = operand(types.any_shape, name="input2")


class AddShape(_OfTwoShapes, name="tosa.add_shape"):
    """The sums."""


class SubShape(_OfTwoShapes, name="tosa.sub_shape"):
    """The differences."""


class MulShape(_OfTwoShapes, name="tosa.mul_shape"):
    """The products."""


class DivCeilShape(_OfTwoShapes, name="tosa.div_ceil_shape"):
    """The quotients, rounded up."""


class DivFloorShape(_OfTwoShapes, name="tosa.div_floor_shape"):
    """The quotients, rounded down."""


class ModShape(_OfTwoShapes, name="tosa.mod_shape"):
    """The remainders."""


class MaxShape(_OfTwoShapes, name="tosa.max_shape"):
    """The greater sizes."""


class MinShape(_OfTwoShapes, name="tosa.min_shape"):
    """The lesser sizes."""


class Exp2Shape(_OfOneShape, name="tosa.exp2_shape"):
    """2 to the power of each size."""


class Log2CeilShape(_OfOneShape, name="tosa.log2_ceil_shape"):
    """The binary logarithms, rounded up."""


class Log2FloorShape(_OfOneShape, name="tosa.log2_floor_shape"):
    """The binary logarithms, rounded down."""
