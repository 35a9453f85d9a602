"""The types of the shape dialect. Unlike `index` and tensors of it, they may hold an error."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint
from pyopt.define.terms import DialectType
from pyopt.define.types import any_of, index
from pyopt.ir import DYNAMIC, INDEX, TensorType, Type


class ShapeType(DialectType, name="shape.shape"):
    """A shape."""


class SizeType(DialectType, name="shape.size"):
    """A size."""


class ValueShapeType(DialectType, name="shape.value_shape"):
    """A value together with its shape."""


class WitnessType(DialectType, name="shape.witness"):
    """The proof that a constraint holds."""


def extents_type(rank: int = DYNAMIC) -> TensorType:
    return TensorType([rank], INDEX)


def may_be_error(type: Type) -> bool:
    return isinstance(type, ShapeType | SizeType | ValueShapeType)


extent_tensor = TypeConstraint(
    "1D tensor of index values", lambda t: t.rank == 1 and t.element_type is INDEX, TensorType
)
shape_type = ShapeType.constraint("")
size_type = SizeType.constraint("")
value_shape = ValueShapeType.constraint("")
witness = WitnessType.constraint("")
any_shape = any_of(shape_type, extent_tensor, summary="shape or extent tensor")
any_size = any_of(size_type, index, summary="size or index")
shape_or_size = any_of(size_type, shape_type, summary="shape or size")


class Propagating(Op):
    """An op whose result can hold an error if an operand can."""

    def verify_types(self) -> None:
        if any(map(may_be_error, self.operand_types)) and not may_be_error(self.type):
            noun = "size" if self.type is INDEX else "shape"
            raise self.error(
                "if at least one of the operands can hold error values then the result must be of "
                f"type `{noun}` to propagate them"
            )
